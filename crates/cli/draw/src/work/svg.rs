//! The work of several variants as SVG, still or animated.
//!
//! An animation needs no script. Each frame paints what has changed over the frames before it, and CSS
//! hides it until its moment. A renderer that does not animate shows them all, which is the last frame.

use std::iter;

use gridbench_definition::work::Work;
use gridbench_grid::Pos;
use gridbench_measure::units;

use super::heat::Moment;
use super::{Effort, Exhibit};
use crate::raster::Raster;
use crate::svg::parts::{self, CHARACTER, CellSize, LINE, MARGIN, badge, document, swatch, text};
use crate::variant_colour;

/// Lengths, in pixels.
const PANEL: f64 = 256.0;
const GAP: f64 = 24.0;
const MOST_COLUMNS: usize = 4;
/// The lines of text below each map.
const LINES_BELOW: f64 = 4.0;

const FRAME_SECONDS: f64 = 0.11;
/// The last frame stays this long before the animation starts again.
const REST_SECONDS: f64 = 4.0;
/// An animation drops frames until it is this small: for a map up to a judge's size, and for a larger one.
const MOST_BYTES: [usize; 2] = [950_000, 4_500_000];
const MOST_CELLS_OF_A_JUDGE: usize = 128 * 128;

/// The layers of a panel's raster, above those of the ground.
const FIRST_SHADE: u8 = 32;
const FRONT: u8 = 48;
const CLEAR: u8 = 49;
const FRONT_COLOUR: u32 = 0x19B8E6;
const ROUTE_COLOUR: u32 = 0x00A870;
/// With more sources than this, each is a small dot.
const MOST_LARGE_SOURCES: usize = 60;

