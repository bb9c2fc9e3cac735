//! The best plain search: walls around the map, and no branch per cell.
//!
//! It is the honest baseline, since it needs no idea beyond care. It still visits every cell nearer
//! than the lake.

use gridbench_search::queue::Queue;

use crate::{Answer, Bucket, Problem, SimdLevel, Variant};

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("queue", "the same search, padded and without branches", solve)
        .cost(|input| super::naive::cost(input) / 2);

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    super::cows(Queue::new(input.grid()).distance(input.barn(), input.lake()))
}
