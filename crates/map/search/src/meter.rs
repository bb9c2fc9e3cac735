//! Runs a guess on a budget.
//!
//! Which method is quickest often shows only by running one. So a solver tries the likeliest, for no
//! longer than the next would take, and a wrong guess at most doubles the time.

use gridbench_grid::tuning::{Method, Tuning};

/// Why a method left its job undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    /// It had used up its budget.
    OverBudget,
    /// It is switched off, or it found that another method suits the map better.
    Unsuited,
}

/// The budget of a method that must finish.
pub const UNLIMITED: u64 = u64::MAX;

/// Adds up what the methods of one solver have [cost](crate::cost).
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// The solver's settings.
    pub tuning: Tuning,
    /// The cost so far, in nanoseconds.
    pub spent: u64,
}

impl Meter {
    /// Nothing spent yet.
    #[inline]
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, spent: 0 }
    }

    /// Runs `method`, unless it is switched off, for at most `budget` nanoseconds.
    ///
    /// A unit of its work costs `rate` nanoseconds. `run` is told how many units it may do, and
    /// gives its result and the units that it did.
    #[inline(always)]
    pub fn attempt<T>(
        &mut self,
        method: &'static Method,
        rate: u64,
        budget: u64,
        run: impl FnOnce(u64) -> (Result<T, GaveUp>, u64),
    ) -> Result<T, GaveUp> {
        if !self.tuning.allows(method) {
            return Err(GaveUp::Unsuited);
        }
        let (result, work) = run(budget / rate);
        self.spent += work * rate;
        self.tuning.note(method, work, result.is_ok());
        result
    }
}
