//! The cost of a variant that declares none: it is timed on maps of doubling side, and the last
//! growth is carried on.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gridbench_core::{SimdLevel, Size};
use gridbench_generators::Recipe;

use crate::{AnyInput, AnyVariant, Attempt, patience};

const FIRST_SIDE: u32 = 8;
/// The last two have the longest distances, and the most cells to search. The first is little work for
/// the oracle, so a hang that comes with the size alone is soon told from a slow run.
const FAMILIES: [&str; 3] = ["noise:land=20", "serpentine", "open"];
/// The time grows with at least the first power of the cells, and is taken to be at most cubic.
const EXPONENTS: (f64, f64) = (1.0, 3.0);
/// A run this short is repeated, since one stall of the machine would be most of it.
const REPEATED_BELOW: Duration = Duration::from_millis(20);

/// The seconds at the first side, at twice that, and so on.
#[derive(Default)]
pub(crate) struct Growth(Mutex<Vec<f64>>);

impl Growth {
    pub(crate) fn estimate(&self, variant: &'static AnyVariant, input: &AnyInput) -> Duration {
        let mut times = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Each step of the ladder has four times the cells.
        let step = (input.size().cells() as f64 / f64::from(FIRST_SIDE.pow(2))).log(4.0).max(0.0);
        while times.len() < 2 || (times.len() as f64) < step {
            let expected = if times.len() < 2 { 0.0 } else { at(&times, times.len() as f64) };
            if expected > patience::SAMPLE.as_secs_f64() {
                break;
            }
            let (side, expected) = (FIRST_SIDE << times.len(), Duration::from_secs_f64(expected));
            let time = measure(variant, input, side, expected);
            let carried = times.last().map_or(1e-6, |last| 4.0 * last);
            times.push(time.map_or(carried, |it| it.as_secs_f64().max(1e-9)));
        }
        Duration::try_from_secs_f64(at(&times, step)).unwrap_or(Duration::MAX)
    }
}

/// The time at any `step`, from the two nearest that were measured.
fn at(times: &[f64], step: f64) -> f64 {
    let upper = (step.ceil() as usize).clamp(1, times.len() - 1);
    let exponent = (times[upper] / times[upper - 1]).log(4.0).clamp(EXPONENTS.0, EXPONENTS.1);
    times[upper] * 4f64.powf(exponent * (step - upper as f64))
}

/// The longest time on the families at `side`, unless none gives an input that it answers.
fn measure(
    variant: &'static AnyVariant,
    like: &AnyInput,
    side: u32,
    expected: Duration,
) -> Option<Duration> {
    let times = FAMILIES.into_iter().filter_map(|family| {
        let recipe = Recipe::default().family(family.parse().ok()?).size(Size::of(side, side));
        let input = like.problem.generate(&recipe).ok().filter(|it| !variant.has_overrun(it))?;
        let run = || match variant.attempt_apart(expected, &input, SimdLevel::best()) {
            Attempt::Answered(_, time) => Some(time),
            _ => None,
        };
        let first = run()?;
        Some(if first < REPEATED_BELOW { first.min(run()?).min(run()?) } else { first })
    });
    times.max()
}
