//! Octile: the length of each of many pairs of cells on one map, where moves go eight ways.
//!
//! A straight step costs 1. A diagonal one costs √2, and needs both cells beside it open. The variants
//! read as a ladder: `naive`, `astar`, `pruned`, `bitset`, `parallel`, `prepared`, `tuned`. The text
//! forms and most of the tools are those of `gridbench-routes`.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod astar;
mod bitset;
mod cost;
mod input;
mod moves;
mod naive;
mod parallel;
mod prepared;
mod pruned;
mod tools;
mod tuned;

use gridbench_core::{Grid, Pos, SimdLevel};
use gridbench_definition::Decimal;
use gridbench_map::Length;
pub use input::OctileRoutes;
pub use tools::definition;

/// For each pair its length, if there is a way.
type Lengths = Vec<Option<Decimal<8>>>;
type Variant = gridbench_core::Variant<OctileRoutes, Lengths>;

const VARIANTS: &[Variant] = &[
    naive::VARIANT,
    astar::VARIANT,
    pruned::VARIANT,
    bitset::VARIANT,
    parallel::VARIANT,
    prepared::VARIANT,
    tuned::VARIANT,
];

impl OctileRoutes {
    /// For each pair its length, if there is a way, by the `tuned` variant.
    ///
    /// It takes its threads from the current `rayon` pool.
    pub fn solve(&self) -> Vec<Option<Length>> {
        tuned::lengths(self, gridbench_core::Tuning::new(SimdLevel::best()))
    }
}

fn printed(length: Option<Length>) -> Option<Decimal<8>> {
    length.map(|it| Decimal(it.to_f64()))
}
