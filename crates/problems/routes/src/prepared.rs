//! The whole index first, and then one pair at a time, as a game or a planner asks.
//!
//! It is the map library's `Map` after `prepare`. It cannot look ahead at the pairs, so it builds
//! everything that any pair may need. It loses where the pairs are few.

use gridbench_core::Tuning;
use gridbench_map::{Map, NO_WAY};
use gridbench_search::shape::Shape;

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("prepared", "the whole index first, and then one pair at a time", solve)
        .cost(cost)
        .vectorized();

/// With more surrounded walls than this, the labels of a large map may not fit its memory limit.
const MANY_HOLES: u64 = 4000;
/// On a map with fewer cells than this, the labels have always fitted.
const LARGE_MAP: usize = 1 << 17;

/// Where the labels do not fit, each pair is a search.
fn cost(input: &Routes) -> u64 {
    let grid = input.grid();
    let may_search = grid.size().cells() > LARGE_MAP && Shape::of(grid).holes() > MANY_HOLES;
    super::indexed::cost(input) + if may_search { super::naive::cost(input) / 4 } else { 0 }
}

fn solve(input: &Routes, level: SimdLevel) -> Distances {
    let prepared = Map::with_tuning(input.grid().clone(), Tuning::new(level)).prepare();
    let cell = |pos| input.grid().size().index(pos) as u32;
    let steps =
        input.pairs().iter().map(|&(from, to)| prepared.unchecked_distance(cell(from), cell(to)));
    steps.map(|steps| (steps != NO_WAY).then_some(steps)).collect()
}
