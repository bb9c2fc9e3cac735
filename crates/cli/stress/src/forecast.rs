//! How long the strong inputs need, judged by the runs that there was time for.

use std::time::Duration;

use gridbench_definition::{AnyProblem, Scope};

use crate::inputs;
use crate::tester::RunCounts;

/// A run's time says how it grows only if its work is at least this part of the heaviest input's.
const TELLING_SHARE: f64 = 0.005;

/// A rough estimate.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The `--time` that would reach the last of them.
    pub whole: Duration,
    /// One run on the heaviest.
    pub slowest: Duration,
    /// Whether the runs were on inputs too light to say more than that it is no less.
    pub is_lower_bound: bool,
}

impl Forecast {
    /// A run is taken to cost a fixed start, and then in proportion to the work of the oracle.
    pub(crate) fn of(
        problem: &'static AnyProblem,
        scope: &Scope,
        counts: &RunCounts,
        spent: Duration,
        runs_at_a_time: usize,
    ) -> Self {
        let (mut works, beyond_the_judge) = inputs::strong_work(problem, scope);
        let heaviest = works.iter().copied().max().unwrap_or_default();
        works.extend((0..beyond_the_judge).map(|_| heaviest));
        let (work, time) = counts.heaviest;
        let is_telling = !work.is_zero() && work >= heaviest.mul_f64(TELLING_SHARE);
        let start = counts.quickest.min(time);
        let time_for = |other: Duration| match is_telling {
            true => start + (time - start).mul_f64(other.div_duration_f64(work)),
            false => time,
        };
        // The runs that were under way are counted again, as is the last witness.
        let done = (counts.tried as usize).min(works.len()).saturating_sub(runs_at_a_time);
        let left: Duration = works[done..].iter().map(|&work| time_for(work)).sum();
        Self {
            whole: (spent + left / runs_at_a_time as u32).max(spent * 2),
            slowest: time_for(heaviest).max(counts.peaks.slowest.map_or(time, |(time, _)| time)),
            is_lower_bound: !is_telling || beyond_the_judge > 0,
        }
    }
}
