//! What the tools need to generate, check, shrink, draw and time this problem.

mod benchmarks;
mod generate;
mod inputs;
mod json;
mod mistakes;
mod picture;
mod stress;
mod suite;

use gridbench_definition::judge::Judge;
use gridbench_definition::{AnyProblem, Definition};

use crate::Bucket;

const ROCK: &str = "One more rock: none, anywhere, in-line, beyond, or in line on the top, bottom, \
    left or right border [default: anywhere on an open map, else none]";

const JUDGES: &[Judge] = &[
    Judge::plain("baekjoon"),
    Judge { files: Some(["buckets.in", "buckets.out"]), ..Judge::plain("usaco") },
];

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    Definition::<Bucket>::contest()
        .about("The fewest cells that join a barn and a lake (Bucket Brigade, Baekjoon 17198)")
        .optional_flag("rock", ROCK, &["none", "anywhere", "in-line"])
        .judges(JUDGES)
        .suite(suite::test_sets)
        .own_stress()
        .picture(picture::picture)
        .route(json::fields)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}
