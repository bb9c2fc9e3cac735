//! Routes: the distance of each of many pairs of cells on one map.
//!
//! This is the workload of the Moving AI scenario files. The variants read as a ladder: `naive`,
//! `queue`, `bitset`, `pruned`, `parallel`, `labels`, `indexed`, `prepared`, `tuned`. Up to `parallel`
//! they search once for each pair. The last four share the work between the pairs.
//! `tools` holds what the tools need to generate, check, shrink, draw and time it.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod bitset;
mod collector;
mod indexed;
mod input;
mod labels;
mod listing;
mod map_file;
mod naive;
mod parallel;
mod plain;
mod prepared;
mod pruned;
mod queue;
mod scenario;
mod text;
pub mod tools;
mod tuned;

use gridbench_core::{Grid, InvalidInput, ParseError, Pos, SimdLevel, Size, cost};
pub use input::{MAX_PAIRS, Routes};
pub use listing::Listing;
pub use text::{read, read_leaving_out};
pub use tools::definition;

/// For each pair its distance, if there is a way.
type Distances = Vec<Option<u32>>;
type Variant = gridbench_core::Variant<Routes, Distances>;

const VARIANTS: &[Variant] = &[
    naive::VARIANT,
    queue::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    labels::VARIANT,
    indexed::VARIANT,
    prepared::VARIANT,
    tuned::VARIANT,
];

impl Routes {
    /// For each pair its distance, if there is a way, by the `tuned` variant.
    ///
    /// It takes its threads from the current `rayon` pool.
    pub fn solve(&self) -> Vec<Option<u32>> {
        tuned::solve(self, SimdLevel::best())
    }
}
