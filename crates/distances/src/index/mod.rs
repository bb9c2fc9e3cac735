//! The index: it shrinks the map to its loops, and answers all the pairs from labels on those.
//!
//! | File | Step |
//! |---|---|
//! | `runs` | The map becomes a graph of horizontal runs, whose dead ends are peeled off |
//! | `passage` | Any sequence of runs is crossed in one step |
//! | `pieces` | Junctions part the runs into pieces without a loop |
//! | `trees` | Within a piece, a distance is the sum of two tree distances |
//! | `graph` | A few cells of the junctions form a graph with the same distances |
//! | `dissection` | Small cuts arrange that graph in a tree |
//! | `shortcuts` | Shortest paths are made to climb that tree and then descend it |
//! | `labels` | A distance is then a minimum of sums over common ancestors |
//! | `hubs` | Each pair goes through those steps |
//!
//! The first four cost time in step with the runs, and the others with the walls that are surrounded.
//! It loses on open ground with many scattered obstacles, where nearly every cell is in the graph
//! and every cut is as long as the map is wide.

mod bitmap;
mod cost;
mod dissection;
mod gaps;
mod graph;
mod hubs;
mod labels;
mod lanes;
mod passage;
mod pieces;
mod runs;
mod shortcuts;
mod trees;

use std::sync::OnceLock;

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, dispatch};

pub(crate) use self::cost::likely_cost;
use self::graph::Stops;
use self::hubs::Hubs;
use self::pieces::Pieces;
use self::trees::RunTrees;
use crate::batch::{Batch, Threads};

/// Building the trees costs about as much as walking through this many doors for each of their vertices.
const TREE_COST: usize = 2;

/// The part of the index that takes time in step with the map.
pub(crate) struct Index {
    pieces: Pieces,
    stops: Option<Stops>,
    level: SimdLevel,
}

impl Index {
    pub(crate) fn new(grid: &Grid, level: SimdLevel) -> Self {
        let pieces = dispatch!(level, _simd => Pieces::new(grid));
        let stops =
            (!pieces.corridors.is_empty()).then(|| dispatch!(level, _simd => Stops::new(&pieces)));
        Self { pieces, stops, level }
    }

    /// What [`answer`](Self::answer) would cost for so many pairs; `u64::MAX` if it would not fit.
    pub(crate) fn cost(&self, pairs: usize) -> u64 {
        let stops = self.stops.as_ref().map_or(0, |stops| stops.numbers.count);
        cost::cost_of_answers(
            self.pieces.open.size,
            self.pieces.members.len() as u64,
            stops as u64,
            pairs,
        )
    }

    /// Answers every open pair.
    pub(crate) fn answer(self, batches: &mut [Batch], threads: Threads) {
        let Self { pieces, stops, level } = self;
        let (trees, allowance) = (
            OnceLock::new(),
            TREE_COST * (pieces.members.len() + pieces.vertical_runs()) / batches.len().max(1),
        );
        threads.each(batches, |batch| {
            dispatch!(level, _simd => within_pieces(&pieces, &trees, level, batch, allowance));
        });
        drop(trees);
        if let Some(stops) = stops.filter(|_| batches.iter().any(|batch| !batch.open.is_empty())) {
            Hubs::new(&pieces, stops, level).measure(batches, threads);
        }
    }
}

/// Measures the paths that stay in one piece, and leaves open the pairs that may have another.
///
/// A few are walked. Once they have taken `allowance` doors, the trees are built.
#[inline(always)]
fn within_pieces(
    pieces: &Pieces,
    trees: &OnceLock<RunTrees>,
    level: SimdLevel,
    batch: &mut Batch,
    allowance: usize,
) {
    let (mut built, mut walked, mut still_open) = (trees.get(), 0, 0);
    for next in 0..batch.open.len() {
        let at = batch.open[next];
        let (from, to) = batch.pairs[usize::from(at)];
        let runs = [pieces.run_of(from), pieces.run_of(to)];
        let answer = if pieces.members[runs[0]].root != pieces.members[runs[1]].root {
            None
        } else if let Some(trees) = built.filter(|_| runs[0] != runs[1]) {
            Some(trees.distance(from, to, runs))
        } else {
            let (steps, doors) = pieces.walk(from, to);
            walked += doors as usize;
            // Judged early, by the share of the batch that is done.
            if built.is_none() && walked > allowance / 8 + allowance * next / batch.open.len() {
                built = Some(trees.get_or_init(|| build_trees(pieces, level)));
            }
            Some(steps)
        };
        batch.answers[usize::from(at)] = answer;
        batch.open[still_open] = at;
        let may_be_shorter = answer != Some(from.manhattan(to));
        still_open +=
            usize::from(may_be_shorter & pieces.has_exit(runs[0]) & pieces.has_exit(runs[1]));
    }
    batch.open.truncate(still_open);
}

#[inline(never)]
fn build_trees(pieces: &Pieces, level: SimdLevel) -> RunTrees {
    dispatch!(level, _simd => RunTrees::new(pieces))
}
