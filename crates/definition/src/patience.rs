//! How long the tools wait for a variant, and which one they believe.
//!
//! A variant whose estimate is over a tool's patience is skipped, and counted as skipped. A
//! problem's default variant never is.

use std::time::Duration;

use gridbench_core::SimdLevel;

use crate::{AnyAnswer, AnyInput, AnyVariant, Attempt};

/// For one of thousands of inputs, and under callgrind, which is tens of times slower.
pub const QUICK: Duration = Duration::from_millis(10);
/// For one of the ten or more samples of a benchmark.
pub const SAMPLE: Duration = Duration::from_millis(250);
/// For an input that a user gave or asked for.
pub const LONG: Duration = Duration::from_secs(2);

/// When a run with this `estimate` is given up.
pub fn limit(estimate: Duration) -> Duration {
    (3 * estimate).clamp(5 * LONG, 60 * LONG)
}

/// The variant whose answer is taken for right, when `on_trial` is judged.
///
/// It is the first exact one whose `cost` is within `patience`, so the oracle where that is quick.
/// Failing that it is the quickest, unless even that would pass any [`limit`]. Only the oracle
/// vouches for itself. `cost` gives `None` for a variant that does not take the input.
pub fn reference(
    variants: &'static [AnyVariant],
    on_trial: Option<&str>,
    patience: Duration,
    cost: impl Fn(&'static AnyVariant) -> Option<Duration>,
) -> Option<&'static AnyVariant> {
    let mut quickest: Option<(Duration, &AnyVariant)> = None;
    for (place, variant) in variants.iter().enumerate() {
        let is_trusted = variant.is_exact && !variant.is_added;
        if !is_trusted || place > 0 && Some(variant.name) == on_trial {
            continue;
        }
        match cost(variant) {
            Some(cost) if cost <= patience => return Some(variant),
            Some(cost) if cost < quickest.map_or(limit(cost), |(least, _)| least) => {
                quickest = Some((cost, variant));
            }
            _ => {}
        }
    }
    quickest.map(|(_, variant)| variant)
}

impl AnyInput {
    /// The [`reference()`] for this input alone.
    pub fn reference(
        &self,
        on_trial: Option<&str>,
        patience: Duration,
    ) -> Option<&'static AnyVariant> {
        let cost = |it: &'static AnyVariant| it.applies_to(self).then(|| it.estimate(self));
        reference(&self.problem.variants, on_trial, patience, cost)
    }

    /// Whether a variant that overran on it must hang: even the oracle solves it at once.
    pub fn is_trivial(&self) -> bool {
        self.problem.oracle().estimate(self) < QUICK / 10
    }

    /// The reference and its answer, unless none gives one in time.
    pub fn expected(
        &self,
        on_trial: Option<&str>,
        patience: Duration,
    ) -> Option<(&'static AnyVariant, AnyAnswer)> {
        loop {
            let reference = self.reference(on_trial, patience)?;
            match reference.attempt(self, SimdLevel::best()) {
                Attempt::Answered(answer, _) => return Some((reference, answer)),
                // It will not be chosen again.
                Attempt::Overran(_) => {}
                Attempt::NotApplicable | Attempt::Panicked(_) => return None,
            }
        }
    }
}
