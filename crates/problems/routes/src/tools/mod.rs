//! What the tools need to generate, check, shrink, draw and time this problem.

mod benchmarks;
mod generate;
mod json;
mod mistakes;
mod picture;
mod stress;
mod suite;

use gridbench_definition::picture::place;
use gridbench_definition::{AnyProblem, Definition, Scenarios};

use crate::listing::Axes;
use crate::{Routes, VARIANTS, scenario, text};

/// There is no judge. This is small enough for a slow program, and wider than a word.
const USUAL_SIDE: u32 = 70;

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    let scenarios = Scenarios {
        read: |problem, source, origin| {
            Ok(problem.input(text::read_leaving_out(source, Some(origin))?))
        },
        pair: |problem, grid, start, goal| {
            Ok(problem.input(Routes::new(grid, vec![(start, goal)])?))
        },
        remark: |input| {
            (input.typed::<Routes>().listing.axes == Axes::XAndY).then_some(scenario::REMARK)
        },
        left_out: |input| &input.typed::<Routes>().listing.left_out,
        left_out_note: |input| {
            let routes = input.typed::<Routes>();
            routes.listing.left_out_note(routes.pairs().len())
        },
        stated_answer: |_| None,
    };
    Definition::streamed(
        "routes",
        |it| text::read(it, None),
        |it| it.grid().size(),
        generate::place,
    )
    .about("The distance of each of many pairs of cells on one map, in four directions")
    .side(USUAL_SIDE)
    .flag(
        "pairs",
        "How many, each of two random cells of the largest island",
        &["100", "1", "2000"],
    )
    .variants(VARIANTS)
    .scenarios(scenarios)
    .item(pair_in_words)
    .suite(suite::test_sets)
    .own_stress()
    .picture(picture::picture)
    .route(json::fields)
    .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
    .finish()
}

fn pair_in_words(input: &Routes, at: usize) -> String {
    match input.pairs().get(at) {
        Some(&(start, goal)) => {
            format!(
                "pair {}, from {} to {}",
                input.listing.pair_number(at),
                place(start),
                place(goal)
            )
        }
        None => format!("line {}", at + 1),
    }
}
