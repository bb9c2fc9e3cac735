//! Answers one list of pairs by the index, and builds no more of it than they need.

use gridbench_grid::bits::Ranks;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size, dispatch, with_bit_instructions};
use gridbench_search::cost;
use gridbench_search::meter::UNLIMITED;
use gridbench_search::methods::{DEAD_ENDS, LABELS, PIECES, PREPARE, RUN_TREES, WALK};
use gridbench_search::shape::Shape;

use super::estimate;
use super::hubs::Dissected;
use super::pieces::Pieces;
use super::prepared::Prepared;
use super::trees::RunTrees;
use super::trunk::Trunk;
use super::windows::Windows;
use crate::batch::{Batch, Threads};
use crate::runs::cells;

/// The labels of one window may take this many bytes per cell of the map.
const LABEL_BYTES_A_CELL: usize = 24;
/// The labels of one window may take this many bytes however small the map is.
const LABEL_BYTES_ON_ANY_MAP: usize = 32 << 20;
/// Walks may overrun their share by `1 / WALK_SLACK` of the budget before they are given up.
const WALK_SLACK: u64 = 8;

/// The first stage of the index, which takes time in proportion to the runs.
pub(crate) struct Index<'a> {
    grid: &'a Grid,
    tuning: Tuning,
    pieces: Pieces,
    /// The cells that are stops, or `None` if the map has no loop.
    stops: Option<Ranks>,
    /// The number of runs, horizontal and vertical.
    all_runs: u64,
}

/// What is left once the paths within pieces are measured: those that pass a junction.
pub(crate) struct Junctions<'a> {
    index: Index<'a>,
    stops: Ranks,
    dissected: Option<Dissected>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(grid: &'a Grid, tuning: Tuning) -> Self {
        let (pieces, stops) = Pieces::with_stops(grid, tuning.level);
        tuning.note(PIECES, pieces.members.len() as u64, true);
        let vertical_runs = with_bit_instructions!(tuning.level, Shape::of(grid).vertical_runs());
        Self { grid, tuning, all_runs: pieces.members.len() as u64 + vertical_runs, pieces, stops }
    }

    /// A low guess at the cost of the other stages, for a list of `pairs` pairs.
    pub(crate) fn cost(&self, pairs: u64) -> u64 {
        match &self.stops {
            Some(_) if !self.tuning.allows(LABELS) => UNLIMITED,
            Some(stops) => estimate::from_stops(self.grid.size(), stops.count as u64, pairs),
            None => estimate::within_pieces(self.pieces.members.len() as u64, self.all_runs, pairs),
        }
    }

    /// The prepared map, if that is the cheaper way to answer `pairs` pairs and all its labels fit.
    /// If not, the error hands the first stage back.
    pub(crate) fn prepared_for(self, pairs: u64) -> Result<Prepared, Box<Self>> {
        let (runs, stops) =
            (self.pieces.members.len() as u64, self.stops.as_ref().map_or(0, |it| it.count));
        let repays = (estimate::prepared(runs, self.all_runs, stops as u64, pairs)..UNLIMITED)
            .contains(&self.cost(pairs));
        if !repays || !self.tuning.allows(PREPARE) {
            return Err(Box::new(self));
        }
        let Self { grid, tuning, pieces, stops, .. } = self;
        let prepared = Prepared::of_pieces(grid.clone(), pieces, stops, tuning, label_bytes(grid));
        tuning.note(PREPARE, pairs, !prepared.may_search());
        if prepared.may_search() { Err(Box::new(Self::new(grid, tuning))) } else { Ok(prepared) }
    }

    /// Measures the paths that stay in one piece. A pair stays open if a way through a junction may
    /// be shorter.
    ///
    /// A few pairs are walked, door by door. If that would cost more than the trees, those take over.
    pub(crate) fn within_pieces(
        mut self,
        batches: &mut [Batch],
        threads: Threads,
    ) -> Option<Junctions<'a>> {
        let Self { grid, tuning, ref pieces, all_runs: runs, .. } = self;
        let budget = if tuning.allows(RUN_TREES) { estimate::trees(runs) } else { UNLIMITED };
        let budget = budget / batches.len().max(1) as u64;
        threads.each(batches, &|batch| {
            with_bit_instructions!(tuning.level, {
                sort_by_piece(grid.size(), pieces, batch);
                walk(grid.size(), pieces, batch, tuning, budget);
            });
        });
        let measure = |trees: RunTrees, batches: &mut [Batch]| {
            tuning.note(RUN_TREES, runs, true);
            threads.each(batches, &|batch| {
                dispatch!(tuning.level, _simd => by_trees(grid.size(), &trees, batch));
            });
        };
        let needs_trees = batches.iter().any(|batch| !batch.in_one_piece.is_empty());
        let Some(stops) = self.stops.take() else {
            if needs_trees {
                measure(RunTrees::instead_of(grid, self.pieces, tuning.level), batches);
            }
            return None;
        };
        if needs_trees {
            measure(RunTrees::new(grid, &self.pieces, tuning.level), batches);
        }
        threads.each(batches, &|batch| batch.close_direct_pairs());
        (Batch::open_pairs(batches) > 0).then_some(Junctions {
            index: self,
            stops,
            dissected: None,
        })
    }
}

/// Builds the index as far as its tree of cuts, and gives the depth of each stop. The bench of the
/// costs times this stage by itself.
pub fn stop_depths(grid: &Grid, tuning: Tuning) -> Vec<u32> {
    let (pieces, stops) = Pieces::with_stops(grid, tuning.level);
    let dissect = |stops| Dissected::new(grid.size(), &pieces, &stops, tuning.level).tree.depths;
    stops.map(dissect).unwrap_or_default()
}

