//! The default: A* over tiles, which vector sweeps relax sixteen cells at a time.
//!
//! It is [`Terrain::distances`](crate::Terrain::distances), whose module explains it.

use gridbench_map::terrain::{BUCKETS, SWEEPS};

use crate::{Journeys, Totals, Tuning, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("tuned", "A* over tiles, with vector sweeps", |input, level| {
        solve(input, Tuning::new(level))
    })
    .cost(|input| 10 * input.expected_cells())
    .methods(&[SWEEPS, BUCKETS], solve)
    .vectorized()
    .threaded();

pub(super) fn solve(input: &Journeys, tuning: Tuning) -> Totals {
    input.terrain().with_tuning(tuning).distances(input.pairs()).expect("a valid input")
}
