//! How slow a solution is on one input.

use std::time::Duration;

use gridbench_definition::{AnyInput, Attempt};

use crate::program::{Run, RunError};
use crate::tester::Solution;

/// A variant's quicker runs are repeated up to this length, so that the clock is a small part.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(100);

/// One run with its time, unless a variant does not take the input.
pub(super) fn run(solution: &Solution<'_>, input: &AnyInput) -> Result<Option<Run>, RunError> {
    let (variant, level) = match *solution {
        Solution::Program(program) => return program.run_on(input).map(Some),
        Solution::Variant(variant, level) => (variant, level),
    };
    let mut attempt = variant.attempt(input, level);
    if let Attempt::Answered(_, time) = &mut attempt
        && *time < SHORTEST_SAMPLE
    {
        let passes = SHORTEST_SAMPLE.div_duration_f64(*time).clamp(1.0, 1000.0) as u32;
        *time = variant.timed(std::slice::from_ref(input), level)(0..1, passes.into(), &mut [None])
            / passes;
    }
    Ok(Run::of(attempt))
}
