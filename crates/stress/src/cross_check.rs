//! Runs every variant on an input and compares the answers.

mod bucket;
mod suite;
mod taxi;
mod treasure;

use std::time::Duration;

use gridbench_problems::{Answer, Problem, SimdLevel, Variant};
use rayon::prelude::*;
pub use suite::{Batch, Case, Suite};

/// What to check, and how long a variant may take.
pub struct Checker<'a, P> {
    /// The variants, most trusted first.
    pub variants: &'a [Variant<P>],
    /// Vectorized variants run at each of these, and the others at the first.
    pub levels: Vec<SimdLevel>,
    /// A variant that expects to take longer on an input is skipped, unless it is one of the two
    /// quickest exact ones: a check needs something to compare.
    pub patience: Duration,
}

/// An answer that differs from the reference.
#[derive(Clone, Debug)]
pub struct Miss<P> {
    /// Where the input came from.
    pub origin: String,
    /// The input.
    pub input: P,
    /// The SIMD level of the run.
    pub level: SimdLevel,
    /// What the variant answered.
    pub answer: Answer,
    /// What it should have answered.
    pub expected: Answer,
    /// The variant that says so, or `None` for the case's known answer.
    pub reference: Option<&'static str>,
}

/// One variant's record over some inputs.
#[derive(Clone, Debug)]
pub struct Tally<P> {
    /// The variant's name.
    pub variant: &'static str,
    /// Whether a miss fails the check.
    pub is_exact: bool,
    /// Inputs on which it gave the reference's answer.
    pub agreed: u64,
    /// Inputs on which it did not.
    pub missed: u64,
    /// Inputs that it does not take.
    pub not_applicable: u64,
    /// Inputs on which it would have taken too long.
    pub too_slow: u64,
    /// The earliest miss.
    pub first_miss: Option<Box<Miss<P>>>,
}

/// A tally for each variant, in the order of the table.
#[derive(Clone, Debug)]
pub struct Report<P>(pub Vec<Tally<P>>);

impl<P> Report<P> {
    /// Whether every exact variant was right.
    pub fn passed(&self) -> bool {
        self.0.iter().all(|tally| !tally.is_exact || tally.missed == 0)
    }

    /// This report and a later one as one.
    pub fn merge(mut self, later: Self) -> Self {
        for (tally, later) in self.0.iter_mut().zip(later.0) {
            tally.agreed += later.agreed;
            tally.missed += later.missed;
            tally.not_applicable += later.not_applicable;
            tally.too_slow += later.too_slow;
            tally.first_miss = tally.first_miss.take().or(later.first_miss);
        }
        self
    }
}

impl<P: Problem> Default for Checker<'static, P> {
    fn default() -> Self {
        Self {
            variants: P::VARIANTS,
            levels: SimdLevel::available().collect(),
            patience: Duration::from_millis(10),
        }
    }
}

impl<P: Problem> Checker<'_, P> {
    /// A report on no inputs.
    pub fn empty_report(&self) -> Report<P> {
        let tally = |variant: &Variant<P>| Tally {
            variant: variant.name(),
            is_exact: variant.is_exact(),
            agreed: 0,
            missed: 0,
            not_applicable: 0,
            too_slow: 0,
            first_miss: None,
        };
        Report(self.variants.iter().map(tally).collect())
    }

    /// Checks a batch on all threads, and calls `tick` after each of its slots.
    pub fn check_batch(&self, batch: &Batch<P>, tick: impl Fn() + Sync) -> Report<P> {
        (0..batch.slots)
            .into_par_iter()
            .fold(
                || self.empty_report(),
                |mut report, slot| {
                    if let Some(case) = (batch.case)(slot) {
                        self.check(&case, &mut report);
                    }
                    tick();
                    report
                },
            )
            .reduce(|| self.empty_report(), Report::merge)
    }

    /// Adds one case to `report`. The reference is its known answer, or else the first exact
    /// variant's.
    pub fn check(&self, case: &Case<P>, report: &mut Report<P>) {
        let input = &case.input;
        let patience = self.patience_for(input);
        let mut reference = case.answer.map(|answer| (answer, None));
        let exact_first = [true, false].into_iter().flat_map(|is_exact| {
            self.variants.iter().enumerate().filter(move |(_, it)| it.is_exact() == is_exact)
        });
        for (index, variant) in exact_first {
            let tally = &mut report.0[index];
            if !variant.applies_to(input) {
                tally.not_applicable += 1;
                continue;
            } else if variant.estimated_time(input) > patience {
                tally.too_slow += 1;
                continue;
            }
            let levels = if variant.is_vectorized() { &self.levels } else { &self.levels[..1] };
            let miss = levels.iter().find_map(|&level| {
                let answer = variant.solve_with(input, level)?;
                let (expected, reference) =
                    *reference.get_or_insert((answer, Some(variant.name())));
                (answer != expected).then(|| {
                    let (origin, input) = (case.origin.clone(), input.clone());
                    Box::new(Miss { origin, input, level, answer, expected, reference })
                })
            });
            *if miss.is_some() { &mut tally.missed } else { &mut tally.agreed } += 1;
            tally.first_miss = tally.first_miss.take().or(miss);
        }
    }

    fn patience_for(&self, input: &P) -> Duration {
        let exact = self.variants.iter().filter(|it| it.is_exact() && it.applies_to(input));
        let mut times: Vec<_> = exact.map(|variant| variant.estimated_time(input)).collect();
        times.sort_unstable();
        times.into_iter().take(2).fold(self.patience, Duration::max)
    }
}
