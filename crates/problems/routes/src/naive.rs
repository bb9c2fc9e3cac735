//! Search from each start until its goal comes up.
//!
//! This is the definition, so it is the oracle. It costs pairs x cells.

use gridbench_core::oracle::Bfs;

use crate::{Distances, Routes, SimdLevel, Variant, cost};

pub(super) const VARIANT: Variant =
    Variant::new("naive", "a queue search for each pair", solve).cost(cost);

fn solve(input: &Routes, _: SimdLevel) -> Distances {
    let mut bfs = Bfs::new(input.grid());
    input.pairs().iter().map(|&(start, goal)| bfs.search(start, |pos, _| pos == goal)).collect()
}

pub(super) fn cost(input: &Routes) -> u64 {
    (1 + input.pairs().len() as u64) * cost::queue_search(input.grid()) / 2
}
