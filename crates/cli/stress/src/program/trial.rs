//! Finds out in which judge's form a program reads its input.
//!
//! The program is run on a few small maps in each form. The form of the first input file, if there
//! is one, is tried first. So a file of bare rows is sent as bare rows, unless the program reads
//! only the plain form.

use gridbench_definition::AnyProblem;
use gridbench_definition::judge::Judge;
use gridbench_grid::simd::SimdLevel;

use super::{Program, RunError};
use crate::failure::Failure;
use crate::outcome::Outcome;

/// How well a program follows the samples. A wrong one gets none right in any form, but only in
/// its own does its answer change with the map.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    right: usize,
    distinct: usize,
}

impl Program {
    /// Returns the judge whose form it follows best, if the judges of `problem` differ in that. The
    /// `likely` judge is tried first, and wins a tie. With the judge comes a sample that the program
    /// failed, in a form that it does read.
    pub fn try_forms(
        &self,
        problem: &'static AnyProblem,
        likely: Option<&Judge>,
    ) -> Result<Option<(&'static Judge, Option<Failure>)>, RunError> {
        let mut judges = Vec::from_iter(problem.judges);
        judges.sort_by_key(|judge| likely.is_none_or(|likely| likely.name != judge.name));
        let samples = judges.iter().flat_map(|judge| &judge.form).flat_map(|form| form.samples);
        let samples: Vec<_> =
            samples.map(|text| problem.read(text.as_bytes()).expect("a valid sample")).collect();
        let (mut best, mut lapse) = (None, None);
        for (place, judge) in judges.into_iter().enumerate().filter(|_| !samples.is_empty()) {
            let program = Self { judge: Some(judge), time_limit: None, ..self.clone() };
            let (mut score, mut answers, mut failed) = (Score::default(), Vec::new(), None);
            for input in &samples {
                let (expected, run) =
                    (problem.solve(input, SimdLevel::best()), program.run_on(input)?);
                let outcome = run.outcome.clone();
                match Failure::of(input.clone(), expected, run) {
                    None if place == 0 && answers.is_empty() => return Ok(Some((judge, None))),
                    None => score.right += 1,
                    Some(failure) if place == 0 && answers.is_empty() => {
                        program.rule_out_setup_fault(&failure)?;
                        failed = Some(failure);
                    }
                    Some(failure) => failed = failed.or(Some(failure)),
                }
                match outcome {
                    Outcome::TimedOut | Outcome::Flooded => break,
                    Outcome::Printed(_) | Outcome::Unreadable(_) if !answers.contains(&outcome) => {
                        score.distinct += 1
                    }
                    _ => {}
                }
                answers.push(outcome);
            }
            // No sample is answered rightly by a program that misreads it.
            lapse = lapse.or(failed.clone().filter(|_| score.right > 0));
            if best.as_ref().is_none_or(|(_, _, best)| score > *best) {
                best = Some((judge, failed, score));
            }
        }
        Ok(best.map(|(judge, failed, _)| (judge, failed.or(lapse))))
    }
}
