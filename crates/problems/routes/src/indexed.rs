//! The idea of `labels` on a much smaller graph, with the labels stored and read by vectors.
//!
//! Only the loops of a map need cuts, so the index first shrinks the map to those.
//! `gridbench-index` has the code, and says why it is exact. The index costs about the same for one
//! pair as for thousands. It loses where the cuts stay long, as among many scattered walls.

use gridbench_core::Tuning;
use gridbench_map::strategy::list::indexed;
use gridbench_search::shape::Shape;

use crate::{Distances, Routes, SimdLevel, Variant, cost};

pub(super) const VARIANT: Variant =
    Variant::new("indexed", "distances to small cuts, which serve all pairs at once", solve)
        .cost(cost)
        .vectorized();

/// A pair reads labels as long as the cuts, which on most maps grow as the root of the
/// holes.
pub(super) fn cost(input: &Routes) -> u64 {
    let pair = 200 + 20 * Shape::of(input.grid()).holes().isqrt();
    10 * cost::queue_search(input.grid()) + pair * input.pairs().len() as u64
}

fn solve(input: &Routes, level: SimdLevel) -> Distances {
    indexed(input.grid(), input.pairs(), Tuning::new(level))
}
