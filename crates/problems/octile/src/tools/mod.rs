//! What the tools need to generate, check, shrink, draw and time this problem, beyond what it shares
//! with `routes`.

mod benchmarks;
mod mistakes;
mod stress;
mod suite;

use gridbench_definition::picture::Picture;
use gridbench_definition::route::Fields;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, Scenarios, ToAnswer, Written};
use gridbench_map::Octile;
use gridbench_routes::tools as shared;

use crate::{Lengths, OctileRoutes, Pos, VARIANTS, printed};

/// The problem, for the list in `gridbench-problems`.
pub fn definition() -> AnyProblem {
    shared::of_pairs("octile")
        .about("The length of each of many pairs of cells on one map, in eight directions")
        .variants(VARIANTS)
        .scenarios(Scenarios { stated_answer, ..shared::scenarios::<OctileRoutes>() })
        .suite(suite::test_sets)
        .picture(picture)
        .route(paths)
        .benchmarks(benchmarks::GROUPS, benchmarks::TARGETS)
        .finish()
}

fn stated_answer(input: &AnyInput) -> Option<AnyAnswer> {
    let routes = &input.typed::<OctileRoutes>().0;
    // Where there is no way, Moving AI writes the length 0, and some tools write infinity.
    let stated =
        routes.listing().lengths.iter().zip(routes.pairs()).map(|(&length, (start, goal))| {
            let is_no_way = length.value() == 0.0 && start != goal || length.value().is_infinite();
            if is_no_way { Written::whole(-1.0) } else { length }
        });
    Some(AnyAnswer::Decimals(stated.collect())).filter(|answer| !answer.is_empty())
}

fn picture(input: &OctileRoutes) -> Picture<'_> {
    let lengths: Lengths = input.solve().into_iter().map(printed).collect();
    shared::picture_of(&input.0, &lengths.to_answer(), "length", path_finder(input))
}

fn paths(input: &OctileRoutes) -> Fields<'_> {
    shared::paths(&input.0, move || path_finder(input))
}

fn path_finder(input: &OctileRoutes) -> impl Fn(Pos, Pos) -> Option<Vec<Pos>> + use<> {
    let map = Octile::new(input.grid().clone());
    move |start, goal| map.path(start, goal).expect("an input's cells are open")
}
