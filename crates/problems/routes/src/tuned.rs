//! The default: the index where it pays, and bit-parallel searches where it does not.
//!
//! `crates/map/src/strategy/list.rs` makes the choice, as it does for the map library's
//! `distances`.

use gridbench_core::Tuning;
use gridbench_map::strategy::list::{METHODS, distances};

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("tuned", "the index or bit-parallel searches, whichever costs less", solve)
        .cost(|input| (super::naive::cost(input) / 20).min(super::indexed::cost(input)))
        .methods(METHODS, |input, tuning| distances(input.grid(), input.pairs(), tuning))
        .vectorized()
        .threaded();

pub(super) fn solve(input: &Routes, level: SimdLevel) -> Distances {
    distances(input.grid(), input.pairs(), Tuning::new(level))
}
