//! The searches of `pruned`, spread over threads.
//!
//! They share nothing, so the time divides by the cores. Each thread copies the map, which does not
//! pay for only a few near pairs.

use rayon::prelude::*;

use super::buckets::Buckets;
use super::pruned::{Bound, total};
use crate::{Journeys, SimdLevel, Totals, Variant};

pub(super) const VARIANT: Variant = Variant::new("parallel", "A*, spread over threads", solve)
    .cost(super::buckets::cost)
    .threaded();

fn solve(input: &Journeys, _: SimdLevel) -> Totals {
    let (search, bound) = (Buckets::new(input), Bound::new(input.terrain()));
    input.pairs().par_iter().map_with(search, |search, &pair| total(search, bound, pair)).collect()
}
