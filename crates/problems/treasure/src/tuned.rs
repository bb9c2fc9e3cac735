//! The default: the algorithm of `balls`, with bit-parallel searches and with stronger bounds for
//! loops.
//!
//! It is the map library's `Map::diameter`. The code is in `crates/map/src/diameter`, whose
//! `mod.rs` says where to start reading.

use gridbench_core::Tuning;
use gridbench_map::diameter;

use crate::{Answer, Problem, SimdLevel, Treasure, Variant, cost};

pub(super) const VARIANT: Variant<Treasure> = Variant::new(
    "tuned",
    "a few bit-parallel searches, from sources that rule out all the others",
    solve,
)
.cost(|input| 3 * cost::queue_search(input.grid()))
.methods(diameter::METHODS, solve_tuned)
.vectorized();

pub(super) fn solve(input: &Treasure, level: SimdLevel) -> Answer {
    solve_tuned(input, Tuning::new(level))
}

fn solve_tuned(input: &Treasure, tuning: Tuning) -> Answer {
    Answer::Value(diameter::longest_path(input.grid(), tuning).steps.into())
}
