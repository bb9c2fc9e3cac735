//! Problems with variants that are planted for a test.

use gridbench_definition::{AnyProblem, AnyVariant, Input};
use gridbench_problems::Variant;

/// The listed problem of `P`, with `variant` between its oracle and its default.
pub fn with_planted<P: Input>(variant: Variant<P>) -> &'static AnyProblem {
    let variant = AnyVariant::of(Box::leak(Box::new(variant)));
    let listed = gridbench_problems::definitions().into_iter().find(|it| it.takes(&variant));
    let problem = Box::leak(Box::new(listed.unwrap()));
    problem.variants.drain(1..problem.variants.len() - 1);
    problem.add_variant(variant);
    problem
}
