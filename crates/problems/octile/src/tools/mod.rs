//! What the tools need to generate, check, shrink, draw and time this problem, beyond what it shares
//! with `routes`.

mod benchmarks;
mod mistakes;
mod stress;
mod suite;

use gridbench_definition::picture::Picture;
use gridbench_definition::route::Fields;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, Scenarios, ToAnswer};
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
    let lengths = &input.typed::<OctileRoutes>().0.listing().lengths;
    (!lengths.is_empty()).then(|| AnyAnswer::Decimals(lengths.clone()))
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
