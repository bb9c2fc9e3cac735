//! How long a program may take before it is held to hang.
//!
//! A fixed time-out is either too short for Python on the largest map, or too long to wait for. So
//! it follows the oracle's work on the input, and the program's own speed so far.

use std::time::Duration;

/// On an input with no work in it.
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(5);
/// No run gets longer, unless it is asked for.
pub const LONGEST_TIMEOUT: Duration = Duration::from_secs(120);
/// How many times slower than the oracle a right solution may be. Plain Python takes some hundreds.
const SLOWEST_LANGUAGE: u32 = 2000;
/// A run says what another will take if it had at least this share of its work.
const TELLING_SHARE: f64 = 0.05;
/// With such a run, the time-out is this many times the prediction.
const MARGIN: f64 = 5.0;
/// The oracle's work predicts a program's only roughly, so a prediction allows at least this.
const LEAST_PREDICTED: Duration = Duration::from_secs(12);
/// Without a prediction: this long, and the oracle's work so many times over.
const UNPREDICTED: (Duration, u32) = (Duration::from_secs(20), 200);

/// The runs of a program that came to an answer.
#[derive(Debug, Default)]
pub struct Pace {
    most_work: Duration,
    longest: Duration,
}

impl Pace {
    /// Takes in a run that took `time`, where the oracle is estimated to take `work`.
    pub(super) fn add(&mut self, work: Duration, time: Duration) {
        (self.most_work, self.longest) = (self.most_work.max(work), self.longest.max(time));
    }

    pub(super) fn timeout(&self, work: Duration) -> Duration {
        let any_language = SHORTEST_TIMEOUT + work * SLOWEST_LANGUAGE;
        let share = self.most_work.div_duration_f64(work);
        let this_program = match share >= TELLING_SHARE {
            true => self.longest.mul_f64(MARGIN / share.min(1.0)).max(LEAST_PREDICTED),
            false => UNPREDICTED.0 + work * UNPREDICTED.1,
        };
        any_language.min(this_program).min(LONGEST_TIMEOUT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_out_follows_the_work_and_the_programs_own_speed() {
        let seconds = |seen: (u64, u64), work| {
            let mut pace = Pace::default();
            pace.add(Duration::from_millis(seen.0), Duration::from_millis(seen.1));
            pace.timeout(Duration::from_millis(work)).as_secs()
        };
        assert_eq!([0, 20, 9000].map(|work| seconds((0, 0), work)), [5, 24, 120]);
        assert_eq!([(20, 10), (20, 2000)].map(|seen| seconds(seen, 80)), [12, 40]);
    }
}
