//! The distances on one block, written while a flood passes.
//!
//! They are counted in Gray code, as in [`Numbers::search`]: each step flips one digit of the cells
//! that are still unseen. A cell's colour gives the lowest digit, so only pairs of steps count. A
//! visit is four of those, which flip
//!
//! ```text
//! digit 1, digit 2, digit 1, and one higher digit.
//! ```
//!
//! The count starts at the block's first visit, so it needs few digits however far the source is.

use gridbench_grid::bits::ones;
use gridbench_grid::simd::Simd;
use gridbench_search::numbers::Numbers;

use gridbench_search::flood::layout::{self, Both, OneColour, in_every_band};
use gridbench_search::flood::{Balls, LEAP};

/// The digits for a frontier that crosses a block from corner to corner.
const LEAST_PLACES: usize = 7;

/// What one search found on one block.
pub(super) struct Chart<S: Simd> {
    /// The core cells that were reached.
    pub(super) seen: Both<S>,
    /// The level after the last visit, which no distance is over. It is 0 before the first.
    pub(super) end: u32,
    /// Their distances, once [finished](Self::finish). The base is the level of the first visit.
    pub(super) distances: Numbers<S, 8>,
}

impl<S: Simd> Chart<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { seen: Both::empty(simd), end: 0, distances: Numbers::zero(simd) }
    }

    /// Whether a visit at `level` needs [`prepare`](Self::prepare) first.
    #[inline(always)]
    pub(super) fn is_unprepared(&self, level: u32) -> bool {
        self.end != level
            || self.end == 0
            || (level + LEAP - self.distances.base) >> self.distances.digits.len() != 0
    }

    /// Does what is rare, so that [`record`](Self::record) has no branch.
    #[inline(always)]
    pub(super) fn prepare(&mut self, simd: S, level: u32) {
        if self.end == 0 {
            self.distances.fill(level);
            self.end = level;
        }
        let (counted, count) = (self.end - self.distances.base, level - self.distances.base);
        self.distances.widen(LEAST_PLACES.max((count + LEAP).ilog2() as usize + 1));
        // If the frontier was away, catch up on the flips of the levels between.
        let unseen = in_every_band(simd, u64::MAX) - self.seen;
        for place in ones((counted ^ counted >> 1 ^ count ^ count >> 1).into()) {
            let digit = &mut self.distances.digits[place as usize];
            *digit = *digit ^ unseen;
        }
    }

    /// Counts the levels of a visit. `balls[i]` has the cells of one colour within `level + i`.
    #[inline(always)]
    pub(super) fn record(&mut self, simd: S, level: u32, balls: &Balls<S>) {
        self.end = level + LEAP;
        let high = (self.end - self.distances.base).trailing_zeros() as usize;
        let (all, digits) = (in_every_band(simd, u64::MAX), &mut self.distances.digits[..]);
        assert!(high.max(2) < digits.len());
        digits[1] = digits[1] ^ Both::zip(balls[0], balls[1]) ^ Both::zip(balls[4], balls[5]);
        digits[2] = digits[2] ^ all ^ Both::zip(balls[2], balls[3]);
        digits[high] = digits[high] ^ all ^ Both::zip(balls[6], balls[7]);
        self.seen = Both::zip(balls[8], balls[7]);
    }

    /// Turns the count into binary, and drops the halo.
    #[inline(always)]
    pub(super) fn finish(&mut self, simd: S) {
        if self.end == 0 {
            self.seen = Both::empty(simd);
            return;
        }
        self.seen = self.seen & layout::core(simd);
        let (digits, mut binary) = (&mut self.distances.digits[..], Both::empty(simd));
        for digit in digits[1..].iter_mut().rev() {
            binary = binary ^ *digit;
            *digit = binary;
        }
        digits[0] = Both::zip(OneColour::empty(simd), in_every_band(simd, u64::MAX));
    }
}
