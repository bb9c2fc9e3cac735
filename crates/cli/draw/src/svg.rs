//! A picture as SVG.
//!
//! A small map is drawn as shapes. A large one is an embedded PNG of bounded size, because a
//! browser takes seconds over a million shapes. Only the page follows a dark theme; the map keeps
//! its colours.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use gridbench_definition::ink::Ink;
use gridbench_definition::picture::{Mark, Panel, Picture};
use gridbench_grid::{Pos, Size};

use crate::raster::Raster;

/// The inks of a panel, by layer.
type Inks<'a> = BTreeMap<u8, &'a Ink>;

/// Lengths, in pixels.
const MARGIN: f64 = 16.0;
const LINE: f64 = 20.0;
const CHARACTER: f64 = 7.9;
const LARGEST_CELL: f64 = 32.0;
const MAP_ROOM: f64 = 1024.0;
const STEP_ROOM: f64 = 340.0;
/// A map is stretched to this, so that a single long row can be seen.
const THINNEST_MAP: f64 = 24.0;
/// Smaller cells get no grid lines and no numbers.
const SMALLEST_RULED_CELL: f64 = 14.0;

/// 24 maps of 20 x 20.
const MOST_STEP_CELLS: usize = 9600;
const MOST_TABLE_LINES: usize = 40;
const MOST_CELLS_AS_SHAPES: usize = 128 * 128;
const LONGEST_PNG_SIDE: u32 = 2048;
/// A line with more is painted into the map.
const MOST_CORNERS: usize = 5000;

const STYLE: &str = "\
text{font:13px ui-monospace,Menlo,Consolas,monospace;fill:#1f2328;white-space:pre}\
.page{fill:#fff}\
.ruler{font-size:9px;fill:#6e7781;text-anchor:middle}\
.mark{font-weight:bold;fill:#fff;text-anchor:middle}\
.line{fill:none;stroke-linecap:round;stroke-linejoin:round;vector-effect:non-scaling-stroke}\
@media(prefers-color-scheme:dark){.page{fill:#0d1117}text{fill:#e6edf3}.ruler{fill:#9198a1}}";

/// The size of a cell on the page.
#[derive(Clone, Copy)]
struct CellSize {
    width: f64,
    height: f64,
}

impl CellSize {
    fn fitting(size: Size, room: f64) -> Self {
        let (rows, cols) = (f64::from(size.rows()), f64::from(size.cols()));
        let side = (room / rows.max(cols)).min(LARGEST_CELL);
        Self { width: side.max(THINNEST_MAP / cols), height: side.max(THINNEST_MAP / rows) }
    }

    fn side(self) -> f64 {
        self.width.min(self.height)
    }
}

/// The picture as an SVG document.
pub fn svg(picture: &Picture<'_>) -> String {
    let (panels, size) = (picture.panels(MOST_STEP_CELLS), picture.size);
    let cell = CellSize::fitting(size, if panels.len() > 1 { STEP_ROOM } else { MAP_ROOM });
    // Each panel has its caption and its numbers above, and its numbers to the left.
    let top = if panels[0].caption.is_empty() { LINE } else { 2.0 * LINE };
    let across = LINE + cell.width * f64::from(size.cols()) + MARGIN;
    let down = top + cell.height * f64::from(size.rows()) + MARGIN;
    let columns = (((MAP_ROOM + STEP_ROOM / 2.0) / across) as usize).clamp(1, panels.len());

    let mut body = text(MARGIN, MARGIN + 12.0, &picture.headline);
    let mut y = MARGIN + LINE;
    for shelf in panels.chunks(columns) {
        for (panel, column) in shelf.iter().zip(0..) {
            let x = MARGIN + LINE + f64::from(column) * across;
            let content = group(picture, panel, cell);
            body += &format!("<g transform='translate({x:.0} {:.0})'>\n{content}</g>\n", y + top);
        }
        y += down;
    }
    let (legend, legend_width) = legend(&picture.inks(panels), y + 8.0);
    body += &legend;
    let table = picture.table(MOST_TABLE_LINES);
    y += if table.is_empty() { LINE } else { 2.0 * LINE };
    for line in &table {
        body += &text(MARGIN, y, line);
        y += LINE;
    }

    let characters = table.iter().chain([&picture.headline]).map(String::len).max().unwrap_or(0);
    let widest = (characters as f64 * CHARACTER).max(legend_width).max(columns as f64 * across);
    let (width, height) = ((widest + 2.0 * MARGIN).ceil(), (y + MARGIN / 2.0).ceil());
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' xml:space='preserve'>\n<title>{}</title>\n\
             <style>{STYLE}</style>\n<rect class='page' width='100%' height='100%'/>\n{body}</svg>\n",
        escaped(&picture.headline)
    )
}

fn group(picture: &Picture<'_>, panel: &Panel, cell: CellSize) -> String {
    let size = picture.size;
    let mut raster = Raster::ground(picture, LONGEST_PNG_SIDE);
    panel.tints.iter().for_each(|(ink, cells)| raster.paint(ink, cells));
    let (inks, mut lines) = (picture.inks(std::slice::from_ref(panel)), String::new());
    for ((ink, walk), depth) in panel.lines.iter().zip(1..) {
        let corners = corners(walk);
        if corners.len() > MOST_CORNERS {
            raster.paint(ink, walk);
        } else {
            // A later line is thinner, so that both show where they share a road.
            let width = (cell.side() * 0.36).max(3.0) / f64::from(depth);
            lines += &line(&corners, ink, width);
        }
    }
    let map = if size.cells() <= MOST_CELLS_AS_SHAPES && raster.scale == 1 {
        shapes(&raster, &inks)
    } else {
        image(&raster, &inks, size)
    };
    let is_ruled = cell.side() >= SMALLEST_RULED_CELL;
    let (grid, numbers) =
        if is_ruled { (grid_lines(size), rulers(size, cell)) } else { Default::default() };
    let marks: String = panel.marks.iter().map(|(&pos, it)| mark(pos, it, cell)).collect();
    let caption = text(0.0, -LINE, &panel.caption);
    let CellSize { width, height } = cell;
    format!(
        "{caption}{numbers}<g transform='scale({width} {height})'>\n{map}{grid}{lines}</g>\n{marks}"
    )
}