fn label_bytes(grid: &Grid) -> usize {
    (LABEL_BYTES_A_CELL * grid.size().cells()).max(LABEL_BYTES_ON_ANY_MAP)
}

/// Lists the open pairs that lie in one piece, and closes those that cannot reach a junction.
#[inline(always)]
fn sort_by_piece(size: Size, pieces: &Pieces, batch: &mut Batch) {
    let (mut still_open, mut in_one_piece) = (0, 0);
    batch.in_one_piece.resize(batch.open.len(), 0);
    for next in 0..batch.open.len() {
        let at = batch.open[next];
        let [from, to] = cells(size, batch.pairs[usize::from(at)]);
        let (a, b) = (pieces.runs.of(from), pieces.runs.of(to));
        batch.answers[usize::from(at)] = None;
        (batch.open[still_open], batch.in_one_piece[in_one_piece]) = (at, at);
        still_open += usize::from(pieces.has_exit(a) & pieces.has_exit(b));
        in_one_piece += usize::from(pieces.members[a].root == pieces.members[b].root);
    }
    batch.open.truncate(still_open);
    batch.in_one_piece.truncate(in_one_piece);
}

/// Walks pairs door by door, while they keep to their share of `budget` nanoseconds.
#[inline(always)]
fn walk(size: Size, pieces: &Pieces, batch: &mut Batch, tuning: Tuning, budget: u64) {
    if batch.in_one_piece.is_empty() || !tuning.allows(WALK) {
        return;
    }
    let most_doors = budget / cost::DOOR;
    let share = most_doors / batch.in_one_piece.len() as u64;
    let (mut doors, mut allowed) = (0, most_doors / WALK_SLACK);
    while doors <= allowed
        && let Some(at) = batch.in_one_piece.pop()
    {
        let [from, to] = cells(size, batch.pairs[usize::from(at)]);
        let (steps, passed) = pieces.walk(from, to);
        batch.answers[usize::from(at)] = Some(steps);
        (doors, allowed) = (doors + u64::from(passed), allowed + share);
    }
    tuning.note(WALK, doors, batch.in_one_piece.is_empty());
}

#[inline(always)]
fn by_trees(size: Size, trees: &RunTrees, batch: &mut Batch) {
    for &at in &batch.in_one_piece {
        let [from, to] = cells(size, batch.pairs[usize::from(at)]);
        batch.answers[usize::from(at)] = trees.distance(from, to);
    }
}

impl Junctions<'_> {
    /// The cost of answering `pairs` pairs by labels: a low guess, until the graph is
    /// [dissected](Self::dissect). It is [`UNLIMITED`] if labels do not fit, or are switched off.
    pub(crate) fn cost(&self, pairs: u64) -> u64 {
        match &self.dissected {
            _ if !self.index.tuning.allows(LABELS) => UNLIMITED,
            Some(dissected) => estimate::from_depths(&dissected.tree.depths, pairs),
            None => estimate::from_stops(self.index.grid.size(), self.stops.count as u64, pairs),
        }
    }

    /// Arranges the stops in a tree, which tells how long their labels would be.
    pub(crate) fn dissect(&mut self) {
        let Index { grid, tuning, ref pieces, .. } = self.index;
        self.dissected = Some(Dissected::new(grid.size(), pieces, &self.stops, tuning.level));
    }

    /// What [`shortened`](Self::shortened) costs, besides the pairs.
    pub(crate) fn cost_of_shortening(&self) -> u64 {
        self.index.pieces.members.len() as u64 * cost::RUN / 2
    }

    /// For each open pair in turn, the ends of its path on the trunk, and the steps off the trunk.
    /// Pairs on two islands are closed first.
    pub(crate) fn shortened(&self, batches: &mut [Batch]) -> (Vec<(Pos, Pos)>, Vec<u32>) {
        let Index { grid, tuning, ref pieces, .. } = self.index;
        let (trunk, size) = (Trunk::new(pieces, tuning.allows(DEAD_ENDS)), grid.size());
        let (mut pairs, mut steps) = (Vec::new(), Vec::new());
        for batch in batches {
            batch.open.retain(|&at| {
                let shortened = trunk.shorten(pieces, cells(size, batch.pairs[usize::from(at)]));
                if let Some(([from, to], off_trunk)) = shortened {
                    pairs.push((size.pos(from as usize), size.pos(to as usize)));
                    steps.push(off_trunk);
                }
                shortened.is_some()
            });
        }
        if tuning.allows(DEAD_ENDS) {
            tuning.note(DEAD_ENDS, pieces.dead_ends as u64, true);
        }
        (pairs, steps)
    }

    /// Answers the open pairs by labels. Call `dissect` first. False if the shortcuts do not fit.
    pub(crate) fn measure(&mut self, batches: &mut [Batch], threads: Threads) -> bool {
        let Index { grid, tuning, ref pieces, .. } = self.index;
        let dissected = self.dissected.take().expect("it is dissected");
        let blocks = estimate::blocks(&dissected.tree.depths);
        let windows = Windows { pieces, bytes: label_bytes(grid), level: tuning.level, threads };
        let fits = match dissected.fits_16_bits() {
            true => windows.measure::<u16>(dissected, batches),
            false => windows.measure::<u32>(dissected, batches),
        };
        tuning.note(LABELS, if fits { blocks } else { 0 }, fits);
        fits
    }
}
