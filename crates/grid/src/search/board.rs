//! A whole map of up to 64 x 64 cells in vector registers, and a search that never leaves them.
//!
//! A row is one word. Rows are dealt to the vectors in turn, so the rows above and below are simply
//! the neighbouring vectors, and only the first and the last vector need a shuffle:
//!
//! ```text
//! vector 0: rows 0, 3, 6, ...
//! vector 1: rows 1, 4, 7, ...
//! vector 2: rows 2, 5, 8, ...
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use crate::simd::{LANES, Simd};
use crate::{Grid, Pos};

/// A set of cells on a map of at most `8 * V` rows and 64 columns.
#[derive(Clone, Copy)]
pub struct Board<S: Simd, const V: usize> {
    simd: S,
    vectors: [S::Vector; V],
}

impl<S: Simd, const V: usize> Board<S, V> {
    /// No cells.
    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self { simd, vectors: [simd.load([0; LANES]); V] }
    }

    /// The open cells of `grid`, which must fit.
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid) -> Self {
        let mut words = [[0; LANES]; V];
        for row in 0..grid.size().rows() {
            words[row as usize % V][row as usize / V] = grid.row_word(row, 0);
        }
        Self::from_words(simd, words)
    }

    #[inline(always)]
    fn from_words(simd: S, words: [[u64; LANES]; V]) -> Self {
        let mut board = Self::empty(simd);
        for (vector, words) in board.vectors.iter_mut().zip(words) {
            *vector = simd.load(words);
        }
        board
    }

    /// The cell at `pos` alone, on the same map.
    #[inline(always)]
    pub fn only(&self, pos: Pos) -> Self {
        let mut words = [[0; LANES]; V];
        words[pos.row as usize % V][pos.row as usize / V] = 1 << pos.col;
        Self::from_words(self.simd, words)
    }

    /// Whether there are no cells.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any = self.vectors[0];
        for &vector in &self.vectors[1..] {
            any = self.simd.or(any, vector);
        }
        self.simd.nonzero_lanes(any) == 0
    }

    /// A bit for each row that has a cell.
    #[inline(always)]
    fn rows(&self) -> u64 {
        let mut rows = 0;
        for (at, &vector) in self.vectors.iter().enumerate() {
            rows |= Self::LANE_ROWS[usize::from(self.simd.nonzero_lanes(vector))] << at;
        }
        rows
    }

    /// For each set of lanes, the rows that they hold in the first vector.
    const LANE_ROWS: &[u64; 256] = &{
        let (mut rows, mut lanes) = ([0; 256], 1);
        while lanes < 256 {
            rows[lanes] = rows[lanes >> 1] << V | lanes as u64 & 1;
            lanes += 1;
        }
        rows
    };

    #[inline(always)]
    fn first_in_row(&self, row: u32) -> Pos {
        let word = self.simd.store(self.vectors[row as usize % V])[row as usize / V];
        Pos::new(row, word.trailing_zeros())
    }

    /// The first cell in reading order.
    #[inline(always)]
    pub fn first(&self) -> Option<Pos> {
        let rows = self.rows();
        if rows == 0 { None } else { Some(self.first_in_row(rows.trailing_zeros())) }
    }

    /// A cell of the middle one of the rows that have any.
    #[inline(always)]
    pub fn middle(&self) -> Option<Pos> {
        let rows = self.rows();
        Some(self.first_in_row(crate::bits::ones(rows).nth(rows.count_ones() as usize / 2)?))
    }

    /// The cells one step from these, open or not.
    #[inline(always)]
    pub fn around(&self) -> Self {
        let (simd, rows, mut around) = (self.simd, &self.vectors, *self);
        for (at, vector) in around.vectors.iter_mut().enumerate() {
            let above = if at == 0 { simd.to_next_lane(rows[V - 1]) } else { rows[at - 1] };
            let below = if at == V - 1 { simd.to_previous_lane(rows[0]) } else { rows[at + 1] };
            let beside = simd.or(simd.shl(rows[at], 1), simd.shr(rows[at], 1));
            *vector = simd.or(simd.or(beside, above), below);
        }
        around
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $instruction:ident) => {
        impl<S: Simd, const V: usize> $operator for Board<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for at in 0..V {
                    self.vectors[at] = self.simd.$instruction(self.vectors[at], other.vectors[at]);
                }
                self
            }
        }
    };
}

