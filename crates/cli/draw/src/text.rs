//! A picture for the terminal.

use std::collections::HashMap;

use anstyle::{AnsiColor, Style};
use gridbench_definition::ink::{Colour, Ink};
use gridbench_definition::picture::{Panel, Picture};
use gridbench_grid::Pos;

use crate::raster::Raster;

/// The judges' largest maps are shown cell for cell.
const LONGEST_SIDE: u32 = 50;
/// Up to here a cell is three characters wide, which leaves room for every column's number.
const MOST_WIDE_COLUMNS: u32 = 25;
/// Six maps of 20 x 20.
const MOST_STEP_CELLS: usize = 2400;
/// A line for each cell of such a map.
const MOST_TABLE_LINES: usize = 402;
const BRIEF_STEP_CELLS: usize = 800;
const BRIEF_TABLE_LINES: usize = 14;
/// Panels stand side by side within this width.
const SCREEN_WIDTH: usize = 80;
const GAP: &str = "   ";

/// Lines that are all `width` characters wide, not counting colour codes.
struct PanelText {
    width: usize,
    lines: Vec<String>,
}

/// The picture as ASCII with ANSI colours. It needs none of them to be read.
pub fn text(picture: &Picture<'_>) -> String {
    text_within(picture, LONGEST_SIDE, MOST_STEP_CELLS, MOST_TABLE_LINES)
}

/// As [`text`], in about a screen, for a report.
pub fn brief_text(picture: &Picture<'_>) -> String {
    text_within(picture, LONGEST_SIDE, BRIEF_STEP_CELLS, BRIEF_TABLE_LINES)
}

/// The picture, scaled down so that no side of a panel has over `longest_side` characters.
pub(crate) fn text_within(
    picture: &Picture<'_>,
    longest_side: u32,
    most_step_cells: usize,
    most_table_lines: usize,
) -> String {
    let panels = picture.panels(most_step_cells);
    let texts: Vec<_> =
        panels.iter().map(|panel| panel_text(picture, panel, longest_side)).collect();
    let mut lines = vec![picture.headline.clone()];
    for shelf in texts.chunks((SCREEN_WIDTH / (texts[0].width + GAP.len())).max(1)) {
        lines.push(String::new());
        lines.extend((0..shelf[0].lines.len()).map(|at| {
            shelf.iter().map(|text| text.lines[at].as_str()).collect::<Vec<_>>().join(GAP)
        }));
    }
    lines.extend([String::new(), legend(picture, panels)]);
    let size = picture.size;
    if let scale @ 2.. = size.rows().max(size.cols()).div_ceil(longest_side) {
        lines.push(format!("Each character stands for up to {scale} x {scale} cells."));
    }
    if !picture.table.is_empty() {
        lines.push(String::new());
        lines.extend(picture.table(most_table_lines));
    }
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn panel_text(picture: &Picture<'_>, panel: &Panel, longest_side: u32) -> PanelText {
    let mut raster = Raster::ground(picture, longest_side);
    panel.cells().for_each(|(ink, cells)| raster.paint(ink, cells));
    let (scale, cols) = (raster.scale, raster.size.cols());
    let cell = if cols <= MOST_WIDE_COLUMNS && scale == 1 { 3 } else { 2 };
    let mut marks = HashMap::new();
    for (&pos, mark) in &panel.marks {
        let (_, label) = marks.entry(raster.pixel(pos)).or_insert((&mark.inks[0], String::new()));
        *label += &mark.label;
    }

    let margin = picture.size.rows().to_string().len();
    let width = (margin + cell * cols as usize).max(panel.caption.len());
    let padding = " ".repeat(width - margin - cell * cols as usize);
    let (faint, mut lines) = (Style::new().dimmed(), Vec::new());
    if !panel.caption.is_empty() {
        lines.push(format!("{:width$}", panel.caption));
    }
    let ruler = format!("{:margin$}{}", "", ruler(cols, scale, cell));
    lines.push(painted(faint, &ruler) + &" ".repeat(width.saturating_sub(ruler.len())));
    let inks = picture.inks(std::slice::from_ref(panel));
    for (layers, row) in raster.rows().zip(0..) {
        let mut line = painted(faint, &format!("{:margin$}", row * scale + 1));
        for (layer, col) in layers.iter().zip(0..) {
            let plain = (inks[layer], inks[layer].glyph.to_string());
            let (ink, label) = marks.get(&Pos::new(row, col)).unwrap_or(&plain);
            // Where a label does not fit, part of a number would mislead.
            let label =
                if label.len() > cell { label.trim_end_matches(char::is_numeric) } else { label };
            line += &painted(style(ink), &format!("{label:>cell$.cell$}"));
        }
        lines.push(line + &padding);
    }
    PanelText { width, lines }
}

fn legend(picture: &Picture<'_>, panels: &[Panel]) -> String {
    // A cost that is drawn as its own digit needs no entry.
    let inks = picture.inks(panels).into_values().filter(|ink| !ink.name.chars().eq([ink.glyph]));
    let entries = inks.map(|ink| {
        let name = ink.name.replace(char::is_control, "?");
        format!("{} {name}", painted(style(ink), &ink.glyph.to_string()))
    });
    entries.collect::<Vec<_>>().join("  ")
}

/// Column numbers: all of them over wide cells, and every fifth over narrow ones.
fn ruler(cols: u32, scale: u32, cell: usize) -> String {
    let step = if cell > 2 { 1 } else { 5 };
    let number = |col: u32| format!("{:>1$}", col * scale + 1, cell * step as usize);
    (step - 1..cols).step_by(step as usize).map(number).collect()
}

fn painted(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

fn style(ink: &Ink) -> Style {
    let colour = match ink.colour {
        Colour::Plain => return Style::new(),
        Colour::Faint => return Style::new().dimmed(),
        Colour::Red => AnsiColor::Red,
        Colour::Green => AnsiColor::Green,
        Colour::Yellow => AnsiColor::Yellow,
        Colour::Blue => AnsiColor::Blue,
        Colour::Magenta => AnsiColor::Magenta,
        Colour::Cyan => AnsiColor::Cyan,
    };
    if ink.layer < Ink::ROUTE { colour.on_default() } else { colour.on_default().bold() }
}
