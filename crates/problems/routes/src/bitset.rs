//! The searches of `naive`, with the frontier as a bit set that moves a word of cells at a time.
//!
//! A search costs levels x words, so it loses on large maps and in corridors.

use gridbench_search::bitset::Wave;

use crate::{Distances, Routes, SimdLevel, Variant, cost};

pub(super) const VARIANT: Variant =
    Variant::new("bitset", "the same searches, with the frontier as a bit set", solve)
        .cost(|input| {
            (input.pairs().len() as u64).saturating_mul(cost::bitset_search(input.grid()) / 2)
        })
        .vectorized();

fn solve(input: &Routes, level: SimdLevel) -> Distances {
    let mut wave = Wave::new(input.grid(), level);
    input.pairs().iter().map(|&(start, goal)| wave.distance(start, goal)).collect()
}
