//! Searches for one pair.

use gridbench_grid::Pos;
use gridbench_grid::tuning::{Method, Tuning};
use gridbench_search::methods::{CORNER, DIVE, FLOOD, QUEUE};
use gridbench_search::router::Router;

use crate::{Probe, SIDE, map, pairs, probe, time, time_a_unit, words};

pub const PROBES: &[Probe] = &[
    probe!(CORNER_ROW, |tuning| unit(CORNER, "open", tuning)),
    probe!(CORNER_CALL, |tuning| call(CORNER, tuning)),
    probe!(QUEUE_CELL, |tuning| unit(QUEUE, "maze", tuning)),
    probe!(QUEUE_SETUP, |tuning| setup(QUEUE, tuning)),
    probe!(DIVE_ROW, |tuning| unit(DIVE, "noise", tuning)),
    probe!(DIVE_SETUP, |tuning| setup(DIVE, tuning)),
    probe!(FLOOD_VISIT by level, |tuning| unit(FLOOD, "noise", tuning)),
    probe!(FLOOD_SETUP, flood_setup),
    probe!(SEARCH_CALL, |tuning| call(DIVE, tuning)),
];

/// The ends of the shortest search that every method takes.
const SHORT: (Pos, Pos) = (Pos::new(9, 9), Pos::new(10, 11));

/// `tuning` with no other search than `method`.
fn only(method: &Method, tuning: Tuning) -> Tuning {
    let others = [CORNER, DIVE, FLOOD, QUEUE].into_iter().filter(|&other| other != method);
    others.fold(tuning, Tuning::without)
}

/// A unit of the work of `method`, between random cells of `family`.
fn unit(method: &Method, family: &str, tuning: Tuning) -> f64 {
    let grid = map(family, SIDE);
    let pairs = pairs(&grid, 200);
    time_a_unit(method, only(method, tuning), |tuning| {
        let mut router = Router::new(tuning);
        pairs.iter().map(|&(from, to)| router.distance(&grid, from, to)).max()
    })
}

/// A short search by a new router, for 64 cells of a large map.
fn setup(method: &Method, tuning: Tuning) -> f64 {
    let grid = map("open", 4 * SIDE);
    time(|| Router::new(only(method, tuning)).distance(&grid, SHORT.0, SHORT.1)) / words(&grid)
}

/// Floods read a block when they first reach it, so this is a first search less a repeated one.
fn flood_setup(tuning: Tuning) -> f64 {
    let (grid, tuning) = (map("open", 4 * SIDE), only(FLOOD, tuning));
    let (from, to) = (Pos::new(SIDE, SIDE), Pos::new(3 * SIDE, 2 * SIDE));
    let (first, mut router) =
        (time(|| Router::new(tuning).distance(&grid, from, to)), Router::new(tuning));
    (first - time(|| router.distance(&grid, from, to))) / words(&grid)
}

/// A short search by a router that has its buffers.
fn call(method: &Method, tuning: Tuning) -> f64 {
    const CALLS: usize = 1000;
    let (grid, mut router) = (map("open", SIDE), Router::new(only(method, tuning)));
    time(|| (0..CALLS).map(|_| router.distance(&grid, SHORT.0, SHORT.1)).max()) / CALLS as f64
}
