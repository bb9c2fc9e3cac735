//! The default: A* over tiles, which vector sweeps relax sixteen cells at a time.
//!
//! It is [`Terrain::distance`](crate::Terrain::distance), whose module explains it.

use gridbench_map::terrain::{BUCKETS, SWEEPS};
use rayon::prelude::*;

use crate::{Journeys, Pos, Totals, Tuning, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("tuned", "A* over tiles, with vector sweeps", |input, level| {
        solve(input, Tuning::new(level))
    })
    .cost(|input| 10 * input.expected_cells())
    .methods(&[SWEEPS, BUCKETS], solve)
    .vectorized()
    .threaded();

/// A thread's least share, in cells of the map times pairs. That is about 0.2 ms of searching, several
/// times what waking a thread takes.
const CELLS_A_THREAD: usize = 1 << 17;

pub(super) fn solve(input: &Journeys, tuning: Tuning) -> Totals {
    let (searches, pairs) = (input.terrain().with(tuning), input.pairs());
    let total =
        |&(start, goal): &(Pos, Pos)| searches.distance(start, goal).expect("a valid input");
    let share = CELLS_A_THREAD.div_ceil(input.terrain().size().cells());
    match pairs.len() >= 2 * share && rayon::current_num_threads() > 1 {
        true => pairs.par_iter().with_min_len(share).map(total).collect(),
        false => pairs.iter().map(total).collect(),
    }
}
