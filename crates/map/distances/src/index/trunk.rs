//! Shortens searches where there are no labels. A path between two dead ends must leave the one and
//! enter the other, so only its middle needs a search. That lies on the *trunk*: the map without
//! its dead ends. Cells on different islands need no search at all.

use super::passage::Passage;
use super::pieces::Pieces;
use crate::runs::{Cell, bytes_of};

#[derive(Clone)]
pub(super) struct Trunk {
    /// For each run, the way out of its dead end.
    stems: Vec<Passage>,
    /// For each run, its island, named by one of that island's runs.
    islands: Vec<u32>,
}

impl Trunk {
    /// The trunk of `pieces`. Without `cuts_dead_ends` it only tells the islands apart.
    pub(super) fn new(pieces: &Pieces, cuts_dead_ends: bool) -> Self {
        let Pieces { runs, peeled, corridors, .. } = pieces;
        // This starts as a union-find forest of the junctions, in which parents come first.
        let mut islands: Vec<_> = (0..runs.spans.len() as u32).collect();
        for corridor in corridors {
            let ends = [corridor.door.first, corridor.door.first + corridor.offset];
            let [a, b] = ends.map(|cell| root(&mut islands, runs.of(cell) as u32));
            islands[a.max(b) as usize] = a.min(b);
        }
        (0..islands.len()).for_each(|run| islands[run] = islands[islands[run] as usize]);
        let mut stems: Vec<_> = runs.spans.iter().map(|&span| Passage::stay(span)).collect();
        for (at, &run) in peeled.order.iter().enumerate().rev() {
            let (run, parent) = (run as usize, peeled.nodes[run as usize].neighbour as usize);
            islands[run] = islands[parent];
            if cuts_dead_ends && at < pieces.dead_ends {
                stems[run] = stems[parent].entered_from(runs.spans[run], runs.step(run, parent));
            }
        }
        Self { stems, islands }
    }

    /// Where two cells come onto the trunk, and the steps that both take to get there, unless they
    /// are on different islands. If they are in one piece, there may be a shorter way within it.
    pub(super) fn shorten(&self, pieces: &Pieces, ends: [Cell; 2]) -> Option<([Cell; 2], u32)> {
        let [a, b] = ends.map(|cell| pieces.runs.of(cell));
        let ((from, out), (to, back)) = (self.stems[a].walk(ends[0]), self.stems[b].walk(ends[1]));
        (self.islands[a] == self.islands[b]).then_some(([from, to], out + back))
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.stems) + bytes_of(&self.islands)
    }
}

/// The union-find root of `run`. It halves the path on the way.
fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
