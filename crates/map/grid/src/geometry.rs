//! Positions and sizes.

use std::fmt;
use std::str::FromStr;

/// The most cells that a grid may have, in any shape: 2^26, or 8192 x 8192.
pub const MAX_CELLS: u64 = 1 << 26;

/// A cell, counted from 0 at the top left. Ordered by row, then column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// Rows below the top.
    pub row: u32,
    /// Columns right of the left edge.
    pub col: u32,
}

impl Pos {
    /// Returns the cell at `row` and `col`.
    #[inline]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// Internal: returns the steps to `other` when nothing is in the way.
    #[doc(hidden)]
    #[inline]
    pub const fn manhattan(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// Internal: returns the cell after so many `steps`.
    #[doc(hidden)]
    #[inline]
    pub fn ahead(self, (down, right): Heading, steps: u32) -> Self {
        let along = |start: u32, sign: i32| start.wrapping_add_signed(sign * steps as i32);
        Self::new(along(self.row, down), along(self.col, right))
    }
}

/// A step, as a change of row and of column.
pub type Heading = (i32, i32);

/// The shape of a grid: at least one cell and at most [`MAX_CELLS`].
///
/// Its text is `RxC`, and `N` is read as `NxN`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u32,
    cols: u32,
}

/// Why there is no such [`Size`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0.
    #[error("a map needs at least one row and one column")]
    Empty,
    /// There are more than [`MAX_CELLS`] cells.
    #[error("the map is over the limit of {MAX_CELLS} cells (8192 x 8192)")]
    TooLarge,
    /// The text is not a size.
    #[error("a size is N or ROWSxCOLUMNS, such as 50 or 20x30")]
    Unreadable,
}

impl Size {
    /// Returns a size, if it is within the limits.
    pub const fn new(rows: u64, cols: u64) -> Result<Self, SizeError> {
        match rows.saturating_mul(cols) {
            0 => Err(SizeError::Empty),
            1..=MAX_CELLS => Ok(Self { rows: rows as u32, cols: cols as u32 }),
            _ => Err(SizeError::TooLarge),
        }
    }

    /// Internal: returns a size that is known to be within the limits.
    #[doc(hidden)]
    pub fn of(rows: u32, cols: u32) -> Self {
        Self::new(rows.into(), cols.into()).expect("a size within the limits")
    }

    /// Returns the height.
    #[inline]
    pub const fn rows(self) -> u32 {
        self.rows
    }

    /// Returns the width.
    #[inline]
    pub const fn cols(self) -> u32 {
        self.cols
    }

    /// Rows times columns.
    #[inline]
    pub const fn cells(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Internal: returns the size with rows and columns swapped.
    #[doc(hidden)]
    pub const fn turned(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// Returns whether `pos` is on the map.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Internal: returns the place of `pos` in reading order.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        pos.row as usize * self.cols as usize + pos.col as usize
    }

    /// Internal: returns the cell at `index` in reading order.
    #[doc(hidden)]
    #[inline]
    pub const fn pos(self, index: usize) -> Pos {
        Pos::new(index as u32 / self.cols, index as u32 % self.cols)
    }

    /// Internal: every cell, in reading order.
    #[doc(hidden)]
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// Internal: the cells one step from `pos`, in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn neighbours(self, Pos { row, col }: Pos) -> impl Iterator<Item = Pos> {
        [
            Pos::new(row.wrapping_sub(1), col),
            Pos::new(row, col.wrapping_sub(1)),
            Pos::new(row, col.wrapping_add(1)),
            Pos::new(row.wrapping_add(1), col),
        ]
        .into_iter()
        .filter(move |&next| self.contains(next))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (rows, cols) = text.split_once(['x', 'X']).unwrap_or((text, text));
        let side = |side: &str| side.trim().parse().map_err(|_| SizeError::Unreadable);
        Self::new(side(rows)?, side(cols)?)
    }
}