set_operator!(BitAnd, bitand, and);
set_operator!(BitOr, bitor, or);
set_operator!(BitXor, bitxor, xor);
set_operator!(Sub, sub, and_not);

/// Binary digits enough for any distance on a board.
const DIGITS: usize = 12;

/// A number for every cell, as one board for each binary digit.
///
/// Arithmetic on all cells at once then costs a few set operations a digit.
pub struct Numbers<S: Simd, const V: usize> {
    digits: [Board<S, V>; DIGITS],
    /// The digits from here up are 0, whatever their boards hold.
    used: usize,
}

impl<S: Simd, const V: usize> Numbers<S, V> {
    /// 0 for every cell.
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self { digits: [Board::empty(simd); DIGITS], used: 0 }
    }

    #[inline(always)]
    fn none(&self) -> Board<S, V> {
        Board::empty(self.digits[0].simd)
    }

    #[inline(always)]
    fn digit(&self, place: usize) -> Board<S, V> {
        if place < self.used { self.digits[place] } else { self.none() }
    }

    /// Becomes the distances from `source` over `open`, and 0 where it does not reach. Gives the
    /// cells reached and the largest distance.
    ///
    /// In Gray code, counting up to `level` flips one digit, the lowest set bit of `level`. Flipping
    /// it for all the cells still unseen costs one board a level, however many digits there are.
    #[inline(always)]
    pub fn search(&mut self, open: Board<S, V>, source: Pos) -> (Board<S, V>, u32) {
        let mut frontier = open.only(source);
        let (mut unseen, mut level) = (open - frontier, 0u32);
        self.used = 0;
        loop {
            frontier = frontier.around() & unseen;
            if frontier.is_empty() {
                break;
            }
            level += 1;
            let place = level.trailing_zeros() as usize;
            if place == self.used {
                (self.digits[place], self.used) = (unseen, place + 1);
            } else {
                self.digits[place] = self.digits[place] ^ unseen;
            }
            unseen = unseen ^ frontier;
        }
        let (reached, mut binary) = (open - unseen, self.none());
        for digit in self.digits[..self.used].iter_mut().rev() {
            binary = binary ^ (*digit & reached);
            *digit = binary;
        }
        (reached, level)
    }

    /// The largest number among `cells`, and those of them that have it.
    #[inline(always)]
    pub fn largest(&self, mut cells: Board<S, V>) -> (u32, Board<S, V>) {
        let mut value = 0;
        for place in (0..self.used).rev() {
            let high = cells & self.digits[place];
            if !high.is_empty() {
                (value, cells) = (value | 1 << place, high);
            }
        }
        (value, cells)
    }

    /// Those of `cells` that have the smallest number.
    #[inline(always)]
    pub fn smallest(&self, mut cells: Board<S, V>) -> Board<S, V> {
        for place in (0..self.used).rev() {
            let low = cells - self.digits[place];
            if !low.is_empty() {
                cells = low;
            }
        }
        cells
    }

    /// The cells whose number is over `limit`.
    #[inline(always)]
    pub fn over(&self, limit: u32) -> Board<S, V> {
        let mut over = self.none();
        if limit >> self.used == 0 {
            for place in 0..self.used {
                over = exceeds(over, self.digits[place], limit >> place);
            }
        }
        over
    }

    /// The cells whose numbers here and in `other` add up to over `limit`.
    #[inline(always)]
    pub fn sum_over(&self, other: &Self, limit: u32) -> Board<S, V> {
        let (mut over, mut carry) = (self.none(), self.none());
        let places = self.used.max(other.used) + 1;
        if limit >> places == 0 {
            for place in 0..places {
                let (a, b) = (self.digit(place), other.digit(place));
                over = exceeds(over, a ^ b ^ carry, limit >> place);
                carry = a & b | carry & (a | b);
            }
        }
        over
    }

    /// Raises each number to at least the one in `other`.
    #[inline(always)]
    pub fn raise(&mut self, other: &Self) {
        let (places, mut is_lower) = (self.used.max(other.used), self.none());
        for place in 0..places {
            let (a, b) = (self.digit(place), other.digit(place));
            is_lower = (b - a) | (is_lower - (a - b));
        }
        for place in 0..places {
            self.digits[place] = (self.digit(place) - is_lower) | (other.digit(place) & is_lower);
        }
        self.used = places;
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
