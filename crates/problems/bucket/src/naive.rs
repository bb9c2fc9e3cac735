//! Search from the barn until the lake comes up.
//!
//! This is the definition, so it is the oracle. It visits every cell nearer than the lake.

use crate::{Answer, Bucket, Problem, SimdLevel, Variant, cost};
use gridbench_core::oracle::Bfs;

pub(super) const VARIANT: Variant<Bucket> =
    Variant::new("naive", "a queue search from the barn", solve).cost(cost);

pub(super) fn cost(input: &Bucket) -> u64 {
    cost::queue_search(input.grid()) / 2
}

fn solve(input: &Bucket, _: SimdLevel) -> Answer {
    super::cows(Bfs::new(input.grid()).search(input.barn(), |pos, _| pos == input.lake()))
}
