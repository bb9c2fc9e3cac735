//! The parts that every SVG of a map is made of.
//!
//! They use only what resvg and Inkscape draw as browsers do. A small map is drawn as shapes. A large
//! one is an embedded PNG, because a browser takes seconds over a million shapes. Only the page
//! follows a dark theme, and the map keeps its colours.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use gridbench_definition::ink::Ink;
use gridbench_definition::picture::Mark;
use gridbench_grid::{Pos, Size};

use crate::raster::Raster;

/// Lengths, in pixels.
pub(crate) const MARGIN: f64 = 16.0;
pub(crate) const LINE: f64 = 20.0;
pub(crate) const CHARACTER: f64 = 7.9;
const LARGEST_CELL: f64 = 32.0;
/// A map is stretched to this, so that a single long row can be seen.
const THINNEST_MAP: f64 = 24.0;

const MOST_CELLS_AS_SHAPES: usize = 128 * 128;
/// A walk with more turns is too long to be a line.
const MOST_TURNS: usize = 5000;

const STYLE: &str = "\
text{font-size:13px;font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;\
fill:#1f2328;white-space:pre}\
.page{fill:#fff}\
.bold{font-weight:bold}\
.ruler{font-size:9px;fill:#6e7781;text-anchor:middle}\
.mark{font-weight:bold;fill:#fff;text-anchor:middle}\
.line{fill:none;stroke-linecap:round;stroke-linejoin:round}\
@media(prefers-color-scheme:dark){.page{fill:#0d1117}text{fill:#e6edf3}.ruler{fill:#9198a1}}";

/// The size of a cell on the page.
#[derive(Clone, Copy)]
pub(crate) struct CellSize {
    pub(crate) width: f64,
    pub(crate) height: f64,
}

impl CellSize {
    /// The cells of a map whose longer side may take `room` pixels.
    pub(crate) fn fitting(size: Size, room: f64) -> Self {
        let (rows, cols) = (f64::from(size.rows()), f64::from(size.cols()));
        let side = (room / rows.max(cols)).min(LARGEST_CELL);
        Self { width: side.max(THINNEST_MAP / cols), height: side.max(THINNEST_MAP / rows) }
    }

    pub(crate) fn side(self) -> f64 {
        self.width.min(self.height)
    }

    /// The width and the height of a whole map.
    pub(crate) fn extent(self, size: Size) -> (f64, f64) {
        (self.width * f64::from(size.cols()), self.height * f64::from(size.rows()))
    }

    pub(crate) fn centre(self, pos: Pos) -> (f64, f64) {
        ((f64::from(pos.col) + 0.5) * self.width, (f64::from(pos.row) + 0.5) * self.height)
    }
}

/// A whole document, with `style` added to the usual one.
pub(crate) fn document(
    title: &str,
    (width, height): (f64, f64),
    style: &str,
    body: &str,
) -> String {
    let (width, height) = (width.ceil(), height.ceil());
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' xml:space='preserve'>\n<title>{}</title>\n\
         <style>{STYLE}{style}</style>\n<rect class='page' width='100%' height='100%'/>\n{body}</svg>\n",
        escaped(title)
    )
}

