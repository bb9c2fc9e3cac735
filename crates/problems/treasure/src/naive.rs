//! Search from every land cell, and keep the largest distance seen.
//!
//! This is the definition, so it is the oracle. It costs land x cells.

use crate::{Answer, Problem, SimdLevel, Treasure, Variant, cost};
use gridbench_core::oracle::Bfs;

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("naive", "a queue search from every land cell", solve).cost(cost);

pub(super) fn cost(input: &Treasure) -> u64 {
    input.grid().open_count() as u64 * cost::queue_search(input.grid())
}

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    let mut bfs = Bfs::new(input.grid());
    let mut longest = 0;
    for source in input.grid().open_cells() {
        bfs.search(source, |_, distance| {
            longest = longest.max(distance);
            false
        });
    }
    Answer::Value(longest.into())
}
