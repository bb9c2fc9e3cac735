//! What the tools need to generate, check, shrink, draw and time this problem.

mod benchmarks;
mod generate;
mod judges;
mod mistakes;
mod picture;
mod stress;
mod suite;

use gridbench_definition::picture::place;
use gridbench_definition::route::{Detail, Fields};
use gridbench_definition::{AnyProblem, Definition};
use gridbench_generators::Costs;

use crate::{Journeys, Pos, VARIANTS, text};

/// There is no judge. This is small enough for a slow program, and wider than a word.
const USUAL_SIDE: u32 = 70;

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    Definition::streamed("terrain", text::read, |it| it.terrain().size(), generate::place)
        .about("The least total cost of each of many pairs of cells, where each cell has a cost")
        .side(USUAL_SIDE)
        .flag("pairs", "How many, each of two random cells of the largest island", &["100", "1"])
        .flag("walk", gridbench_generators::WALK_HELP, &["0", "60"])
        .flag("costs", "What the open cells cost: hills, noise, roads or extremes", Costs::NAMES)
        .flag(
            "moves",
            "four; eight, at 2 straight and 3 diagonally; or cut-corners",
            generate::MOVES,
        )
        .variants(VARIANTS)
        .item(pair_in_words)
        .suite(suite::test_sets)
        .own_stress()
        .judges(judges::JUDGES)
        .picture(picture::picture)
        .route(paths)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}

fn pair_in_words(input: &Journeys, at: usize) -> String {
    match input.pairs().get(at) {
        Some(&(start, goal)) => {
            format!("pair {}, from {} to {}", at + 1, place(start), place(goal))
        }
        None => format!("line {}", at + 1),
    }
}

/// A cheapest path of one pair, which has no cells if there is no way.
fn path(input: &Journeys, &(start, goal): &(Pos, Pos)) -> Vec<Pos> {
    input.terrain().path(start, goal).expect("a valid input").unwrap_or_default()
}

fn paths(input: &Journeys) -> Fields<'_> {
    let paths = |item: &mut dyn FnMut(Detail<'_>)| {
        input.pairs().iter().for_each(|pair| item(Detail::path(path(input, pair))));
    };
    vec![("paths", Detail::List(Box::new(paths)))]
}
