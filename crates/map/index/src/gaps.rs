//! The *gaps*: the stretches of a junction between two neighbouring stops.
//!
//! A path that arrives at a junction may land between stops. It then joins the graph at the stop on
//! its left or the one on its right, so a gap holds what a query needs to know about both.

use gridbench_grid::bits::{Bits, Ranks};

use crate::ancestry::Lineage;
use crate::dissection::Dissection;
use crate::graph::Graph;
use crate::runs::{Cell, Runs, bytes_of};

/// The cells from one stop to just before the next, or those before a junction's first stop.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// The cells of the stops on the left and on the right. A gap at the end of a junction has only
    /// one stop. Its other side then holds that stop's mirror image, reflected in the junction's
    /// end. The image is never nearer than the real stop, so it changes no answer, and queries need
    /// no special case.
    pub(crate) cells: [Cell; 2],
    pub(crate) places: [u32; 2],
    /// The lineage of the left stop, and that of the deeper of the two stops.
    pub(crate) lineages: [Lineage; 2],
    pub(crate) channel: u32,
}

#[derive(Clone)]
pub(crate) struct Gaps {
    /// Maps a junction's cell to the number of its gap.
    pub(crate) numbers: Ranks,
    pub(crate) gaps: Vec<Gap>,
}

impl Gaps {
    #[inline(always)]
    pub(crate) fn new(runs: &Runs, graph: &Graph, tree: &Dissection) -> Self {
        let (mut starts, stops) = (Bits::zeros(graph.size.cells()), graph.stops.len());
        let junctions = graph.edges.iter().zip(0..).filter(|(edges, own)| edges[0].to == *own);
        let mut gaps = Vec::with_capacity(stops + junctions.count());
        for ((stop, [left, right, ..]), number) in graph.stops.iter().zip(&graph.edges).zip(0..) {
            let junction = runs.spans[runs.of(stop.cell)];
            let mut add = |start: Cell, cells: [Cell; 2], other: u32, channel: u32| {
                starts.words_mut()[start as usize / 64] |= 1 << (start % 64);
                let places = [tree.places[number as usize], tree.places[other as usize]];
                let deeper = if places[0] < places[1] { other } else { number };
                let lineages = [tree.lineages[number as usize], tree.lineages[deeper as usize]];
                gaps.push(Gap { cells, places, lineages, channel });
            };
            if left.to == number && junction.first < stop.cell {
                // No corridor starts here, so this gap is a channel by itself.
                let cells = [2 * junction.first - stop.cell, stop.cell];
                add(junction.first, cells, number, stops as u32 + number);
            }
            let next = graph.stops[right.to as usize].cell;
            let next = if right.to == number { 2 * junction.last - stop.cell } else { next };
            add(stop.cell, [stop.cell, next], right.to, stop.channel);
        }
        Self { numbers: Ranks::new(starts.words()), gaps }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbers.bytes() + bytes_of(&self.gaps)
    }
}
