//! The best plain search: walls around the map, and no branch per cell.
//!
//! It is the honest baseline, since it needs no idea beyond care. It still costs land x cells, and
//! in a straight corridor, where branches are predicted, it gains nothing.

use gridbench_search::queue::Queue;

use crate::{Answer, Problem, SimdLevel, Treasure, Variant};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("queue", "the same searches, padded and without branches", solve)
        .cost(|input| super::naive::cost(input) / 2);

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    let mut queue = Queue::new(input.grid());
    let longest = input.grid().open_cells().map(|source| queue.eccentricity(source)).max();
    Answer::Value(longest.unwrap_or(0).into())
}
