//! Bucket Brigade (Baekjoon 17198, USACO 2019): the fewest cows that join the barn and the lake.
//!
//! Cows stand on the cells strictly between the two, so the answer is their distance less one. The
//! variants read as a ladder: `naive`, `bitset`, `pruned`, `parallel`, `formula`, `tuned`.

mod bitset;
mod formula;
mod input;
mod naive;
mod parallel;
mod pruned;
mod route;
mod tuned;

pub use input::Bucket;
#[doc(hidden)]
pub use route::route;

use crate::{Answer, Variant};

const VARIANTS: &[Variant<Bucket>] = &[
    naive::VARIANT,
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
