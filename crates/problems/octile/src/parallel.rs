//! The searches of `bitset`, spread over threads.
//!
//! They share the map and write nothing to it, so the time divides by the cores. Each share of the
//! pairs needs a length for every cell, which does not pay for only a few pairs.

use rayon::prelude::*;

use crate::astar::AStar;
use crate::bitset::Jumps;
use crate::{Lengths, OctileRoutes, SimdLevel, Variant, cost, printed};

pub(super) const VARIANT: Variant =
    Variant::new("parallel", "the jumps of bitset, spread over threads", solve)
        .cost(cost::jumps_by_words)
        .threaded();

fn solve(input: &OctileRoutes, _: SimdLevel) -> Lengths {
    let jumps = Jumps::new(input.grid());
    let length = |search: &mut AStar<'_>, &pair| printed(jumps.length(search, pair));
    input.pairs().par_iter().map_init(|| AStar::new(&jumps.map), length).collect()
}
