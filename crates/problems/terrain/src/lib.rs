//! Terrain: the least total cost of each of many pairs of cells, on a map where each cell has a cost.
//!
//! The variants read as a ladder: `naive`, `buckets`, `bitset`, `pruned`, `parallel`, `tuned`.
//! `tools` holds what the tools need to generate, check, shrink, draw and time it.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod bitset;
mod buckets;
mod input;
mod naive;
mod parallel;
mod pruned;
mod text;
mod tools;
mod tuned;

use gridbench_core::{InvalidInput, ParseError, Pos, SimdLevel, Size, Tuning};
use gridbench_map::{Moves, Terrain};
pub use input::Journeys;
pub use naive::steps;
pub use pruned::Bound;
pub use tools::definition;

/// For each pair its least total cost, if there is a way.
type Totals = Vec<Option<u32>>;
type Variant = gridbench_core::Variant<Journeys, Totals>;

const VARIANTS: &[Variant] = &[
    naive::VARIANT,
    buckets::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    tuned::VARIANT,
];

impl Journeys {
    /// For each pair its least total cost, if there is a way, by the `tuned` variant.
    ///
    /// It takes its threads from the current `rayon` pool.
    pub fn solve(&self) -> Vec<Option<u32>> {
        tuned::solve(self, Tuning::new(SimdLevel::best()))
    }
}
