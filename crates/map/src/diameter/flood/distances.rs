//! The distances on one block, written while a flood passes.
//!
//! They are counted in Gray code, as in [`Numbers::search`]: each step flips one digit of all the
//! cells that are still unseen. A cell's colour on a chessboard tells its lowest digit, so only
//! every second step has to flip anything. A visit has four such steps, which flip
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

/// A block starts with this many digits, enough for a frontier that crosses it from corner to
/// corner.
const LEAST_PLACES: usize = 7;

/// What one search found on one block.
pub(super) struct BlockDistances<S: Simd> {
    /// The core cells that were reached.
    pub(super) seen: Both<S>,
    /// The level at which the last visit ended, and so a limit on the distances. 0 before any
    /// visit.
    pub(super) end: u32,
    /// The distances, in Gray code until [finished](Self::finish). Their base is the level of the
    /// first visit.
    pub(super) numbers: Numbers<S, 8>,
}

impl<S: Simd> BlockDistances<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { seen: Both::empty(simd), end: 0, numbers: Numbers::zero(simd) }
    }

    /// Returns whether a visit at `level` needs [`prepare`](Self::prepare) first.
    #[inline(always)]
    pub(super) fn is_unprepared(&self, level: u32) -> bool {
        self.end != level
            || self.end == 0
            || (level + LEAP - self.numbers.base) >> self.numbers.digits.len() != 0
    }

    /// Handles a first visit, a visit after a gap, and a count that needs another digit. Those are
    /// rare, and keeping them here leaves [`record`](Self::record) without a branch.
    #[inline(always)]
    pub(super) fn prepare(&mut self, simd: S, level: u32) {
        if self.end == 0 {
            self.numbers.fill(level);
            self.end = level;
        }
        let (counted, count) = (self.end - self.numbers.base, level - self.numbers.base);
        self.numbers.widen(LEAST_PLACES.max((count + LEAP).ilog2() as usize + 1));
        // If leaps have passed without a visit, flip the digits in which the two Gray codes differ.
        let unseen = in_every_band(simd, u64::MAX) - self.seen;
        for place in ones((counted ^ counted >> 1 ^ count ^ count >> 1).into()) {
            let digit = &mut self.numbers.digits[place as usize];
            *digit = *digit ^ unseen;
        }
    }

    /// Counts the levels of a visit. `balls[i]` has the cells of one colour within `level + i`.
    #[inline(always)]
    pub(super) fn record(&mut self, simd: S, level: u32, balls: &Balls<S>) {
        self.end = level + LEAP;
        let high = (self.end - self.numbers.base).trailing_zeros() as usize;
        let (all, digits) = (in_every_band(simd, u64::MAX), &mut self.numbers.digits[..]);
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
        let (digits, mut binary) = (&mut self.numbers.digits[..], Both::empty(simd));
        for digit in digits[1..].iter_mut().rev() {
            binary = binary ^ *digit;
            *digit = binary;
        }
        digits[0] = Both::zip(OneColour::empty(simd), in_every_band(simd, u64::MAX));
    }
}
