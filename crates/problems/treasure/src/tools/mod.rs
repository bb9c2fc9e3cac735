//! What the tools need to generate, check, shrink, draw and time this problem.

mod benchmarks;
#[cfg(test)]
mod diameter_proof;
mod generate;
mod inputs;
mod json;
mod judges;
mod mistakes;
mod picture;
mod stress;
mod suite;

use gridbench_definition::{AnyProblem, Definition};

use crate::Treasure;

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    Definition::<Treasure>::contest()
        .about("The longest shortest path between two land cells (Treasure Island, Baekjoon 2589)")
        .judges(judges::JUDGES)
        .suite(suite::test_sets)
        .own_stress()
        .picture(picture::picture)
        .route(json::fields)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}
