//! The default: the fastest exact method for the input.

use crate::{Answer, Problem, SimdLevel, Treasure, Variant, cost};

pub(super) const VARIANT: Variant<Treasure> = Variant::new(
    "tuned",
    "the fastest exact method for the input",
    |input| 30 * cost::queue_search(input.grid()),
    solve,
)
.vectorized();

pub(super) fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    Answer::Value(super::bounded::diameter(input.grid()).map_or(0, |(length, _)| length.into()))
}
