//! How one benchmark differs between two sides, and what that means.
//!
//! | The clock | Instructions | [`Speed`] |
//! |---|---|---|
//! | Clearly slower | Any | `Slower`, a regression |
//! | Clearly faster | Any | `Faster`, also where instructions rose |
//! | Not clear, or not asked | Rose | `MoreInstructions`, a regression |
//! | Not clear, or not asked | Fell | `FewerInstructions`, which is never called faster |

use gridbench_measure::statistics::Interval;

/// A heap may grow by this much, whatever share of it that is.
pub const HEAP_SLACK_BYTES: f64 = 4096.0;

/// The changes that are let through, in percent.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Of instructions.
    pub instructions: f64,
    /// Of the peak heap.
    pub heap: f64,
    /// Of time.
    pub time: f64,
}

/// Whether a figure moved past its threshold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    /// It did, upwards.
    Rose,
    /// It did, downwards.
    Fell,
    /// It did not, or not clearly.
    Flat,
}

/// One measure on both sides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// The base's.
    pub base: f64,
    /// The working tree's, or the newer record's.
    pub head: f64,
    /// Whether they differ by more than the threshold.
    pub trend: Trend,
}

impl Figures {
    /// Counts of instructions or of misses.
    pub(crate) fn of_counts([base, head]: [f64; 2], thresholds: Thresholds) -> Self {
        Self::new(base, head, thresholds.instructions * base / 100.0)
    }

    pub(crate) fn of_heaps([base, head]: [f64; 2], thresholds: Thresholds) -> Self {
        Self::new(base, head, HEAP_SLACK_BYTES.max(thresholds.heap * base / 100.0))
    }

    fn new(base: f64, head: f64, allowed: f64) -> Self {
        let trend = match head - base {
            rise if rise > allowed => Trend::Rose,
            rise if rise < -allowed => Trend::Fell,
            _ => Trend::Flat,
        };
        Self { base, head, trend }
    }

    /// The head's figure over the base's.
    pub fn ratio(&self) -> f64 {
        if self.head == self.base { 1.0 } else { self.head / self.base }
    }
}

/// Time, from samples that the two sides took in turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// The base's median nanoseconds per input.
    pub base_ns: f64,
    /// The head's time over the base's.
    pub ratio: Interval,
    /// `Flat` unless the clock is clear.
    pub trend: Trend,
}

/// The verdict on one benchmark's speed, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// The clock is clearly slower.
    Slower,
    /// Instructions rose, and the clock does not excuse that.
    MoreInstructions,
    /// The clock is clearly faster.
    Faster,
    /// Instructions fell, and the clock does not show a gain.
    FewerInstructions,
    /// Neither moved.
    Same,
}

/// All that is known of one benchmark on both sides. A measure is `None` where it was not taken.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// `problem/family/size/variant`.
    pub id: String,
    /// What it is compared with. That differs from `id` for a new variant and for a new default.
    pub base_id: String,
    /// Its time.
    pub time: Option<Time>,
    /// Instructions per input.
    pub instructions: Option<Figures>,
    /// Simulated branch misses per input.
    pub branch_misses: Option<Figures>,
    /// Simulated misses of the first-level data cache, per input.
    pub cache_misses: Option<Figures>,
    /// The peak heap in bytes.
    pub heap: Option<Figures>,
    /// Whether a second count was the same as the first, if one was taken.
    pub count_repeats: Option<bool>,
    /// Whether both sides were counted in the first pass, and so have left profiles.
    pub is_counted: bool,
}

impl Change {
    /// Its name on each side.
    pub(crate) fn ids(&self) -> [&str; 2] {
        [&self.base_id, &self.id]
    }

    /// The verdict on its speed.
    pub fn speed(&self) -> Speed {
        match (self.time.map_or(Trend::Flat, |time| time.trend), self.instruction_trend()) {
            (Trend::Rose, _) => Speed::Slower,
            (Trend::Fell, _) => Speed::Faster,
            (Trend::Flat, Trend::Rose) => Speed::MoreInstructions,
            (Trend::Flat, Trend::Fell) => Speed::FewerInstructions,
            (Trend::Flat, Trend::Flat) => Speed::Same,
        }
    }

    /// Whether its instructions moved past their threshold.
    pub fn instruction_trend(&self) -> Trend {
        self.instructions.map_or(Trend::Flat, |figures| figures.trend)
    }

    /// Whether its peak heap moved past its threshold.
    pub fn heap_trend(&self) -> Trend {
        self.heap.map_or(Trend::Flat, |figures| figures.trend)
    }

    /// Whether it has become worse in speed.
    pub fn has_lost_speed(&self) -> bool {
        matches!(self.speed(), Speed::Slower | Speed::MoreInstructions)
    }

    /// Whether it has become worse in speed or in memory.
    pub fn is_regression(&self) -> bool {
        self.has_lost_speed() || self.heap_trend() == Trend::Rose
    }

    /// Whether anything moved past its threshold.
    pub fn has_moved(&self) -> bool {
        self.speed() != Speed::Same || self.heap_trend() != Trend::Flat
    }

    /// How far the measure that decides its verdict moved, up or down, as a logarithm.
    pub(crate) fn magnitude(&self) -> f64 {
        let ratio = match self.speed() {
            Speed::Slower | Speed::Faster => self.time.map(|time| time.ratio.median),
            Speed::Same => self.heap.map(|heap| heap.ratio()),
            _ => self.instructions.map(|instructions| instructions.ratio()),
        };
        ratio.map_or(0.0, |ratio| ratio.ln().abs())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_clock_overrules_the_instructions() {
        let speed = |clock, instructions| {
            let ratio = Interval { low: 1.0, median: 1.0, high: 1.0 };
            let change = Change {
                time: Some(Time { base_ns: 1.0, ratio, trend: clock }),
                instructions: Some(Figures { base: 1.0, head: 1.0, trend: instructions }),
                ..Change::default()
            };
            (change.speed(), change.is_regression())
        };
        for instructions in [Trend::Rose, Trend::Fell, Trend::Flat] {
            assert_eq!(speed(Trend::Rose, instructions), (Speed::Slower, true));
            assert_eq!(speed(Trend::Fell, instructions), (Speed::Faster, false));
        }
        assert_eq!(speed(Trend::Flat, Trend::Rose), (Speed::MoreInstructions, true));
        assert_eq!(speed(Trend::Flat, Trend::Fell), (Speed::FewerInstructions, false));
        assert_eq!(speed(Trend::Flat, Trend::Flat), (Speed::Same, false));
    }
}