pub(crate) fn text(x: f64, y: f64, text: &str) -> String {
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

/// The `raster` of a map of `size`. A layer without a `colour` is left clear.
pub(crate) fn map(
    raster: &Raster,
    colour: impl Fn(u8) -> Option<u32>,
    size: Size,
    cell: CellSize,
) -> String {
    if size.cells() <= MOST_CELLS_AS_SHAPES && raster.scale == 1 {
        let (CellSize { width, height }, shapes) = (cell, shapes(raster, colour));
        return format!(
            "<g transform='scale({width:.4} {height:.4})' shape-rendering='crispEdges'>\n{shapes}</g>\n"
        );
    }
    let ((width, height), png) = (cell.extent(size), BASE64_STANDARD.encode(png(raster, colour)));
    // Without smoothing, pixels that are drawn smaller than the screen's make false patterns.
    let is_enlarged = width >= raster.size.cols().into() && height >= raster.size.rows().into();
    let style = if is_enlarged { " image-rendering='optimizeSpeed'" } else { "" };
    format!(
        "<image width='{width:.1}' height='{height:.1}' preserveAspectRatio='none'{style} \
         href='data:image/png;base64,{png}'/>\n"
    )
}

/// One path for each layer, made of its runs along the rows.
fn shapes(raster: &Raster, colour: impl Fn(u8) -> Option<u32>) -> String {
    let path = |&layer: &u8| {
        let (rgb, mut runs) = (colour(layer)?, String::new());
        for (row, layers) in raster.rows().enumerate() {
            let mut col = 0;
            for run in layers.chunk_by(u8::eq) {
                if run[0] == layer {
                    runs += &format!("M{col} {row}h{0}v1h-{0}z", run.len());
                }
                col += run.len();
            }
        }
        Some(format!("<path fill='#{rgb:06x}' d='{runs}'/>\n"))
    };
    BTreeSet::from_iter(&raster.layers).into_iter().filter_map(path).collect()
}

fn png(raster: &Raster, colour: impl Fn(u8) -> Option<u32>) -> Vec<u8> {
    let colours = Vec::from_iter((0..=raster.layers.iter().copied().fold(0, u8::max)).map(colour));
    let palette = colours.iter().flat_map(|rgb| rgb.unwrap_or(0).to_be_bytes().into_iter().skip(1));
    let opacities = colours.iter().map(|rgb| if rgb.is_some() { u8::MAX } else { 0 });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, raster.size.cols(), raster.size.rows());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Vec::from_iter(palette));
    encoder.set_trns(Vec::from_iter(opacities));
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut it| it.write_image_data(&raster.layers));
    written.expect("a whole image, written to memory");
    bytes
}

/// A walk as a line, unless it has too many turns for that.
pub(crate) fn line(walk: &[Pos], rgb: u32, width: f64, cell: CellSize) -> Option<String> {
    let turns = walk.windows(3).filter(|it| it[0].row != it[2].row && it[0].col != it[2].col);
    let points = walk.first().into_iter().chain(turns.map(|it| &it[1])).chain(walk.last());
    let points = points.map(|&pos| cell.centre(pos)).map(|(x, y)| format!("{x:.1},{y:.1}"));
    let points = Vec::from_iter(points.take(MOST_TURNS + 1));
    (points.len() <= MOST_TURNS).then(|| {
        let points = points.join(" ");
        format!("<polyline class='line' stroke='#{rgb:06x}' stroke-width='{width:.1}' points='{points}'/>\n")
    })
}

pub(crate) fn mark(pos: Pos, mark: &Mark, cell: CellSize) -> String {
    let (x, y) = cell.centre(pos);
    badge(x, y, (cell.side() * 0.42).max(8.0), &mark.inks[0], &mark.label)
}

pub(crate) fn badge(x: f64, y: f64, radius: f64, ink: &Ink, label: &str) -> String {
    let font = radius * (2.6 / label.len() as f64).min(1.25);
    let label = escaped(label);
    format!(
        "<circle cx='{x:.1}' cy='{y:.1}' r='{radius:.1}' fill='#{:06x}' stroke='#fff'/>\
         <text class='mark' x='{x:.1}' y='{:.1}' style='font-size:{font:.1}px'>{label}</text>\n",
        ink.rgb,
        y + font * 0.36
    )
}

/// A square of colour, on the line of text at `y`.
pub(crate) fn swatch(x: f64, y: f64, rgb: u32) -> String {
    let top = y - 11.0;
    format!(
        "<rect x='{x:.0}' y='{top:.0}' width='14' height='14' fill='#{rgb:06x}' stroke='#888'/>"
    )
}
