//! The stretches of junction between stops, each with all that a pair needs to know on landing there.

use gridbench_grid::bits::Ranks;

use super::bitmap::Bitmap;
use super::dissection::{Dissection, Lineage};
use super::graph::Graph;
use super::passage::Passage;

/// The cells from one stop to just before the next, or those before a junction's first stop.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// The stops on the left and on the right; the same twice at the end of a junction.
    pub(super) cells: [u32; 2],
    pub(super) places: [u32; 2],
    /// That of the deeper stop.
    pub(super) lineage: Lineage,
    pub(super) channel: u32,
    pub(super) island: u32,
}

/// Where one end of a pair comes onto a junction.
#[derive(Clone, Copy, Default)]
pub(super) struct Landing {
    pub(super) cell: u32,
    pub(super) steps: u32,
    gap: u32,
}

pub(super) struct Gaps {
    numbers: Ranks,
    gaps: Vec<Gap>,
}

impl Gaps {
    #[inline(always)]
    pub(super) fn new(open: &Bitmap, graph: &Graph, tree: &Dissection) -> Self {
        let (mut starts, mut gaps) =
            (Bitmap::empty(open.size), Vec::with_capacity(graph.stops.len() * 3 / 2));
        for ((stop, [left, right, ..]), number) in graph.stops.iter().zip(&graph.edges).zip(0..) {
            let mut add = |start: u32, other: u32, channel: u32| {
                starts.words[start as usize / 64] |= 1 << (start % 64);
                let cells = [stop.cell, graph.stops[other as usize].cell];
                let places = [tree.places[number as usize], tree.places[other as usize]];
                let lineage = tree.lineage(places[0].max(places[1]));
                gaps.push(Gap { cells, places, lineage, channel, island: stop.island });
            };
            let start = if left.to == number { open.run_start(stop.cell) } else { stop.cell };
            if start < stop.cell {
                // No corridor starts here, so this gap is a channel by itself.
                add(start, number, !number);
            }
            add(stop.cell, right.to, stop.channel);
        }
        Self { numbers: Ranks::new(&starts.words), gaps }
    }

    /// Takes `exit` from the column `col`.
    #[inline(always)]
    pub(super) fn land(&self, exit: Passage, col: u32) -> Landing {
        let (cell, steps) = exit.walk(col);
        Landing { cell, steps, gap: self.numbers.latest(cell) }
    }

    #[inline(always)]
    pub(super) fn of(&self, landing: Landing) -> &Gap {
        &self.gaps[landing.gap as usize]
    }
}
