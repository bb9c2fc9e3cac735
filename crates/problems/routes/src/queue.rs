//! The best plain search: walls around the map, and no branch per cell.
//!
//! It is the honest baseline, since it needs no idea beyond care. It still visits every cell nearer
//! than the goal, for each pair.

use gridbench_search::queue::Queue;

use crate::{Distances, Routes, SimdLevel, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("queue", "the same searches, padded and without branches", solve)
        .cost(|input| super::naive::cost(input) / 3);

fn solve(input: &Routes, _: SimdLevel) -> Distances {
    let mut queue = Queue::new(input.grid());
    input.pairs().iter().map(|&(start, goal)| queue.distance(start, goal)).collect()
}
