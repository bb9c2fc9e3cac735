//! The path behind the answer.

use gridbench_core::Tuning;
use gridbench_map::strategy::pair::Router;

use crate::{Bucket, Pos, Problem, SimdLevel};

/// Returns a shortest path from the barn to the lake, both included, if there is one.
pub fn route(input: &Bucket) -> Option<Vec<Pos>> {
    Router::new(Tuning::new(SimdLevel::best())).path(input.grid(), input.barn(), input.lake())
}
