//! The default: the fastest exact method for the input.

use crate::{Answer, Bucket, SimdLevel, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("tuned", "the fastest exact method for the input", super::naive::cost, solve)
        .vectorized();

pub(super) fn solve(input: &Bucket, level: SimdLevel) -> Answer {
    super::pruned::solve(input, level)
}
