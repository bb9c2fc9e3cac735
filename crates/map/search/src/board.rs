//! Up to 64 x 64 cells in vector registers.
//!
//! A row is one word. Rows are dealt to the vectors in turn, so the rows above and below are simply
//! the neighbouring vectors, and only the first and the last vector need a shuffle:
//!
//! ```text
//! vector 0: rows 0, 3, 6, ...
//! vector 1: rows 1, 4, 7, ...
//! vector 2: rows 2, 5, 8, ...
//! ```
//!
//! A lane is then a *band* of consecutive rows.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use gridbench_grid::Pos;
use gridbench_grid::bits::ones;
use gridbench_grid::simd::{LANES, Simd};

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

    /// Returns the board whose `rows` are given by `word`.
    #[inline(always)]
    pub fn from_rows(simd: S, rows: std::ops::Range<u32>, word: impl Fn(u32) -> u64) -> Self {
        let mut board = Self::empty(simd);
        for row in rows {
            board.set_row(row, word(row));
        }
        board
    }

    /// Returns the board in which all the rows of a band are the same.
    #[inline(always)]
    pub fn from_bands(simd: S, bands: [u64; LANES]) -> Self {
        Self { simd, vectors: [simd.load(bands); V] }
    }

    /// Returns the cells of a chessboard that do not have the colour of `pos`.
    #[inline(always)]
    pub fn other_colour(simd: S, pos: Pos) -> Self {
        let row = 0xAAAA_AAAA_AAAA_AAAA_u64 >> ((pos.row + pos.col) % 2);
        // The first rows of two neighbouring bands are `V` apart.
        let next = if V.is_multiple_of(2) { row } else { !row };
        let mut board = Self::from_bands(simd, [row, next, row, next, row, next, row, next]);
        for at in 1..V {
            board.vectors[at] = simd.xor(board.vectors[at - 1], simd.load([u64::MAX; LANES]));
        }
        board
    }

    /// Returns the board that has these vectors.
    #[inline(always)]
    pub fn from_vectors(simd: S, vectors: [S::Vector; V]) -> Self {
        Self { simd, vectors }
    }

    /// Returns the vectors, for a kernel that lays its cells out in another way.
    #[inline(always)]
    pub fn vectors(&self) -> [S::Vector; V] {
        self.vectors
    }

    /// Returns an empty board with the same SIMD level.
    #[inline(always)]
    pub fn emptied(&self) -> Self {
        Self::empty(self.simd)
    }

    /// Returns the cells of `row`.
    #[inline(always)]
    pub fn row(&self, row: u32) -> u64 {
        S::words(&self.vectors[row as usize % V])[row as usize / V]
    }

    /// Replaces the cells of `row`.
    #[inline(always)]
    pub fn set_row(&mut self, row: u32, cells: u64) {
        S::words_mut(&mut self.vectors[row as usize % V])[row as usize / V] = cells;
    }

    /// Adds the cell at `pos` if it is missing, and otherwise removes it.
    #[inline(always)]
    pub fn toggle(&mut self, pos: Pos) {
        self.set_row(pos.row, self.row(pos.row) ^ 1 << pos.col);
    }

    /// Returns the columns that each band has a cell in, as a board of one row per band.
    #[inline(always)]
    pub fn flattened(&self) -> Board<S, 1> {
        let mut any = self.vectors[0];
        for &vector in &self.vectors[1..] {
            any = self.simd.or(any, vector);
        }
        Board { simd: self.simd, vectors: [any] }
    }

    /// Returns a bit for each band that has a cell.
    #[inline(always)]
    pub fn bands(&self) -> u8 {
        self.simd.nonzero_lanes(self.flattened().vectors[0])
    }

    /// Returns whether there are no cells.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.bands() == 0
    }

    /// Returns the number of cells.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.vectors.iter().flat_map(S::words).map(|word| word.count_ones()).sum()
    }

    /// Returns a bit for each row that has a cell.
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
        Pos::new(row, self.row(row).trailing_zeros())
    }

    /// Returns the first cell in reading order.
    #[inline(always)]
    pub fn first(&self) -> Option<Pos> {
        let rows = self.rows();
        if rows == 0 { None } else { Some(self.first_in_row(rows.trailing_zeros())) }
    }

    /// Returns the cells, in reading order.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = Pos> {
        ones(self.rows()).flat_map(|row| ones(self.row(row)).map(move |col| Pos::new(row, col)))
    }

    /// Returns the first cell of the median row, among the rows that have a cell.
    #[inline(always)]
    pub fn middle(&self) -> Option<Pos> {
        let rows = self.rows();
        Some(self.first_in_row(ones(rows).nth(rows.count_ones() as usize / 2)?))
    }

    /// Moves every cell up by one row.
    #[inline(always)]
    fn moved_up(mut self) -> Self {
        let first = self.simd.to_previous_lane(self.vectors[0]);
        for at in 1..V {
            self.vectors[at - 1] = self.vectors[at];
        }
        self.vectors[V - 1] = first;
        self
    }

    /// Moves every cell down by one row.
    #[inline(always)]
    fn moved_down(mut self) -> Self {
        let last = self.simd.to_next_lane(self.vectors[V - 1]);
        for at in (1..V).rev() {
            self.vectors[at] = self.vectors[at - 1];
        }
        self.vectors[0] = last;
        self
    }

    /// Returns the cells of `open` that are one step from these.
    #[inline(always)]
    pub fn step(self, open: Self) -> Self {
        (self << 1).or_or(self >> 1, self.moved_up()).or_and(self.moved_down(), open)
    }
}

impl<S: Simd> Board<S, 8> {
    /// Returns the even rows and the odd rows.
    #[inline(always)]
    pub fn unzip(&self) -> (Board<S, 4>, Board<S, 4>) {
        let Self { simd, vectors: [a, b, c, d, e, f, g, h] } = *self;
        (Board { simd, vectors: [a, c, e, g] }, Board { simd, vectors: [b, d, f, h] })
    }

    /// Returns the board with these even rows and odd rows.
    #[inline(always)]
    pub fn zip(even: Board<S, 4>, odd: Board<S, 4>) -> Self {
        let ([a, c, e, g], [b, d, f, h]) = (even.vectors, odd.vectors);
        Self { simd: even.simd, vectors: [a, b, c, d, e, f, g, h] }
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

macro_rules! column_shift {
    ($operator:ident, $method:ident) => {
        impl<S: Simd, const V: usize> $operator<u32> for Board<S, V> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, columns: u32) -> Self {
                for vector in &mut self.vectors {
                    *vector = self.simd.$method(*vector, columns);
                }
                self
            }
        }
    };
}

column_shift!(Shl, shl);
column_shift!(Shr, shr);

macro_rules! three_way {
    ($($(#[$doc:meta])* $method:ident),+) => {
        impl<S: Simd, const V: usize> Board<S, V> {$(
            $(#[$doc])*
            #[inline(always)]
            pub fn $method(mut self, a: Self, b: Self) -> Self {
                for at in 0..V {
                    self.vectors[at] = self.simd.$method(self.vectors[at], a.vectors[at], b.vectors[at]);
                }
                self
            }
        )+}
    };
}

three_way!(
    /// `self | a | b`.
    or_or,
    /// `(self | a) & b`.
    or_and,
    /// `a` within these cells, and `b` elsewhere.
    select
);
