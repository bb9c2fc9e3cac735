//! The searches of `naive`, with the frontier as a bit set that moves a word of cells at a time.
//!
//! A search costs levels x words, so it wins where frontiers are wide and loses in corridors.

use gridbench_search::bitset::Wave;

use crate::{Answer, Problem, SimdLevel, Treasure, Variant, cost};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("bitset", "the same searches, with the frontier as a bit set", solve)
        .cost(cost)
        .vectorized();

fn cost(input: &Treasure) -> u64 {
    (input.grid().open_count() as u64).saturating_mul(cost::bitset_search(input.grid()))
}

fn solve(input: &Treasure, level: SimdLevel) -> Answer {
    let mut wave = Wave::new(input.grid(), level);
    let longest = input.grid().open_cells().map(|source| wave.eccentricity(source)).max();
    Answer::Value(longest.unwrap_or(0).into())
}
