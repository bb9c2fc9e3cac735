//! The default: the fastest exact method for the input.

use crate::{Answer, SimdLevel, Taxi, Variant};

pub(super) const VARIANT: Variant<Taxi> =
    Variant::new("tuned", "the fastest exact method for the input", super::pruned::cost, solve)
        .vectorized();

pub(super) fn solve(input: &Taxi, level: SimdLevel) -> Answer {
    super::pruned::solve(input, level)
}
