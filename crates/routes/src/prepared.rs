//! The whole index first, and then one pair at a time, as a game or a planner asks.
//!
//! It is the map library's `Prepared`. It cannot look ahead at the pairs, so it builds what any pair
//! may need, and a table that makes each quick. It loses where the pairs are few.

use gridbench_core::Tuning;
use gridbench_distances::{NO_WAY, Prepared};

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("prepared", "the whole index first, and then one pair at a time", solve)
        .cost(super::indexed::cost)
        .vectorized();

fn solve(input: &Routes, level: SimdLevel) -> Distances {
    let prepared = Prepared::new(input.grid().clone(), Tuning::new(level));
    let cell = |pos| input.grid().size().index(pos) as u32;
    let steps = input.pairs().iter().map(|&(from, to)| prepared.distance(cell(from), cell(to)));
    steps.map(|steps| (steps != NO_WAY).then_some(steps)).collect()
}