impl Exhibit<'_> {
    /// The picture as an SVG document, with `footnote` as its last line.
    pub fn svg(&self, footnote: &str) -> String {
        let most_bytes = MOST_BYTES[usize::from(self.picture.size.cells() > MOST_CELLS_OF_A_JUDGE)];
        let mut stride = 1;
        loop {
            let frames = Vec::from_iter((0..self.clock.len()).rev().step_by(stride).rev());
            let svg = self.svg_of(&frames, footnote);
            if svg.len() <= most_bytes || frames.len() <= 1 {
                return svg;
            }
            stride = (stride + 1).max(stride * svg.len() / most_bytes);
        }
    }

    /// The document with these `frames`. A still picture has none.
    fn svg_of(&self, frames: &[usize], footnote: &str) -> String {
        let cell = CellSize::fitting(self.picture.size, PANEL);
        let (_, map_height) = cell.extent(self.picture.size);
        let down = 1.5 * LINE + map_height + LINES_BELOW * LINE + MARGIN;
        let shelves = self.efforts.len().div_ceil(MOST_COLUMNS);
        let columns = self.efforts.len().div_ceil(shelves);

        let (mut body, mut y) =
            (text(MARGIN, MARGIN + 12.0, &self.picture.headline), MARGIN + LINE);
        for shelf in self.efforts.chunks(columns) {
            for (effort, column) in shelf.iter().zip(0..) {
                let (x, top) = (MARGIN + f64::from(column) * (PANEL + GAP), y + 1.5 * LINE);
                let panel = self.panel(effort, frames, cell);
                body += &format!("<g transform='translate({x:.0} {top:.0})'>\n{panel}</g>\n");
            }
            y += down;
        }
        let mut width = columns as f64 * (PANEL + GAP) - GAP;
        for (legend, legend_width) in
            [self.scale_legend(y + 12.0), self.symbol_legend(y + 12.0 + LINE * 1.2)]
        {
            (body, width) = (body + &legend, width.max(legend_width));
        }
        y += 12.0 + 2.4 * LINE;
        let mut lines =
            Vec::from_iter(self.efforts.iter().filter_map(|effort| effort.fault.clone()));
        lines.extend((!footnote.is_empty()).then(|| footnote.to_owned()));
        if let Some((&last, earlier)) = frames.split_last() {
            let clock = |frame: usize| {
                let time = units::time(self.clock[frame]);
                text(
                    MARGIN,
                    y,
                    &format!("All start together. The clock speeds up as it runs: {time}"),
                )
            };
            body.extend(earlier.iter().map(|&frame| only_in(frame, &clock(frame))));
            body += &from(last, &clock(last));
            y += LINE;
        }
        for line in &lines {
            body += &text(MARGIN, y, line);
            y += LINE;
        }
        let characters =
            lines.iter().chain([&self.picture.headline]).map(|it| it.chars().count()).max();
        let width = width.max(characters.unwrap_or(0) as f64 * CHARACTER);
        document(
            &self.picture.headline,
            (width + 2.0 * MARGIN, y),
            &self.animation_style(frames),
            &body,
        )
    }

    /// The class `fN` shows from frame N on, and the class `oN` only in that frame.
    fn animation_style(&self, frames: &[usize]) -> String {
        let seconds = self.clock.len() as f64 * FRAME_SECONDS + REST_SECONDS;
        let percent = |frame: usize| 100.0 * (frame + 1) as f64 * FRAME_SECONDS / seconds;
        let rules = frames.iter().enumerate().map(|(at, &frame)| {
            let (start, end) =
                (percent(frame), frames.get(at + 1).map_or(100.0, |&next| percent(next)));
            let timing = format!("{seconds:.1}s step-end infinite");
            format!(
                "\n.f{frame}{{animation:f{frame} {timing}}}.o{frame}{{animation:o{frame} {timing}}}\
                 @keyframes f{frame}{{0%{{opacity:0}}{start:.2}%{{opacity:1}}}}\
                 @keyframes o{frame}{{{start:.2}%{{opacity:1}}{end:.2}%{{opacity:0}}}}"
            )
        });
        match String::from_iter(rules) {
            none if none.is_empty() => none,
            rules => format!("@media(prefers-reduced-motion:no-preference){{{rules}}}"),
        }
    }

    fn panel(&self, effort: &Effort, frames: &[usize], cell: CellSize) -> String {
        let (size, end) = (self.picture.size, &effort.heat.now);
        let paint = |raster: &Raster| parts::map(raster, |layer| self.colour(layer), size, cell);
        let below = cell.extent(size).1;
        let counts = |work: Work| {
            text(0.0, below + LINE, &units::counted(work.searches, ["search", "searches"]))
                + &text(0.0, below + 2.0 * LINE, &units::counted(work.cells, ["cell", "cells"]))
        };
        let time = units::time(effort.entrant.nanoseconds);
        let per_cell =
            effort.per_cell().map(|time| format!(", {time} per cell")).unwrap_or_default();
        let answer = match effort.answer.len() {
            1 => format!("answer {}", effort.answer.brief()),
            count => format!("{count} answers"),
        };
        let result =
            effort.work.map_or_else(|| text(0.0, below + LINE, "its work is not known"), counts)
                + &text(0.0, below + 3.0 * LINE, &format!("{time}{per_cell}"))
                + &text(
                    0.0,
                    below + 4.0 * LINE,
                    &(answer + if effort.fault.is_some() { ", WRONG" } else { "" }),
                );
        let dots = |sources: &[Pos]| dots(sources, effort.heat.sources.len(), cell);

        let name = text(LINE, -8.0, &effort.name());
        let name = format!(
            "{}<g class='bold'>{name}</g>",
            swatch(0.0, -8.0, variant_colour(effort.entrant.variant.name))
        );
        if frames.is_empty() {
            return name
                + &paint(&self.raster(end))
                + &self.route(cell)
                + &dots(&effort.heat.sources)
                + &result;
        }
        let (mut maps, mut sources, mut words) =
            (paint(&self.ground), String::new(), String::new());
        let (mut shown, mut sources_shown) = (self.ground.clone(), 0);
        for &frame in frames {
            let is_over =
                self.clock[frame] >= effort.entrant.nanoseconds || Some(&frame) == frames.last();
            let moment = effort.moment(frame).filter(|_| !is_over).unwrap_or(end);
            let raster = self.raster(moment);
            let changes = iter::zip(&raster.layers, &shown.layers);
            let layers = changes.map(|(&new, &old)| if new == old { CLEAR } else { new }).collect();
            if raster.layers != shown.layers {
                maps += &from(frame, &paint(&Raster { layers, ..shown }));
            }
            sources += &from(frame, &dots(&effort.heat.sources[sources_shown..moment.sources]));
            (shown, sources_shown) = (raster, moment.sources);
            if is_over {
                maps += &from(frame, &self.route(cell));
                words += &from(frame, &result);
                break;
            }
            if !moment.front.is_empty() {
                maps += &only_in(frame, &paint(&self.front(moment)));
            }
            words.extend(effort.work.map(|_| only_in(frame, &counts(moment.work))));
        }
        name + &maps + &sources + &words
    }

    /// The ground, with the visits of `moment` on it.
    fn raster(&self, moment: &Moment) -> Raster {
        let mut raster = self.ground.clone();
        for (layer, &visits) in raster.layers.iter_mut().zip(&moment.visits) {
            *layer = self.scale.step(visits).map_or(*layer, |step| FIRST_SHADE + step as u8);
        }
        raster
    }

    /// The wave front of `moment` alone.
    fn front(&self, moment: &Moment) -> Raster {
        let mut raster = self.ground.clone();
        raster.layers.fill(CLEAR);
        moment.front.iter().for_each(|&pixel| raster.layers[pixel as usize] = FRONT);
        raster
    }

    /// The ground is grey here, so that only work has colour.
    fn colour(&self, layer: u8) -> Option<u32> {
        match layer {
            FRONT => Some(FRONT_COLOUR),
            FIRST_SHADE.. => Some(self.scale.steps.get(usize::from(layer - FIRST_SHADE))?.1),
            _ => {
                let ink = self.picture.ground.iter().find(|ink| ink.layer == layer)?;
                let [_, red, green, blue] = ink.rgb.to_be_bytes().map(u32::from);
                Some(0x01_0101 * ((3 * red + 6 * green + blue) / 10 + 16).min(0xF4))
            }
        }
    }

    /// The right route and its marks, to hold the searches against.
    fn route(&self, cell: CellSize) -> String {
        let (overview, width) = (&self.picture.overview, (cell.side() * 0.2).clamp(1.5, 4.0));
        let lines = overview
            .lines
            .iter()
            .filter_map(|(_, walk)| parts::line(walk, ROUTE_COLOUR, width, cell));
        lines
            .chain(overview.marks.iter().map(|(&pos, mark)| parts::mark(pos, mark, cell)))
            .collect()
    }

    /// The legend of the shades on the line at `y`, and its width.
    fn scale_legend(&self, y: f64) -> (String, f64) {
        const TITLE: &str = "Searches that reach a cell:";
        let (mut legend, mut x) =
            (text(MARGIN, y, TITLE), MARGIN + (TITLE.len() + 1) as f64 * CHARACTER);
        for (at, &(_, rgb)) in self.scale.steps.iter().enumerate() {
            let label = self.scale.label(at, self.most_visits);
            legend += &(swatch(x, y, rgb) + &text(x + 18.0, y, &label));
            x += 26.0 + label.len() as f64 * CHARACTER;
        }
        (legend, x - MARGIN)
    }

    /// The legend of everything else on the line at `y`, and its width.
    fn symbol_legend(&self, y: f64) -> (String, f64) {
        let (mut legend, mut x) = (String::new(), MARGIN);
        let mut add = |symbol: &dyn Fn(f64) -> String, name: &str| {
            legend += &(symbol(x) + &text(x + LINE, y, name));
            x += LINE + name.chars().count() as f64 * CHARACTER + MARGIN;
        };
        add(&|x| dot_paths(&format!("M{:.0} {:.0}h0", x + 7.0, y - 4.0), 7.0), "source");
        if !self.clock.is_empty() {
            add(&|x| swatch(x, y, FRONT_COLOUR), "just reached");
        }
        let overview = &self.picture.overview;
        if !overview.lines.is_empty() {
            let line = |x: f64| {
                format!(
                    "<path stroke='#{ROUTE_COLOUR:06x}' stroke-width='3' d='M{x:.0} {:.0}h14'/>",
                    y - 4.0
                )
            };
            let has_several = self.picture.steps.len() > 1;
            add(&line, if has_several { "one of the routes" } else { "the answer's route" });
        }
        let mut marks = Vec::from_iter(overview.marks.values().map(|mark| &mark.inks[0]));
        marks.sort();
        marks.dedup();
        for ink in marks {
            add(&|x| badge(x + 7.0, y - 4.0, 8.0, ink, &ink.glyph.to_string()), &ink.name);
        }
        (legend, x - MARGIN)
    }
}

/// A dot on each of `sources`, which are some of `count`.
fn dots(sources: &[Pos], count: usize, cell: CellSize) -> String {
    let side = cell.side();
    let width =
        if count > MOST_LARGE_SOURCES { (side * 0.3).max(1.0) } else { (side * 0.3).max(6.0) };
    let centres = sources.iter().map(|&pos| cell.centre(pos));
    dot_paths(&centres.map(|(x, y)| format!("M{x:.1} {y:.1}h0")).collect::<String>(), width)
}

/// A large dot is dark with a white rim, and a small one is white, so that both show on any shade.
fn dot_paths(points: &str, width: f64) -> String {
    let path = |colour, width: f64| {
        format!("<path class='line' stroke='{colour}' stroke-width='{width:.1}' d='{points}'/>")
    };
    match width {
        _ if points.is_empty() => String::new(),
        ..6.0 => path("#fff", width),
        _ => path("#fff", width + 3.0) + &path("#111", width),
    }
}

/// `content` that shows from `frame` on.
fn from(frame: usize, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<g class='f{frame}'>{content}</g>\n") }
}

/// `content` that shows only in `frame`.
fn only_in(frame: usize, content: &str) -> String {
    format!("<g class='o{frame}' opacity='0'>{content}</g>\n")
}
