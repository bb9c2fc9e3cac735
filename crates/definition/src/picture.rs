//! What a picture shows, apart from how it is rendered.

use std::collections::{BTreeMap, BTreeSet};

use gridbench_problems::{Grid, Pos, Problem};

use crate::ink::Ink;

/// A problem that can be drawn.
pub trait Draw: Problem {
    /// The map, with the route behind the answer.
    fn picture(&self) -> Picture<'_>;
}

/// A map with routes on it, and words that explain them.
pub struct Picture<'a> {
    /// The answer, and why it is so.
    pub(crate) headline: String,
    pub(crate) grid: &'a Grid,
    pub(crate) open: Ink,
    pub(crate) closed: Ink,
    /// Everything on one copy of the map.
    pub(crate) overview: Panel,
    /// The same a step at a time, for a renderer that has the room.
    pub(crate) steps: Vec<Panel>,
    /// Lines that go below, in aligned columns. The first is their header.
    pub(crate) table: Vec<String>,
}

/// What is drawn on one copy of the map.
#[derive(Default)]
pub(crate) struct Panel {
    pub(crate) caption: String,
    /// Cells that are only coloured.
    pub(crate) tints: Vec<(Ink, Vec<Pos>)>,
    /// Walks from cell to cell.
    pub(crate) lines: Vec<(Ink, Vec<Pos>)>,
    pub(crate) marks: BTreeMap<Pos, Mark>,
}

pub(crate) struct Mark {
    /// Of everything that stands on the cell; the first gives the colour.
    pub(crate) inks: Vec<Ink>,
    pub(crate) label: String,
}

impl<'a> Picture<'a> {
    pub(crate) fn new(
        headline: String,
        grid: &'a Grid,
        [open, closed]: [Ink; 2],
        overview: Panel,
    ) -> Self {
        Self { headline, grid, open, closed, overview, steps: Vec::new(), table: Vec::new() }
    }

    /// The steps, if they have no more than `most_cells` in all, or else the overview.
    pub(crate) fn panels(&self, most_cells: usize) -> &[Panel] {
        match (1..=most_cells).contains(&(self.steps.len() * self.grid.size().cells())) {
            true => &self.steps,
            false => std::slice::from_ref(&self.overview),
        }
    }

    /// The inks that a legend of `panels` must explain.
    pub(crate) fn inks(&self, panels: &[Panel]) -> BTreeSet<Ink> {
        let mut inks = BTreeSet::from([self.open, self.closed]);
        for panel in panels {
            inks.extend(panel.cells().filter(|(_, cells)| !cells.is_empty()).map(|(ink, _)| ink));
            inks.extend(panel.marks.values().flat_map(|mark| &mark.inks));
        }
        inks
    }

    /// The table, without its middle if it has more than `most` lines.
    pub(crate) fn table(&self, most: usize) -> Vec<String> {
        let (count, kept) = (self.table.len(), most / 2);
        if count <= most + 1 {
            return self.table.clone();
        }
        let gap = [format!("({} more)", count - 2 * kept)];
        [&self.table[..kept], &gap, &self.table[count - kept..]].concat()
    }
}

impl Panel {
    /// Marks a cell with the ink's own letter.
    pub(crate) fn mark(&mut self, pos: Pos, ink: Ink) {
        self.label(pos, ink, &ink.look().glyph.to_string());
    }

    /// Labels on one cell are joined.
    pub(crate) fn label(&mut self, pos: Pos, ink: Ink, label: &str) {
        let mark = self.marks.entry(pos).or_insert(Mark { inks: Vec::new(), label: String::new() });
        mark.inks.push(ink);
        mark.label += label;
    }

    /// The tints and the lines.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Ink, &[Pos])> {
        self.tints.iter().chain(&self.lines).map(|(ink, cells)| (*ink, cells.as_slice()))
    }
}

/// As the taxi's input counts: row and column, from 1.
pub(crate) fn place(pos: Pos) -> String {
    format!("({},{})", pos.row + 1, pos.col + 1)
}
