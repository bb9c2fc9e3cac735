//! A number for every cell of a board, as one board for each binary digit.
//!
//! Arithmetic on all the cells at once then costs a few set operations a digit.

use crate::Pos;
use crate::board::Board;
use crate::simd::{LANES, Simd};

/// The numbers. Nearby cells have similar distances, so their high digits are stored only once.
#[derive(Clone)]
pub struct Numbers<S: Simd, const V: usize> {
    simd: S,
    digits: Vec<Board<S, V>>,
    /// The digits above `digits`, which all cells share. Its lower ones mean nothing.
    shared: u32,
}

/// The digits that a board usually needs.
const USUAL_PLACES: usize = 8;

impl<S: Simd, const V: usize> Numbers<S, V> {
    /// 0 for every cell.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { simd, digits: Vec::new(), shared: 0 }
    }

    /// Gives every cell `value`.
    #[inline(always)]
    pub fn fill(&mut self, value: u32) {
        self.digits.clear();
        self.shared = value;
    }

    /// Every cell if the low bit of `bit` is set, and else none.
    #[inline(always)]
    fn all_if(&self, bit: u32) -> Board<S, V> {
        Board::from_bands(self.simd, [0u64.wrapping_sub((bit & 1).into()); LANES])
    }

    #[inline(always)]
    fn digit(&self, place: usize) -> Board<S, V> {
        if place < self.digits.len() {
            self.digits[place]
        } else {
            self.all_if(self.shared >> place)
        }
    }

    /// The shared digits, with zeros below them.
    #[inline(always)]
    fn base(&self) -> u32 {
        self.shared >> self.digits.len() << self.digits.len()
    }

    #[inline(always)]
    fn reserve(&mut self, places: usize) {
        self.digits.reserve_exact(places.max(USUAL_PLACES).saturating_sub(self.digits.len()));
    }

    #[inline(always)]
    fn widen(&mut self, places: usize) {
        if places > self.digits.len() {
            self.reserve(places);
            while self.digits.len() < places {
                self.digits.push(self.digit(self.digits.len()));
            }
        }
    }

    /// Sets the digit at `place` to 1 in `ones` and to 0 elsewhere, except in the cells to `keep`.
    #[inline(always)]
    pub fn write(&mut self, place: usize, ones: Board<S, V>, keep: Board<S, V>) {
        self.widen(place + 1);
        self.digits[place] = keep.select(self.digits[place], ones);
    }

    /// Sets the digit at `place` to that of `value`, except in the cells to `keep`.
    #[inline(always)]
    pub fn write_digit_of(&mut self, value: u32, place: usize, keep: Board<S, V>) {
        self.write(place, self.all_if(value >> place), keep);
    }

    /// Becomes the distances from `source` over `open`, and 0 where it does not reach. Gives the
    /// cells reached and the largest distance.
    ///
    /// In Gray code, counting up to `level` flips one digit, the lowest set bit of `level`.
    /// Flipping it for all the cells still unseen costs one board a level, however many digits
    /// there are.
    #[inline(always)]
    pub fn search(&mut self, open: Board<S, V>, source: Pos) -> (Board<S, V>, u32) {
        let mut frontier = open.emptied();
        frontier.toggle(source);
        let (mut unseen, mut level) = (open - frontier, 0u32);
        self.fill(0);
        self.reserve(USUAL_PLACES);
        loop {
            frontier = frontier.step(unseen);
            if frontier.is_empty() {
                break;
            }
            level += 1;
            match self.digits.get_mut(level.trailing_zeros() as usize) {
                Some(digit) => *digit = *digit ^ unseen,
                None => self.digits.push(unseen),
            }
            unseen = unseen ^ frontier;
        }
        let (reached, mut binary) = (open - unseen, open.emptied());
        for digit in self.digits.iter_mut().rev() {
            binary = binary ^ (*digit & reached);
            *digit = binary;
        }
        (reached, level)
    }

    /// The largest number among `cells`, and those of them that have it.
    #[inline(always)]
    pub fn largest(&self, mut cells: Board<S, V>) -> (u32, Board<S, V>) {
        let mut value = self.base();
        for (place, &digit) in self.digits.iter().enumerate().rev() {
            if !(cells & digit).is_empty() {
                (value, cells) = (value | 1 << place, cells & digit);
            }
        }
        (value, cells)
    }

    /// The smallest number among `cells`, and those of them that have it.
    #[inline(always)]
    pub fn smallest(&self, mut cells: Board<S, V>) -> (u32, Board<S, V>) {
        let mut value = self.base();
        for (place, &digit) in self.digits.iter().enumerate().rev() {
            if (cells - digit).is_empty() {
                value |= 1 << place;
            } else {
                cells = cells - digit;
            }
        }
        (value, cells)
    }

    /// The cells whose number is over `limit`.
    #[inline(always)]
    pub fn over(&self, limit: u32) -> Board<S, V> {
        let places = self.digits.len();
        if self.shared >> places != limit >> places {
            return self.all_if((self.shared > limit).into());
        }
        let mut over = Board::empty(self.simd);
        for (place, &digit) in self.digits.iter().enumerate() {
            over = exceeds(over, digit, limit >> place);
        }
        over
    }

    /// The cells whose numbers here and in `other` add up to over `limit`.
    #[inline(always)]
    pub fn sum_over(&self, other: &Self, limit: u32) -> Board<S, V> {
        let places = self.digits.len().max(other.digits.len());
        let room =
            (limit >> places).checked_sub((self.shared >> places) + (other.shared >> places));
        let Some(room @ (0 | 1)) = room else { return self.all_if(room.is_none().into()) };
        let (mut over, mut carry) = (Board::empty(self.simd), Board::empty(self.simd));
        for place in 0..places {
            let (a, b) = (self.digit(place), other.digit(place));
            over = exceeds(over, a ^ b ^ carry, limit >> place);
            carry = a & b | carry & (a | b);
        }
        exceeds(over, carry, room)
    }

    /// Raises each number to at least the one in `other`.
    #[inline(always)]
    pub fn raise(&mut self, other: &Self) {
        let places = self.digits.len().max(other.digits.len());
        let (own_high, new_high) = (self.shared >> places, other.shared >> places);
        if own_high < new_high {
            self.fill(other.shared);
            self.reserve(other.digits.len());
            self.digits.extend_from_slice(&other.digits);
        } else if own_high == new_high {
            self.widen(places);
            let mut is_lower = Board::empty(self.simd);
            for (place, &own) in self.digits.iter().enumerate() {
                let new = other.digit(place);
                is_lower = (new - own) | (is_lower - (own - new));
            }
            for (place, own) in self.digits.iter_mut().enumerate() {
                *own = is_lower.select(other.digit(place), *own);
            }
        }
    }
}

/// One step of a comparison from the lowest digit up, against the low bit of `limit`.
#[inline(always)]
fn exceeds<S: Simd, const V: usize>(
    so_far: Board<S, V>,
    digit: Board<S, V>,
    limit: u32,
) -> Board<S, V> {
    if limit & 1 == 1 { so_far & digit } else { so_far | digit }
}
