//! What the tools need to generate, check, shrink, draw and time this problem.
//!
//! What is public here serves `octile` too.

mod benchmarks;
mod generate;
mod json;
mod mistakes;
mod picture;
mod stress;
mod suite;

use std::borrow::Borrow;

use gridbench_definition::picture::place;
use gridbench_definition::stress::Stress;
use gridbench_definition::{AnyInput, AnyProblem, Definition, Input, Scenarios};

pub use self::json::paths;
pub use self::picture::picture_of;
pub use self::suite::drawn_sets;
use crate::listing::Axes;
use crate::{Routes, VARIANTS, scenario, text};

/// There is no judge. This is small enough for a slow program, and wider than a word.
const USUAL_SIDE: u32 = 70;

/// The input of a problem that has the text forms of [`Routes`].
pub trait Pairs: Input + From<Routes> + Borrow<Routes> {}

impl<I: Input + From<Routes> + Borrow<Routes>> Pairs for I {}

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    let remark = |input: &AnyInput| {
        (input.typed::<Routes>().listing.axes == Axes::XAndY).then_some(scenario::REMARK)
    };
    of_pairs("routes")
        .about("The distance of each of many pairs of cells on one map, in four directions")
        .variants(VARIANTS)
        .scenarios(Scenarios { remark, ..scenarios::<Routes>() })
        .suite(suite::test_sets)
        .picture(picture::picture)
        .route(json::fields)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}

/// A problem of pairs, with its reader and its generator.
pub fn of_pairs<I: Pairs + Stress>(name: &'static str) -> Definition<I> {
    Definition::streamed(
        name,
        |it| text::read(it, None).map(I::from),
        |it| routes(it).grid().size(),
        |draft| generate::place(draft).map(I::from),
    )
    .side(USUAL_SIDE)
    .grid(|input| Some(routes(input.typed::<I>()).grid()))
    .flag(
        "pairs",
        "How many, each of two random cells of the largest island",
        &["100", "1", "2000"],
    )
    .flag("walk", gridbench_generators::WALK_HELP, &["0", "60"])
    .item(|it, at| pair_in_words(routes(it), at))
    .own_stress()
}

/// How it reads published files, with no use for their lengths.
pub fn scenarios<I: Pairs>() -> Scenarios {
    Scenarios {
        read: |problem, source, origin| {
            Ok(problem.input(I::from(text::read_leaving_out(source, Some(origin))?)))
        },
        pair: |problem, grid, start, goal| {
            Ok(problem.input(I::from(Routes::new(grid, vec![(start, goal)])?)))
        },
        remark: |_| None,
        left_out: |input| &routes(input.typed::<I>()).listing.left_out,
        left_out_note: |input| {
            let routes = routes(input.typed::<I>());
            routes.listing.left_out_note(routes.pairs().len())
        },
        stated_answer: |_| None,
    }
}

fn routes(input: &impl Pairs) -> &Routes {
    input.borrow()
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
