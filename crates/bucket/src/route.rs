//! The path behind the answer.

use gridbench_distances::Searcher;

use crate::{Bucket, Pos, Problem, SimdLevel};

/// A shortest path from the barn to the lake, both included, if there is one.
pub fn route(input: &Bucket) -> Option<Vec<Pos>> {
    Searcher::new(input.grid(), SimdLevel::best()).path(input.barn(), input.lake())
}
