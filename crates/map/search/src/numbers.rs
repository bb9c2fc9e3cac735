//! A number for every cell of a board, as one board for each binary digit.
//!
//! Comparing or adding the numbers of all the cells then costs a few set operations per digit,
//! however many cells there are.

use gridbench_grid::Pos;
use gridbench_grid::simd::{LANES, Simd};
use smallvec::SmallVec;

use crate::board::Board;

/// Each cell's number, as `base` plus binary digits. Nearby cells have similar distances, so a
/// shared base leaves few digits.
#[derive(Clone)]
pub struct Numbers<S: Simd, const V: usize> {
    simd: S,
    /// What is added to every cell's digits.
    pub base: u32,
    /// The cells that have each digit, from the lowest up.
    pub digits: SmallVec<[Board<S, V>; USUAL_PLACES]>,
}

/// This many digits are stored inline, without an allocation. A board seldom needs more.
pub const USUAL_PLACES: usize = 8;

impl<S: Simd, const V: usize> Numbers<S, V> {
    /// 0 for every cell.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { simd, base: 0, digits: SmallVec::new() }
    }

    /// Sets every cell to `value`.
    #[inline(always)]
    pub fn fill(&mut self, value: u32) {
        self.digits.clear();
        self.base = value;
    }

    /// Copies `other`, and allocates room for no more digits than it has.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.fill(other.base);
        self.digits.reserve_exact(other.digits.len());
        self.digits.extend_from_slice(&other.digits);
    }

    /// Returns every cell if the low bit of `bit` is set, and otherwise no cell.
    #[inline(always)]
    fn all_if(&self, bit: u32) -> Board<S, V> {
        Board::from_bands(self.simd, [0u64.wrapping_sub((bit & 1).into()); LANES])
    }

    #[inline(always)]
    fn digit(&self, place: usize) -> Board<S, V> {
        if place < self.digits.len() { self.digits[place] } else { Board::empty(self.simd) }
    }

    /// Adds leading zeros, up to `places` digits.
    #[inline(always)]
    pub fn widen(&mut self, places: usize) {
        if places > self.digits.len() {
            self.digits.reserve_exact(places - self.digits.len());
            while self.digits.len() < places {
                self.digits.push(Board::empty(self.simd));
            }
        }
    }

    /// Sets the numbers to the distances from `source` over `open`, and 0 where out of reach.
    /// Returns the cells reached and the largest distance. It gives up, with `None`, at the first
    /// level that is a power of two and over `limit`.
    ///
    /// The distances are counted in Gray code, where going from one number to the next flips just
    /// one digit: the lowest set bit of `level`. So each level flips that digit for all the cells
    /// that are still unseen, which is one operation on a board. Odd levels need no flip, because a
    /// cell's colour on a chessboard tells its last digit.
    #[inline(always)]
    pub fn search(
        &mut self,
        open: Board<S, V>,
        source: Pos,
        limit: u32,
    ) -> Option<(Board<S, V>, u32)> {
        let mut frontier = open.emptied();
        frontier.toggle(source);
        let (mut unseen, mut level) = (open - frontier, 0u32);
        self.fill(0);
        self.digits.push(Board::other_colour(self.simd, source));
        loop {
            let odd_frontier = frontier.step(unseen);
            unseen = unseen ^ odd_frontier;
            frontier = odd_frontier.step(unseen);
            if frontier.is_empty() {
                level += u32::from(!odd_frontier.is_empty());
                break;
            }
            level += 2;
            match self.digits.get_mut(level.trailing_zeros() as usize) {
                Some(digit) => *digit = *digit ^ unseen,
                None if level > limit => return None,
                None => self.digits.push(unseen),
            }
            unseen = unseen ^ frontier;
        }
        let (reached, mut binary) = (open - unseen, open.emptied());
        let digits = &mut self.digits[..];
        digits[0] = digits[0] & reached;
        for digit in digits[1..].iter_mut().rev() {
            binary = binary ^ (*digit & reached);
            *digit = binary;
        }
        Some((reached, level))
    }

    /// Returns the largest number among `cells`, and those of them that have it.
    #[inline(always)]
    pub fn largest(&self, mut cells: Board<S, V>) -> (u32, Board<S, V>) {
        let mut value = self.base;
        for (place, &digit) in self.digits.iter().enumerate().rev() {
            if !(cells & digit).is_empty() {
                (value, cells) = (value + (1 << place), cells & digit);
            }
        }
        (value, cells)
    }

    /// Returns the smallest number among `cells`, and those of them that have it.
    #[inline(always)]
    pub fn smallest(&self, mut cells: Board<S, V>) -> (u32, Board<S, V>) {
        let mut value = self.base;
        for (place, &digit) in self.digits.iter().enumerate().rev() {
            if (cells - digit).is_empty() {
                value += 1 << place;
            } else {
                cells = cells - digit;
            }
        }
        (value, cells)
    }

    /// Returns the cells whose number is over `limit`.
    #[inline(always)]
    pub fn over(&self, limit: u32) -> Board<S, V> {
        let Some(limit) = limit.checked_sub(self.base) else { return self.all_if(1) };
        let mut over = Board::empty(self.simd);
        if limit >> self.digits.len() == 0 {
            for (place, &digit) in self.digits.iter().enumerate() {
                over = exceeds(over, digit, limit >> place);
            }
        }
        over
    }

    /// Returns the cells whose numbers here and in `other` add up to over `limit`.
    #[inline(always)]
    pub fn sum_over(&self, other: &Self, limit: u32) -> Board<S, V> {
        let Some(limit) = limit.checked_sub(self.base + other.base) else { return self.all_if(1) };
        let places = self.digits.len().max(other.digits.len());
        let (mut over, mut carry) = (Board::empty(self.simd), Board::empty(self.simd));
        if limit >> places > 1 {
            return over;
        }
        for place in 0..places {
            let (a, b) = (self.digit(place), other.digit(place));
            over = exceeds(over, a ^ b ^ carry, limit >> place);
            carry = (a ^ b).select(carry, a);
        }
        exceeds(over, carry, limit >> places)
    }

    /// Raises each number to at least `base`, which becomes the base.
    #[inline(always)]
    pub fn raise_to(&mut self, base: u32) {
        let rise = base.saturating_sub(self.base);
        if rise >> self.digits.len() != 0 {
            self.fill(base);
        } else if rise != 0 {
            let (over, mut borrow) = (self.over(base), Board::empty(self.simd));
            for place in 0..self.digits.len() {
                let (digit, taken) = (self.digits[place], self.all_if(rise >> place));
                self.digits[place] = (digit ^ taken ^ borrow) & over;
                borrow = (digit ^ taken).select(taken, borrow);
            }
            self.base = base;
        }
    }

    /// Raises each number to at least the one in `other`, which has the same base.
    #[inline(always)]
    pub fn raise(&mut self, other: &Self) {
        debug_assert_eq!(self.base, other.base);
        if self.digits.is_empty() {
            self.copy_from(other);
        } else if !other.digits.is_empty() {
            self.widen(other.digits.len());
            let mut is_lower = Board::empty(self.simd);
            for (place, &own) in self.digits.iter().enumerate() {
                let new = other.digit(place);
                is_lower = (new ^ own).select(new, is_lower);
            }
            for (place, own) in self.digits.iter_mut().enumerate() {
                *own = is_lower.select(other.digit(place), *own);
            }
        }
    }
}

/// One step of `number > limit`, from the lowest digit up. `so_far` is the result for the lower
/// digits, and the low bit of `limit` is compared with `digit`.
#[inline(always)]
fn exceeds<S: Simd, const V: usize>(
    so_far: Board<S, V>,
    digit: Board<S, V>,
    limit: u32,
) -> Board<S, V> {
    if limit & 1 == 1 { so_far & digit } else { so_far | digit }
}
