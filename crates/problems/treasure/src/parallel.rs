//! A search from every land cell, spread over threads.
//!
//! The searches share nothing, so the time divides by the cores. The work is still land x cells.

use gridbench_search::queue::Queue;
use rayon::prelude::*;

use crate::{Answer, Problem, SimdLevel, Treasure, Variant};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("parallel", "a queue search from every land cell, spread over threads", solve)
        .cost(super::naive::cost)
        .threaded();

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    let queue = Queue::new(input.grid());
    let sources: Vec<_> = input.grid().open_cells().collect();
    let longest = sources.into_par_iter().map_with(queue, Queue::eccentricity).max();
    Answer::Value(longest.unwrap_or(0).into())
}
