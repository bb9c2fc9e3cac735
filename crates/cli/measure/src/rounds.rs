//! Timing in interleaved rounds, so that a noisy moment lands on every benchmark alike.

use std::time::Duration;

use gridbench_definition::cases::Case;
use gridbench_definition::patience;

use crate::{Benchmark, CaseResults, Comparison, Error, Fault, Selection};

const ROUNDS: u32 = 11;
/// Where samples lose the CPU, the rounds are gone through up to this many times.
const MOST_PASSES: u32 = 4;
/// A recorded time rests on this many samples, or on fewer that take [`STEADY_TIME`] together.
pub const LEAST_SAMPLES: u32 = 3;
/// The machine's stalls last for milliseconds, so they are a small part of this much time.
pub const STEADY_TIME: Duration = Duration::from_millis(500);
/// A batch this long is not slowed much by cold caches, so the first one counts too.
const LONG_BATCH: Duration = Duration::from_millis(100);

impl Comparison {
    /// Times the `selection` on `case` for about `budget` each, and measures the variants' heap, as
    /// a record holds them. A case on which any benchmark is at fault has no results.
    pub fn measure(
        &mut self,
        case: &Case,
        budget: Duration,
        selection: impl Fn(&Benchmark) -> Selection,
    ) -> Result<Result<CaseResults, Fault>, Error> {
        self.select(self.runner_up_estimate().clamp(patience::SAMPLE, patience::LONG), selection)?;
        let faults = self.time_in_rounds(budget, LEAST_SAMPLES);
        let faults = faults.map_err(|cause| Error::failed(case.name(), cause))?;
        if let Some(fault) = faults.into_iter().next() {
            return Ok(Err(fault));
        }
        let default = self.default_variant();
        for &at in &self.selected {
            let benchmark = &mut self.benchmarks[at];
            // The heap takes one more run, which is not worth its time for a slow variant.
            let is_quick =
                benchmark.first_batch()? * case.batch as f64 <= LONG_BATCH.as_nanos() as f64;
            if benchmark.variant.is_some() && (is_quick || benchmark.label() == default) {
                benchmark.measure_heap()?;
            }
        }
        Ok(Ok(self.results(case)))
    }

    /// Times the selected in turns, for about `budget` each. A slow one takes `least` samples all the
    /// same, unless fewer fill [`STEADY_TIME`]. If `least` is 0, its first run may be its only one.
    /// Whoever is at [`fault`](Self::fault), before or after, gets no time and is in the result.
    pub fn time_in_rounds(&mut self, budget: Duration, least: u32) -> Result<Vec<Fault>, Error> {
        for at in self.selected.clone() {
            self.unless_broken(at, Benchmark::first_batch)?;
        }
        let (mut turns, drops_disturbed) = (Vec::new(), self.drops_disturbed_samples);
        for at in self.selected.clone() {
            if self.fault(at)?.is_none() {
                let plan = |it: &mut _| Turns::plan(at, it, budget, least, drops_disturbed);
                turns.extend(self.unless_broken(at, plan)?);
            }
        }
        for round in 0..MOST_PASSES * ROUNDS {
            // Few samples are spread over the rounds, and each round has a new starter.
            for turn in turns.iter().filter(|it| round * it.samples % ROUNDS < it.samples) {
                if round >= ROUNDS && self.benchmarks[turn.at].samples.len() >= turn.enough {
                    continue;
                }
                self.unless_broken(turn.at, |benchmark| match drops_disturbed {
                    true => benchmark.add_sample_unless_disturbed(turn.calls),
                    false => benchmark.sample(turn.calls).map(|time| benchmark.samples.push(time)),
                })?;
            }
            let shift = turns.len().min(1);
            turns.rotate_left(shift);
        }
        for Turns { at, enough, .. } in turns {
            if self.benchmarks[at].samples.len() >= enough {
                self.benchmarks[at].disturbed_samples.clear();
            }
        }
        let mut faults = Vec::new();
        for at in self.selected.clone() {
            if let Some(fault) = self.fault(at)? {
                self.benchmarks[at].samples.clear();
                self.benchmarks[at].disturbed_samples.clear();
                faults.push(fault);
            }
        }
        Ok(faults)
    }
}

/// A benchmark's share of the rounds.
struct Turns {
    at: usize,
    calls: u64,
    samples: u32,
    /// The fewest that make a time.
    enough: usize,
}

impl Turns {
    fn plan(
        at: usize,
        benchmark: &mut Benchmark,
        budget: Duration,
        least: u32,
        drops_disturbed: bool,
    ) -> Result<Self, Error> {
        let (calls, length) = benchmark.calibrate()?;
        // The report sees only the scaled time, and must take that for steady too.
        let published = length.mul_f64(benchmark.scale.min(1.0));
        let least = least.min(STEADY_TIME.div_duration_f64(published).ceil() as u32);
        let mut samples = (budget.div_duration_f64(length) as u32).clamp(least, ROUNDS);
        let enough = samples.min(LEAST_SAMPLES) as usize;
        // Nobody saw whether the first batch had the CPU.
        if length > LONG_BATCH && (!drops_disturbed || samples == 0) {
            let first = benchmark.first_batch()?;
            benchmark.samples.push(first);
            samples = samples.saturating_sub(1);
        }
        Ok(Self { at, calls, samples, enough })
    }
}
