//! What the searches cost, so that a caller can choose between them, and stop one that is losing.
//!
//! A *cost* is in rough nanoseconds. It is counted from the work done and never read off a clock,
//! so every run on the same input makes the same choices. Only the ratios matter, and a wrong one
//! costs time, never an answer.

use std::ops::Deref;

use crate::blocks::Blocks;
use crate::search::flood::FloodOver;
use crate::simd::{Backend, Simd, SimdLevel};

/// A cell of a queue search.
pub const CELL_COST: u64 = 2;
/// A row of a dive.
pub const ROW_COST: u64 = 9;

/// A visit of a flood.
#[inline]
pub fn visit_cost(level: SimdLevel) -> u64 {
    match level.backend() {
        Backend::Portable(_) => 300,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => 120,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(_) => 80,
    }
}

/// A search stopped before its end, because it had cost too much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverBudget;

/// Measures the cells that a flood gains at a visit. In a lone corridor they are too few to pay.
pub struct Pace {
    next_look: u64,
    visits: u64,
    /// The cells covered at the last look.
    pub covered: u64,
}

impl Pace {
    /// A measure that first looks after so many visits.
    #[inline(always)]
    pub fn new(first_look: u64) -> Self {
        Self { next_look: first_look.max(1), visits: 0, covered: 0 }
    }

    /// The cells a visit since the last look, if it is time for another. A look is a pass over the
    /// touched blocks, so the visits double between two.
    #[inline(always)]
    pub fn look<S: Simd, B>(&mut self, flood: &FloodOver<S, B>) -> Option<u64>
    where
        B: Clone + Deref<Target = Blocks<S>>,
    {
        if flood.visits() < self.next_look {
            return None;
        }
        let (visits, covered) = (flood.visits(), flood.covered());
        let pace = covered.saturating_sub(self.covered) / (visits - self.visits);
        *self = Self { next_look: 2 * visits, visits, covered };
        Some(pace)
    }
}
