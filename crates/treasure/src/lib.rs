//! Treasure Island (Baekjoon 2589): the longest shortest path between two land cells.
//!
//! That is the diameter of the map, over all its islands, and 0 if no two land cells touch. A
//! cell's *eccentricity* is its distance to the farthest cell of its island, so the diameter is the
//! largest eccentricity. The variants read as a ladder: `naive`, `bitset`, `pruned`, `parallel`,
//! `bounded`, `tuned`.

mod bitset;
mod bounded;
mod input;
mod naive;
mod parallel;
mod pruned;
mod route;
mod tuned;

pub use input::Treasure;
#[doc(hidden)]
pub use route::route;

use crate::Variant;

const VARIANTS: &[Variant<Treasure>] = &[
    naive::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    bounded::VARIANT,
    tuned::VARIANT,
];
