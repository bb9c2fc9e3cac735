//! Treasure Island (Baekjoon 2589): the longest shortest path between two land cells.
//!
//! That is the diameter of the map, over all its islands, and 0 if no two land cells touch. A
//! cell's *eccentricity* is its distance to the farthest cell of its island, so the diameter is the
//! largest eccentricity. The variants read as a ladder: `naive`, `queue`, `bitset`, `pruned`, `parallel`,
//! `bounded`, `balls`, `tuned`.
//! `tools` holds what the tools need to generate, check, shrink, draw and time it.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod balls;
mod bitset;
mod bounded;
mod input;
mod naive;
mod parallel;
mod pruned;
mod queue;
mod route;
mod tools;
mod tuned;

pub use input::Treasure;
pub use route::route;

use gridbench_core::{Answer, Grid, ParseError, Pos, Problem, SimdLevel, Size, Variant, cost};
pub use tools::definition;

/// The most rows and columns that the judge's maps have.
const JUDGE_SIDE: u32 = 50;

const VARIANTS: &[Variant<Treasure>] = &[
    naive::VARIANT,
    queue::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    bounded::VARIANT,
    balls::VARIANT,
    tuned::VARIANT,
];
