//! The tests of this crate, in one binary so that it is linked once.

mod cross_check;
mod defaults;
mod pack;
mod program;
mod search;

use gridbench_definition::{AnyProblem, AnyVariant, Input};
use gridbench_problems::Variant;

/// The listed problem of `P`, with `variant` between its oracle and its default.
fn with_planted<P: Input>(variant: Variant<P>) -> &'static AnyProblem {
    let variant = AnyVariant::of(Box::leak(Box::new(variant)));
    let listed = gridbench_problems::definitions().into_iter().find(|it| it.takes(&variant));
    let problem = Box::leak(Box::new(listed.unwrap()));
    problem.variants.drain(1..problem.variants.len() - 1);
    problem.add_variant(variant);
    problem
}