fn text(x: f64, y: f64, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("<text x='{x:.0}' y='{y:.0}'>{}</text>\n", escaped(text))
    }
}

/// A problem's own words can be anything.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, "?")
}

fn colour(ink: &Ink) -> String {
    format!("#{:06x}", ink.rgb)
}

/// One path for each ink, made of its runs along the rows.
fn shapes(raster: &Raster, inks: &Inks<'_>) -> String {
    let path = |layer: &u8| {
        let mut runs = String::new();
        for (row, layers) in raster.rows().enumerate() {
            let mut col = 0;
            for run in layers.chunk_by(u8::eq) {
                if run[0] == *layer {
                    runs += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
                }
                col += run.len();
            }
        }
        format!("<path fill='{}' shape-rendering='crispEdges' d='{runs}'/>\n", colour(inks[layer]))
    };
    BTreeSet::from_iter(&raster.layers).into_iter().map(path).collect()
}

fn image(raster: &Raster, inks: &Inks<'_>, size: Size) -> String {
    let mut palette = [[0; 3]; Ink::MARK as usize];
    for (&layer, ink) in inks.range(..Ink::MARK) {
        palette[usize::from(layer)].copy_from_slice(&ink.rgb.to_be_bytes()[1..]);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, raster.size.cols(), raster.size.rows());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut it| it.write_image_data(&raster.layers));
    written.expect("a whole image, written to memory");
    format!(
        "<image width='{}' height='{}' preserveAspectRatio='none' \
         style='image-rendering:pixelated' href='data:image/png;base64,{}'/>\n",
        size.cols(),
        size.rows(),
        BASE64_STANDARD.encode(bytes)
    )
}

fn grid_lines(size: Size) -> String {
    let rows = (0..=size.rows()).map(|row| format!("M0 {row}h{}", size.cols()));
    let cols = (0..=size.cols()).map(|col| format!("M{col} 0v{}", size.rows()));
    let lines: String = rows.chain(cols).collect();
    format!("<path class='line' stroke='#000' stroke-opacity='.14' d='{lines}'/>\n")
}

fn rulers(size: Size, cell: CellSize) -> String {
    let middle = |at: u32, length: f64| (f64::from(at) + 0.5) * length;
    let rows = (0..size.rows()).map(|row| (-LINE / 2.0, middle(row, cell.height) + 3.0, row + 1));
    let cols = (0..size.cols()).map(|col| (middle(col, cell.width), -5.0, col + 1));
    let number =
        |(x, y, number)| format!("<text class='ruler' x='{x:.0}' y='{y:.0}'>{number}</text>");
    rows.chain(cols).map(number).chain(["\n".to_owned()]).collect()
}

/// The ends of a walk, and the cells where it turns.
fn corners(walk: &[Pos]) -> Vec<Pos> {
    let turns = walk.windows(3).filter(|it| it[0].row != it[2].row && it[0].col != it[2].col);
    walk.first().into_iter().chain(turns.map(|it| &it[1])).chain(walk.last()).copied().collect()
}

fn line(corners: &[Pos], ink: &Ink, width: f64) -> String {
    let points: Vec<_> = corners.iter().map(|pos| format!("{}.5,{}.5", pos.col, pos.row)).collect();
    let (stroke, points) = (colour(ink), points.join(" "));
    format!(
        "<polyline class='line' stroke='{stroke}' stroke-width='{width:.1}' points='{points}'/>\n"
    )
}

fn mark(pos: Pos, mark: &Mark, cell: CellSize) -> String {
    let (x, y) =
        ((f64::from(pos.col) + 0.5) * cell.width, (f64::from(pos.row) + 0.5) * cell.height);
    badge(x, y, (cell.side() * 0.42).max(8.0), &mark.inks[0], &mark.label)
}

fn badge(x: f64, y: f64, radius: f64, ink: &Ink, label: &str) -> String {
    let font = radius * (2.6 / label.len() as f64).min(1.25);
    let label = escaped(label);
    format!(
        "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='{}' stroke='#fff'/>\
         <text class='mark' x='{x:.1}' y='{:.1}' style='font-size:{font:.1}px'>{label}</text>\n",
        colour(ink),
        y + font * 0.36
    )
}

/// The legend on the line at `y`, and its width.
fn legend(inks: &Inks<'_>, y: f64) -> (String, f64) {
    let (mut legend, mut x) = (String::new(), MARGIN);
    for &ink in inks.values() {
        legend += &if ink.layer >= Ink::MARK {
            badge(x + 7.0, y - 4.0, 8.0, ink, &ink.glyph.to_string())
        } else {
            let (top, fill) = (y - 11.0, colour(ink));
            format!(
                "<rect x='{x:.0}' y='{top:.0}' width='14' height='14' fill='{fill}' stroke='#888'/>"
            )
        };
        legend += &text(x + LINE, y, &ink.name);
        x += LINE + ink.name.len() as f64 * CHARACTER + MARGIN;
    }
    (legend, x - MARGIN)
}
