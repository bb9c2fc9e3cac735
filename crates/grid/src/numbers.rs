//! A number for every cell of a board, as one board for each binary digit.
//!
//! Arithmetic on all the cells at once then costs a few set operations a digit.

use crate::Pos;
use crate::board::Board;
use crate::simd::Simd;

/// The numbers. Digits that are not stored are 0.
#[derive(Clone)]
pub struct Numbers<S: Simd, const V: usize> {
    simd: S,
    digits: Vec<Board<S, V>>,
}

impl<S: Simd, const V: usize> Numbers<S, V> {
    /// 0 for every cell.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { simd, digits: Vec::new() }
    }

    /// Becomes 0, with room for `places` digits.
    #[inline(always)]
    pub fn clear(&mut self, places: usize) {
        self.digits.clear();
        self.digits.reserve_exact(places);
    }

    #[inline(always)]
    fn digit(&self, place: usize) -> Board<S, V> {
        if place < self.digits.len() { self.digits[place] } else { Board::empty(self.simd) }
    }

    #[inline(always)]
    fn widen(&mut self, places: usize) {
        if places > self.digits.len() {
            self.digits.reserve_exact(places - self.digits.len());
            while self.digits.len() < places {
                self.digits.push(Board::empty(self.simd));
            }
        }
    }

    /// Sets the digit at `place` to 1 in `ones` and to 0 elsewhere, except in the cells to `keep`.
    #[inline(always)]
    pub fn write(&mut self, place: usize, ones: Board<S, V>, keep: Board<S, V>) {
        self.widen(place + 1);
        self.digits[place] = keep.select(self.digits[place], ones);
    }

    /// Becomes the distances from `source` over `open`, and 0 where it does not reach. Gives the
    /// cells reached and the largest distance.
    ///
    /// In Gray code, counting up to `level` flips one digit, the lowest set bit of `level`. Flipping
    /// it for all the cells still unseen costs one board a level, however many digits there are.
    #[inline(always)]
    pub fn search(&mut self, open: Board<S, V>, source: Pos) -> (Board<S, V>, u32) {
        let mut frontier = open.emptied();
        frontier.toggle(source);
        let (mut unseen, mut level) = (open - frontier, 0u32);
        self.clear(8);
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
        let mut value = 0;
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
        let mut value = 0;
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
        let mut over = Board::empty(self.simd);
        if limit >> self.digits.len() == 0 {
            for (place, &digit) in self.digits.iter().enumerate() {
                over = exceeds(over, digit, limit >> place);
            }
        }
        over
    }

    /// The cells whose numbers here and in `other` add up to over `limit`.
    #[inline(always)]
    pub fn sum_over(&self, other: &Self, limit: u32) -> Board<S, V> {
        let (mut over, mut carry) = (Board::empty(self.simd), Board::empty(self.simd));
        let places = self.digits.len().max(other.digits.len()) + 1;
        if limit >> places == 0 {
            for place in 0..places {
                let (a, b) = (self.digit(place), other.digit(place));
                over = exceeds(over, a ^ b ^ carry, limit >> place);
                carry = a & b | carry & (a | b);
            }
        }
        over
    }

    /// Raises the numbers of `cells` to at least those in `other`.
    #[inline(always)]
    pub fn raise(&mut self, other: &Self, cells: Board<S, V>) {
        self.widen(other.digits.len());
        let mut is_lower = cells.emptied();
        for (place, &own) in self.digits.iter().enumerate() {
            let new = other.digit(place);
            is_lower = (new - own) | (is_lower - (own - new));
        }
        is_lower = is_lower & cells;
        for (place, own) in self.digits.iter_mut().enumerate() {
            *own = is_lower.select(other.digit(place), *own);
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
