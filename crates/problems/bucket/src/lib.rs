//! Bucket Brigade (Baekjoon 17198, USACO 2019): the fewest cows that join the barn and the lake.
//!
//! Cows stand on the cells strictly between the two, so the answer is their distance less one. The
//! variants read as a ladder: `naive`, `queue`, `bitset`, `pruned`, `parallel`, `formula`, `tuned`.
//! `tools` holds what the tools need to generate, check, shrink, draw and time it.
//!
//! **Internal.** `gridbench-problems` re-exports what is stable.

mod bitset;
mod formula;
mod input;
mod naive;
mod parallel;
mod pruned;
mod queue;
mod route;
mod tools;
mod tuned;

pub use input::Bucket;
pub use route::route;

use gridbench_core::{
    Answer, Grid, InvalidInput, ParseError, Pos, Problem, SimdLevel, Size, Variant, cost,
};
pub use tools::definition;

/// The most rows and columns that the judge's maps have.
const JUDGE_SIDE: u32 = 10;

const VARIANTS: &[Variant<Bucket>] = &[
    naive::VARIANT,
    queue::VARIANT,
    bitset::VARIANT,
    pruned::VARIANT,
    parallel::VARIANT,
    formula::VARIANT,
    tuned::VARIANT,
];

#[inline]
fn cows(distance: Option<u32>) -> Answer {
    distance.map(|steps| steps - 1).into()
}
