//! What a picture shows, apart from how it is rendered.

use std::collections::BTreeMap;

use gridbench_core::{Grid, Pos, Size};

use crate::ink::Ink;

/// A map with routes on it, and words that explain them.
pub struct Picture<'a> {
    /// The answer, and why it is so.
    pub headline: String,
    /// The shape of the map.
    pub size: Size,
    /// An ink for each state of a cell. Where a map is scaled down, the earlier wins a tie.
    pub ground: Vec<Ink>,
    /// The state of each cell, as a place in `ground`.
    pub state: Box<dyn Fn(Pos) -> usize + 'a>,
    /// Everything on one copy of the map.
    pub overview: Panel,
    /// The same a step at a time, for a renderer that has the room.
    pub steps: Vec<Panel>,
    /// The rows of a table that goes below. The first is its header.
    pub table: Vec<Vec<String>>,
}

/// What is drawn on one copy of the map.
#[derive(Default)]
pub struct Panel {
    /// What stands above it.
    pub caption: String,
    /// Cells that are only coloured.
    pub tints: Vec<(Ink, Vec<Pos>)>,
    /// Walks from cell to cell.
    pub lines: Vec<(Ink, Vec<Pos>)>,
    /// Cells with a label.
    pub marks: BTreeMap<Pos, Mark>,
}

/// What stands on one cell.
pub struct Mark {
    /// Of everything that stands on the cell; the first gives the colour.
    pub inks: Vec<Ink>,
    /// A letter or a number for each.
    pub label: String,
}

impl<'a> Picture<'a> {
    /// A map whose cells are open or closed.
    pub fn new(
        headline: String,
        grid: &'a Grid,
        open_and_closed: [Ink; 2],
        overview: Panel,
    ) -> Self {
        let state = |pos| usize::from(!grid.is_open(pos));
        Self { headline, overview, ..Self::of_ground(grid.size(), open_and_closed.into(), state) }
    }

    /// A map with nothing on it yet.
    pub fn of_ground(size: Size, ground: Vec<Ink>, state: impl Fn(Pos) -> usize + 'a) -> Self {
        let (headline, overview, steps, table) = Default::default();
        Self { headline, size, ground, state: Box::new(state), overview, steps, table }
    }

    /// The steps, if they have no more than `most_cells` in all, or else the overview.
    pub fn panels(&self, most_cells: usize) -> &[Panel] {
        match (1..=most_cells).contains(&(self.steps.len() * self.size.cells())) {
            true => &self.steps,
            false => std::slice::from_ref(&self.overview),
        }
    }

    /// The inks that a legend of `panels` must explain, by layer.
    pub fn inks<'p>(&'p self, panels: &'p [Panel]) -> BTreeMap<u8, &'p Ink> {
        let drawn = panels.iter().flat_map(|panel| {
            let used = panel.cells().filter(|(_, cells)| !cells.is_empty()).map(|(ink, _)| ink);
            used.chain(panel.marks.values().flat_map(|mark| &mark.inks))
        });
        self.ground.iter().chain(drawn).map(|ink| (ink.layer, ink)).collect()
    }

    /// The table's lines in aligned columns, without the middle if there are more than `most`.
    pub fn table(&self, most: usize) -> Vec<String> {
        let width = |column: usize| self.table.iter().map(|row| row[column].len()).max();
        let widths: Vec<_> = (0..self.table.first().map_or(0, Vec::len)).flat_map(width).collect();
        let aligned = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:>width$}"));
            cells.collect::<Vec<_>>().join("  ")
        };
        let (mut lines, kept) = (Vec::from_iter(self.table.iter().map(aligned)), most / 2);
        let count = lines.len();
        if count > most + 1 {
            lines.splice(kept..count - kept, [format!("({} more)", count - 2 * kept)]);
        }
        lines
    }
}

impl Panel {
    /// Marks a cell with the ink's own letter.
    pub fn mark(&mut self, pos: Pos, ink: Ink) {
        let glyph = ink.glyph.to_string();
        self.label(pos, ink, &glyph);
    }

    /// Labels on one cell are joined.
    pub fn label(&mut self, pos: Pos, ink: Ink, label: &str) {
        let mark = self.marks.entry(pos).or_insert(Mark { inks: Vec::new(), label: String::new() });
        mark.inks.push(ink);
        mark.label += label;
    }

    /// The tints and the lines.
    pub fn cells(&self) -> impl Iterator<Item = (&Ink, &[Pos])> {
        self.tints.iter().chain(&self.lines).map(|(ink, cells)| (ink, cells.as_slice()))
    }
}

/// As inputs count: row and column, from 1.
pub fn place(pos: Pos) -> String {
    format!("({},{})", pos.row + 1, pos.col + 1)
}
