//! The diameter's searches.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Size};
use gridbench_map::diameter::longest_path;
use gridbench_search::flood::layout::CORE;
use gridbench_search::methods::{BALLS, BOARD, CORNERS, FLOOD, HUBS, ISLANDS, TREE};

use crate::{Probe, SIDE, map, map_of, probe, time, time_a_unit, words, work};

pub const PROBES: &[Probe] = &[
    probe!(DIAMETER_CELL, cell),
    probe!(DIAMETER_AREA, |tuning| {
        let grid = map("border", 4 * SIDE);
        (queue_search(&grid, tuning) - cell(tuning) * grid.open_count() as f64) / words(&grid)
    }),
    probe!(DIAMETER_QUEUE_SETUP, |tuning| {
        let speck = Grid::from_fn(Size::of(20, 20), |pos| pos.row + pos.col < 2);
        time(|| longest_path(&speck, by_queue(tuning)))
    }),
    probe!(DIAMETER_VISIT by level, visit),
    probe!(DIAMETER_BLOCK, |tuning| {
        let grid = map("open", 4 * SIDE);
        let run = |tuning| longest_path(&grid, tuning);
        let passes = time(|| run(tuning)) - work(FLOOD, tuning, run) * visit(tuning);
        passes / searches(&grid, tuning) / f64::from((4 * SIDE).div_ceil(CORE).pow(2))
    }),
    probe!(BOARD_LEVEL, |tuning| (8.0 * level(8, tuning) - level(64, tuning)) / 7.0),
    probe!(BOARD_ROWS by level, |tuning| (level(64, tuning) - level(8, tuning)) * 8.0 / 7.0),
];

fn by_queue(tuning: Tuning) -> Tuning {
    tuning.without(TREE).without(BOARD).without(FLOOD)
}

fn searches(grid: &Grid, tuning: Tuning) -> f64 {
    let steps = tuning.explain(|tuning| longest_path(grid, tuning)).1;
    let searches = steps.iter().filter(|it| [ISLANDS, BALLS, CORNERS, HUBS].contains(&it.method));
    searches.map(|step| step.work as f64).sum()
}

/// The time of a first search of the one island of `grid`. A later search takes twice that.
fn queue_search(grid: &Grid, tuning: Tuning) -> f64 {
    time(|| longest_path(grid, by_queue(tuning))) / (2.0 * searches(grid, by_queue(tuning)) - 1.0)
}

fn cell(tuning: Tuning) -> f64 {
    let grid = map("rooms", SIDE);
    queue_search(&grid, tuning) / grid.open_count() as f64
}

/// Among small rooms a flood visits each block many times, which outweighs its other passes.
fn visit(tuning: Tuning) -> f64 {
    let grid = map("rooms", 4 * SIDE);
    time_a_unit(FLOOD, tuning, |tuning| longest_path(&grid, tuning))
}

/// A level of a search on a board of so many `rows`.
fn level(rows: u32, tuning: Tuning) -> f64 {
    let grid = map_of("noise:land=85", Size::of(rows, 64));
    time_a_unit(BOARD, tuning, |tuning| longest_path(&grid, tuning))
}
