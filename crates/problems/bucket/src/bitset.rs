//! The search of `naive`, with the frontier as a bit set that moves a word of cells at a time.
//!
//! It costs levels x words, so it loses on large farms and in corridors.

use gridbench_search::bitset::Wave;

use crate::{Answer, Bucket, Problem, SimdLevel, Variant, cost};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("bitset", "the same search, with the frontier as a bit set", solve)
        .cost(|input| cost::bitset_search(input.grid()) / 2)
        .vectorized();

fn solve(input: &Bucket, level: SimdLevel) -> Answer {
    super::cows(Wave::new(input.grid(), level).distance(input.barn(), input.lake()))
}
