//! What the benches' programs share: the cases of every problem in the list.
//!
//! **Internal.** `docs/benchmarking.md` says how to run the benches.

use anyhow::{Context, Result};
use gridbench_definition::AnyProblem;
use gridbench_definition::cases::Case;
use gridbench_measure::Comparison;

/// Every case, by problem and then by size.
pub fn cases() -> impl Iterator<Item = Case> {
    gridbench_problems::all().iter().flat_map(AnyProblem::cases)
}

/// The case called `name`.
pub fn find_case(name: &str) -> Result<Case> {
    cases().find(|case| case.name() == name).with_context(|| format!("no case is {name:?}"))
}

/// The place of the benchmark that has `label`.
pub fn find_benchmark(comparison: &Comparison, label: &str) -> Result<usize> {
    comparison.find(label).with_context(|| format!("no benchmark is {label:?}"))
}
