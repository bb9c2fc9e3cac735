//! A picture as SVG.

pub(crate) mod parts;

use std::collections::BTreeMap;

use gridbench_definition::ink::Ink;
use gridbench_definition::picture::{Panel, Picture};
use gridbench_grid::Size;

use self::parts::{CHARACTER, CellSize, LINE, MARGIN, badge, document, line, mark, swatch, text};
use crate::raster::Raster;

/// Lengths, in pixels.
const MAP_ROOM: f64 = 1024.0;
const STEP_ROOM: f64 = 340.0;
/// Smaller cells get no grid lines and no numbers.
const SMALLEST_RULED_CELL: f64 = 14.0;

/// 24 maps of 20 x 20.
const MOST_STEP_CELLS: usize = 9600;
const MOST_TABLE_LINES: usize = 40;
const LONGEST_PNG_SIDE: u32 = 2048;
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
    document(&picture.headline, (widest + 2.0 * MARGIN, y + MARGIN / 2.0), "", &body)
}

fn group(picture: &Picture<'_>, panel: &Panel, cell: CellSize) -> String {
    let size = picture.size;
    let mut raster = Raster::ground(picture, LONGEST_PNG_SIDE);
    panel.tints.iter().for_each(|(ink, cells)| raster.paint(ink, cells));
    let (inks, mut lines) = (picture.inks(std::slice::from_ref(panel)), String::new());
    for ((ink, walk), depth) in panel.lines.iter().zip(1..) {
        // A later line is thinner, so that both show where they share a road.
        let width = (cell.side() * 0.36).max(3.0) / f64::from(depth);
        match line(walk, ink.rgb, width, cell) {
            Some(line) => lines += &line,
            None => raster.paint(ink, walk),
        }
    }
    let map = parts::map(&raster, |layer| inks.get(&layer).map(|ink| ink.rgb), size, cell);
    let is_ruled = cell.side() >= SMALLEST_RULED_CELL;
    let (grid, numbers) =
        if is_ruled { (grid_lines(size, cell), rulers(size, cell)) } else { Default::default() };
    let marks: String = panel.marks.iter().map(|(&pos, it)| mark(pos, it, cell)).collect();
    let caption = text(0.0, -LINE, &panel.caption);
    format!("{caption}{numbers}{map}{grid}{lines}{marks}")
}

fn grid_lines(size: Size, cell: CellSize) -> String {
    let (width, height) = cell.extent(size);
    let rows =
        (0..=size.rows()).map(|row| format!("M0 {:.1}h{width:.1}", f64::from(row) * cell.height));
    let cols =
        (0..=size.cols()).map(|col| format!("M{:.1} 0v{height:.1}", f64::from(col) * cell.width));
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

/// The legend on the line at `y`, and its width.
fn legend(inks: &BTreeMap<u8, &Ink>, y: f64) -> (String, f64) {
    let (mut legend, mut x) = (String::new(), MARGIN);
    for &ink in inks.values() {
        legend += &if ink.layer >= Ink::MARK {
            badge(x + 7.0, y - 4.0, 8.0, ink, &ink.glyph.to_string())
        } else {
            swatch(x, y, ink.rgb)
        };
        legend += &text(x + LINE, y, &ink.name);
        x += LINE + ink.name.len() as f64 * CHARACTER + MARGIN;
    }
    (legend, x - MARGIN)
}
