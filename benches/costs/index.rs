//! Fields and the index. A stage's cost is the time with it, less the time of the stages before.

use gridbench_distances::{Prepared, Searcher, distances, indexed, stop_depths};
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size};
use gridbench_search::methods::{PIECES, PREPARE, RAMPS, RUN_TREES, SHARED_ENDS, WALK};

use crate::{Probe, SIDE, map, pairs, probe, time, time_a_unit, words, work};

pub const PROBES: &[Probe] = &[
    probe!(FIELD_SETUP, |tuning| {
        let grid = Grid::from_fn(Size::of(SIDE, SIDE), |pos| pos == Pos::new(0, 0));
        field(&grid, tuning) / words(&grid)
    }),
    probe!(FIELD_CELL, |tuning| {
        let grid = map("noise", SIDE);
        field(&grid, tuning.without(RAMPS)) / grid.open_count() as f64
    }),
    probe!(RAMP_VECTOR by level, |tuning| {
        let grid = map("open", SIDE);
        let source = pairs(&grid, 1)[0].0;
        field(&grid, tuning) / work(RAMPS, tuning, |it| Searcher::new(&grid, it).field(&[source])[0])
    }),
    probe!(SAMPLED_PAIR, |_| {
        let ends = pairs(&map("open", SIDE), 2000).into_iter().flat_map(<[Pos; 2]>::from);
        let ends: Vec<_> = ends.collect();
        time(|| ends.clone().sort_unstable()) / 2000.0
    }),
    probe!(SHARED_END_STEP, |tuning| {
        let grid = map("noise", SIDE / 4);
        let mut pairs = pairs(&grid, MANY);
        let depot = pairs[0].0;
        pairs.iter_mut().for_each(|pair| pair.0 = depot);
        // With one shared end, a pair takes a step for each of its own.
        time_a_unit(SHARED_ENDS, tuning.without(PIECES), |it| distances(&grid, &pairs, it)) / 2.0
    }),
    probe!(TRANSPOSED_WORD, |_| {
        let grid = map("noise", SIDE);
        time(|| grid.transposed()) / words(&grid)
    }),
    probe!(INDEX_CALL, |tuning| listed(&map("border", 4), 1, tuning)),
    probe!(INDEX_SETUP, |tuning| {
        let grid = map("open", 4 * SIDE);
        listed(&grid, 1, tuning) / words(&grid)
    }),
    probe!(RUN, run),
    probe!(DOOR, |tuning| {
        let grid = map("maze", SIDE);
        let pairs = pairs(&grid, 2000);
        time_a_unit(WALK, tuning.without(RUN_TREES), |tuning| indexed(&grid, &pairs, tuning))
    }),
    probe!(TREE_RUN, |tuning| {
        let grid = map("maze", SIDE);
        (listed(&grid, 1, tuning.without(WALK)) - listed(&grid, 1, tuning))
            / all_runs(&grid, tuning)
    }),
    probe!(SUBTREE, |tuning| {
        let grid = map("maze", SIDE);
        (prepared(&grid, tuning) - listed(&grid, 1, tuning.without(WALK))) / all_runs(&grid, tuning)
    }),
    probe!(DISSECTED_STOP, |tuning| {
        let grid = map(SMALL_CUTS, SIDE);
        let one = pairs(&grid, 1);
        let pieces = run(tuning) * work(PIECES, tuning, |it| indexed(&grid, &one, it));
        (time(|| stop_depths(&grid, tuning)) - pieces) / stops(&grid, tuning)
    }),
    probe!(LABELLED_STOP, labelled_stop),
    probe!(LABEL_BLOCK, |tuning| {
        let grid = map(LARGE_CUTS, SIDE / 2);
        (labels(&grid, tuning) - labelled_stop(tuning) * stops(&grid, tuning))
            / blocks(&grid, tuning)
    }),
    probe!(SEARCHED_PAIR, |tuning| {
        let grid = map("open", SIDE);
        let pairs: Vec<_> = pairs(&grid, MANY).iter().map(|&(from, _)| (from, from)).collect();
        time(|| distances(&grid, &pairs, tuning.without(PIECES))) / MANY as f64
    }),
    probe!(LISTED_PAIR, |tuning| listed(&map("caves", SIDE / 2), MANY, tuning) / MANY as f64),
    probe!(SEGMENT, |tuning| {
        let (grid, untabled) = (map("rooms", SIDE), tuning.without(PREPARE));
        let bytes = |tuning| Prepared::new(grid.clone(), tuning).bytes() as f64;
        // A segment fills a cache line.
        let segments = (bytes(tuning) - bytes(untabled)) / 64.0;
        (prepared(&grid, tuning) - prepared(&grid, untabled)) / segments
    }),
    probe!(PREPARED_PAIR, |tuning| prepared_pair(&map("caves", SIDE), tuning)),
    probe!(BLOCK_READ, |tuning| {
        let grid = map(LARGE_CUTS, SIDE / 2);
        let reading = prepared_pair(&grid, tuning) - prepared_pair(&map("caves", SIDE), tuning);
        // Eight portals read the third of their labels that they share.
        reading / (8.0 / 3.0 * blocks(&grid, tuning) / stops(&grid, tuning))
    }),
    probe!(THREAD_HAND_OVER, |_| {
        let pool = || rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads");
        time(|| pool().broadcast(|_| ()))
    }),
];

