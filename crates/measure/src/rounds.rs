//! Timing in interleaved rounds, so that a noisy moment lands on every benchmark alike.

use std::time::Duration;

use crate::{Comparison, Error, WrongAnswer};

const ROUNDS: u32 = 11;
/// A batch this long is not slowed much by cold caches, so the first one counts too.
const LONG_BATCH: Duration = Duration::from_millis(100);

impl Comparison {
    /// Times the selected in turns, for about `budget` each or `least` samples if that is longer.
    /// Whoever is at [`fault`](Self::fault), before or after, gets no time and is in the result.
    pub fn time_in_rounds(
        &mut self,
        budget: Duration,
        least: u32,
    ) -> Result<Vec<WrongAnswer>, Error> {
        for &at in &self.selected {
            self.benchmarks[at].first_batch()?;
        }
        let (mut faults, mut turns) = (Vec::new(), Vec::new());
        for at in self.selected.clone() {
            match self.fault(at)? {
                Some(fault) => faults.push(fault),
                None => turns.push(self.plan_turns(at, budget, least)?),
            }
        }
        for round in 0..ROUNDS {
            // Few samples are spread over the rounds, and each round has a new starter.
            for turn in turns.iter().filter(|it| round * it.samples % ROUNDS < it.samples) {
                let benchmark = &mut self.benchmarks[turn.at];
                let sample = benchmark.sample(turn.calls)?;
                benchmark.samples.push(sample);
            }
            let shift = turns.len().min(1);
            turns.rotate_left(shift);
        }
        for Turns { at, .. } in turns {
            if let Some(fault) = self.fault(at)? {
                self.benchmarks[at].samples.clear();
                faults.push(fault);
            }
        }
        Ok(faults)
    }

    fn plan_turns(&mut self, at: usize, budget: Duration, least: u32) -> Result<Turns, Error> {
        let benchmark = &mut self.benchmarks[at];
        let (calls, length) = benchmark.calibrate()?;
        let mut samples = (budget.div_duration_f64(length) as u32).clamp(least, ROUNDS);
        if length > LONG_BATCH {
            let first = benchmark.first_batch()?;
            benchmark.samples.push(first);
            samples -= 1;
        }
        Ok(Turns { at, calls, samples })
    }
}

/// A benchmark's share of the rounds.
struct Turns {
    at: usize,
    calls: u64,
    samples: u32,
}
