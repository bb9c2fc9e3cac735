//! How long the tools wait for a variant, and which one they believe.
//!
//! A variant whose estimate is over a tool's patience is skipped, and counted as skipped. A
//! problem's default variant never is.
//!
//! An estimate is the variant's declared cost. Without one, the variant is timed on maps of doubling
//! side, and that growth is carried on.
//!
//! A run that takes much longer than its estimate is given up at its [`limit`]. Treasure's `bounded`
//! watches a deadline and stops. Any other run is left behind on its thread, which takes a core until
//! the command ends.

use std::time::Duration;

use gridbench_core::SimdLevel;

use crate::{AnyAnswer, AnyInput, AnyVariant, Attempt};

/// For one of thousands of inputs, and under callgrind, which is tens of times slower.
pub const QUICK: Duration = Duration::from_millis(10);
/// For one of the ten or more samples of a benchmark.
pub const SAMPLE: Duration = Duration::from_millis(250);
/// For an input that a user gave or asked for.
pub const LONG: Duration = Duration::from_secs(2);

/// When a run with this `estimate` is given up. That leaves the time to tell a [hang](crate::hang).
pub fn limit(estimate: Duration) -> Duration {
    estimate.saturating_mul(2).clamp(10 * LONG, 30 * LONG)
}

/// The variant whose answer is taken for right, when `on_trial` is judged.
///
/// It is the first exact one whose `cost` is within `patience`, so the oracle where that is quick.
/// Failing that it is the quickest, unless even that would take half a minute. Only the oracle
/// vouches for itself, and a variant that an outside crate has added is never believed.
///
/// `cost` gives `None` for a variant that does not take the input.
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
            Some(cost) if cost < quickest.map_or(15 * LONG, |(least, _)| least) => {
                quickest = Some((cost, variant));
            }
            _ => {}
        }
    }
    quickest.map(|(_, variant)| variant)
}

/// What [`AnyInput::expected`] gives.
pub type Expected = Result<(&'static AnyVariant, AnyAnswer), Option<&'static AnyVariant>>;

impl AnyInput {
    /// The [`reference()`] for this input alone, and its answer. Failing that, the reference that
    /// panicked, or none if none ends in time.
    pub fn expected(&self, on_trial: Option<&str>, patience: Duration) -> Expected {
        self.expected_among(on_trial, patience, |_| true)
    }

    /// As [`expected`](Self::expected), from the variants that `may_judge`.
    pub fn expected_among(
        &self,
        on_trial: Option<&str>,
        patience: Duration,
        may_judge: impl Fn(&'static AnyVariant) -> bool,
    ) -> Expected {
        let mut overran = Vec::new();
        loop {
            let cost = |it: &'static AnyVariant| {
                let is_left = may_judge(it) && !overran.contains(&it.name);
                (is_left && it.applies_to(self)).then(|| it.estimate(self))
            };
            let reference =
                reference(&self.problem.variants, on_trial, patience, cost).ok_or(None)?;
            match reference.attempt(self, SimdLevel::best()) {
                Attempt::Answered(answer, _) => return Ok((reference, answer)),
                Attempt::Overran(_) => overran.push(reference.name),
                Attempt::NotApplicable | Attempt::Panicked(_) => return Err(Some(reference)),
            }
        }
    }
}
