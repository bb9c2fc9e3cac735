//! What the tools need to generate, check, shrink, draw and time this problem.

mod benchmarks;
mod fuel;
mod generate;
mod inputs;
mod json;
mod mistakes;
mod picture;
mod stress;
mod suite;

use gridbench_definition::judge::Judge;
use gridbench_definition::{AnyProblem, Definition};

use crate::Taxi;

const LAYOUT: &str = "random, ties, chain (destinations on starts), shared (destinations), \
    at-taxi, cut-off, cut-off-destination, one-destination, relay (short rides in a row), \
    short-first, depot (destinations that lie together) or depots [default: random]";

const JUDGES: &[Judge] = &[Judge::plain("baekjoon")];

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    Definition::<Taxi>::contest()
        .about(
            "The fuel left after always serving the nearest passenger (Start Taxi, Baekjoon 19238)",
        )
        .optional_flag(
            "passengers",
            "A number, or `full` for one on every reachable cell [default: the side of the map]",
            &["1", "5", "40", "300", "4000", "full"],
        )
        .optional_flag(
            "fuel",
            "A number, `plenty`, `exact` (just enough) or `short` (one less) [default: plenty]",
            &["plenty", "plenty", "1", "50"],
        )
        .optional_flag("layout", LAYOUT, &["random", "ties", "chain", "shared", "cut-off"])
        .judges(JUDGES)
        .suite(suite::test_sets)
        .own_stress()
        .picture(picture::picture)
        .route(json::fields)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}
