//! Compares the time of one benchmark on two sides.
//!
//! The sides take samples in turns, on the same inputs, and each goes first in every other pair. So a
//! slow moment of the machine lands on both alike. The result is the median ratio within a pair, with
//! an interval that assumes nothing about the shape of the noise. The clock is *clear* where that
//! whole interval lies past the threshold.

use std::time::{Duration, Instant};

use gridbench_measure::statistics::{Interval, quantile};
use gridbench_measure::tool::Dialogue;

use crate::diff::{Time, Trend};
use crate::probe::Probe;
use crate::{Error, SAMPLE_MARK, Settings};

/// A set of samples ends as soon as it is clear, or can no longer become so within this many pairs.
/// Most end at 8 pairs, which are the fewest that give an interval.
const USUAL_PAIRS: usize = 21;
/// A noisy set whose median suggests a change may go on to this many pairs...
const MOST_PAIRS: usize = 60;
/// ...for as long as it has taken less time than this.
const SHORT_SET: Duration = Duration::from_millis(300);
/// The faster side gets this many nanoseconds of different inputs, so that the branch predictor
/// cannot learn them...
const FRESH_WORK_NS: f64 = 1e6;
/// ...unless they would take the slower side longer than this.
const LONGEST_SAMPLE_NS: f64 = 20e6;

/// What is timed.
pub(super) struct Subject<'a> {
    /// Its name on each side.
    pub(super) ids: [&'a str; 2],
    /// The fewest inputs that make a fair sample.
    pub(super) batch: usize,
    /// How many inputs, from the first, have had their answers checked.
    pub(super) answered: usize,
}

/// A running process of each side.
pub(super) struct Clock {
    sides: [Dialogue; 2],
    /// Whether both know the request `samples`. Both must use the same, or one would be favoured.
    is_current: bool,
    /// As a share of the base's time.
    threshold: f64,
}

impl Clock {
    pub(super) fn start(
        probes: [&Probe; 2],
        is_current: bool,
        settings: &Settings,
        threshold_percent: f64,
    ) -> Result<Self, Error> {
        let request = if is_current { "samples" } else { "time" };
        let [base, head] =
            probes.map(|probe| Dialogue::start(&mut probe.command(&[request], settings)));
        Ok(Self { sides: [base?, head?], is_current, threshold: threshold_percent / 100.0 })
    }

    /// Takes one set of samples.
    pub(super) fn compare(&mut self, subject: &Subject<'_>) -> Result<Time, Error> {
        let Subject { ids, batch, answered } = *subject;
        let mut inputs = batch;
        if answered > batch {
            let [a, b] = [self.sample(0, ids[0], batch)?, self.sample(1, ids[1], batch)?];
            let wanted = (FRESH_WORK_NS / a.min(b)).ceil().min(LONGEST_SAMPLE_NS / a.max(b));
            inputs = (wanted as usize).clamp(batch, answered).next_multiple_of(batch);
        }
        sample_in_turns(self.threshold, SHORT_SET, |side| self.sample(side, ids[side], inputs))
    }

    /// Nanoseconds per input, on the first so many `inputs` of the pool.
    fn sample(&mut self, side: usize, id: &str, inputs: usize) -> Result<f64, Error> {
        let (case, label) = id.rsplit_once('/').unwrap_or_default();
        Ok(match self.is_current {
            true => self.sides[side].ask_marked(&format!("{case} {label} {inputs}"), SAMPLE_MARK),
            false => self.sides[side].ask(&format!("{case} {label}")),
        }?)
    }
}

fn sample_in_turns(
    threshold: f64,
    spare_time: Duration,
    mut sample: impl FnMut(usize) -> Result<f64, Error>,
) -> Result<Time, Error> {
    let (slower, faster) = (1.0 + threshold, 1.0 - threshold);
    let most_outside = Interval::values_outside(USUAL_PAIRS).expect("there are enough");
    let (start, mut base_times, mut ratios) = (Instant::now(), Vec::new(), Vec::new());
    loop {
        let (mut pair, first) = ([0.0; 2], ratios.len() % 2);
        for side in [first, 1 - first] {
            pair[side] = sample(side)?;
        }
        base_times.push(pair[0]);
        ratios.push(pair[1] / pair[0]);
        let Some(ratio) = Interval::of_median(&ratios) else { continue };
        let trend = match ratio {
            Interval { low, .. } if low > slower => Trend::Rose,
            Interval { high, .. } if high < faster => Trend::Fell,
            _ => Trend::Flat,
        };
        let can_become_clear = ratios.iter().filter(|&&it| it <= slower).count() <= most_outside
            || ratios.iter().filter(|&&it| it >= faster).count() <= most_outside;
        let suggests_a_change = (ratio.median - 1.0).abs() > threshold / 2.0
            && (ratio.high > slower || ratio.low < faster);
        let goes_on = can_become_clear && ratios.len() < USUAL_PAIRS
            || suggests_a_change && ratios.len() < MOST_PAIRS && start.elapsed() < spare_time;
        if trend != Trend::Flat || !goes_on {
            let base_ns = quantile(&base_times, 0.5).expect("there are samples");
            return Ok(Time { base_ns, ratio, trend });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The trend and the number of pairs, where the head takes `ratio` of each pair's number as long.
    fn outcome(ratio: impl Fn(usize) -> f64) -> (Trend, usize) {
        let mut samples = 0;
        let time = sample_in_turns(0.15, Duration::MAX, |side| {
            let pair = samples / 2;
            samples += 1;
            let drift = (pair + 1) as f64;
            Ok(drift * if side == 1 { ratio(pair) } else { 1.0 })
        });
        (time.unwrap().trend, samples / 2)
    }

    #[test]
    fn a_plain_result_takes_eight_pairs() {
        assert_eq!(outcome(|_| 1.5), (Trend::Rose, 8));
        assert_eq!(outcome(|_| 0.8), (Trend::Fell, 8));
        assert_eq!(outcome(|_| 1.14), (Trend::Flat, 8));
    }

    #[test]
    fn a_few_spikes_neither_hide_a_slowdown_nor_make_one() {
        assert_eq!(outcome(|pair| if pair < 4 { 0.3 } else { 1.5 }), (Trend::Rose, 21));
        assert_eq!(outcome(|pair| if pair < 7 { 9.0 } else { 1.0 }), (Trend::Flat, 15));
        assert_eq!(outcome(|pair| if pair % 4 == 0 { 1.0 } else { 1.5 }).0, Trend::Rose);
    }
}
