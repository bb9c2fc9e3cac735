//! The searches of `pruned`, spread over threads.
//!
//! They share nothing, so the time divides by the cores. Each thread copies the map, which does not
//! pay for only a few pairs.

use gridbench_search::hadlock::Hadlock;
use rayon::prelude::*;

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("parallel", "Hadlock's searches, spread over threads", solve)
        .cost(|input| super::naive::cost(input) / 2)
        .threaded();

fn solve(input: &Routes, _: SimdLevel) -> Distances {
    let distance = |search: &mut Hadlock, &(start, goal)| search.distance(start, goal);
    input.pairs().par_iter().map_with(Hadlock::new(input.grid()), distance).collect()
}