/// So many pairs that they outweigh whatever is built for them.
const MANY: usize = 100_000;
/// Families with many stops, whose labels are one block long, and many blocks.
const SMALL_CUTS: &str = "serpentine:width=3,pillars=2";
const LARGE_CUTS: &str = "noise:land=85";

/// The time of a field, by a searcher that has its buffers.
fn field(grid: &Grid, tuning: Tuning) -> f64 {
    let (source, mut searcher) = (pairs(grid, 1)[0].0, Searcher::new(grid, tuning));
    time(|| searcher.field(&[source])[0])
}

/// The time of the index for a list of `count` pairs.
fn listed(grid: &Grid, count: usize, tuning: Tuning) -> f64 {
    let pairs = pairs(grid, count);
    time(|| indexed(grid, &pairs, tuning))
}

fn prepared(grid: &Grid, tuning: Tuning) -> f64 {
    time(|| Prepared::new(grid.clone(), tuning))
}

fn prepared_pair(grid: &Grid, tuning: Tuning) -> f64 {
    let (index, pairs) = (Prepared::new(grid.clone(), tuning), pairs(grid, MANY));
    time(|| index.distances(&pairs)) / MANY as f64
}

fn run(tuning: Tuning) -> f64 {
    let grid = map("maze", SIDE);
    let one = pairs(&grid, 1);
    time_a_unit(PIECES, tuning, |tuning| indexed(&grid, &one, tuning))
}

/// The horizontal and vertical runs of a map without a loop.
fn all_runs(grid: &Grid, tuning: Tuning) -> f64 {
    work(RUN_TREES, tuning.without(WALK), |tuning| indexed(grid, &pairs(grid, 1), tuning))
}

fn stops(grid: &Grid, tuning: Tuning) -> f64 {
    stop_depths(grid, tuning).len() as f64
}

/// The blocks of all labels, each of which holds 32 ancestors.
fn blocks(grid: &Grid, tuning: Tuning) -> f64 {
    stop_depths(grid, tuning).iter().map(|depth| f64::from(depth / 32 + 1)).sum()
}

/// The time of the shortcuts and the labels.
fn labels(grid: &Grid, tuning: Tuning) -> f64 {
    prepared(grid, tuning.without(PREPARE).without(RUN_TREES)) - time(|| stop_depths(grid, tuning))
}

fn labelled_stop(tuning: Tuning) -> f64 {
    let grid = map(SMALL_CUTS, SIDE);
    labels(&grid, tuning) / stops(&grid, tuning)
}
