//! A few counts that describe a map: how many loops it has, and so what its index will cost.
//!
//! All follow from four counts, which take a few bit operations per 64 cells. A graph has
//! `edges - vertices + components` independent loops, whether its vertices are cells or runs.

use gridbench_grid::Grid;

/// The counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// The open cells.
    pub open: u64,
    /// The pairs of open neighbours within a row.
    across: u64,
    /// The same within a column.
    down: u64,
    /// The open squares of 2 x 2 cells.
    squares: u64,
}

impl Shape {
    /// Returns the counts of `grid`. Once inlined, it computes only those that the caller reads.
    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        let (mut shape, mut row_end) = (Self::default(), grid.size().cols() - 1);
        for start in (0..grid.size().cells()).step_by(64) {
            shape.add_word(grid, start, &mut row_end);
        }
        shape
    }

    /// Adds the 64 cells from `start` on. `row_end` is the steps from there to the end of that row,
    /// and becomes the same for the next word.
    #[inline(always)]
    fn add_word(&mut self, grid: &Grid, start: usize, row_end: &mut u32) {
        let (bits, cols) = (grid.bits(), grid.size().cols());
        let (own, below) = (bits.window(start), bits.window(start + cols as usize));
        let mut joined = own & bits.window(start + 1);
        // A row's last cell and the next row's first are adjacent bits, but not neighbours.
        while *row_end < 64 {
            joined &= !(1 << *row_end);
            *row_end += cols;
        }
        *row_end -= 64;
        let squares = joined & below & bits.window(start + cols as usize + 1);
        self.open += u64::from(own.count_ones());
        self.across += u64::from(joined.count_ones());
        self.down += u64::from((own & below).count_ones());
        self.squares += u64::from(squares.count_ones());
    }

    /// Returns the number of stretches of open cells within a row.
    #[inline]
    pub fn runs(self) -> u64 {
        self.open - self.across
    }

    /// Returns the number of such stretches within a column.
    #[inline]
    pub fn column_runs(self) -> u64 {
        self.open - self.down
    }

    /// Returns the number of independent loops, minus the number of islands. It is -1 for a tree.
    #[inline]
    pub fn loops_less_islands(self) -> i64 {
        (self.across + self.down) as i64 - self.open as i64
    }

    /// Counts the *holes*: groups of walls that open cells surround. Each independent loop is an
    /// open 2 x 2 square or surrounds a hole. The count is low by one for each island after the
    /// first.
    #[inline]
    pub fn holes(self) -> u64 {
        (self.loops_less_islands() - self.squares as i64 + 1).max(0) as u64
    }
}
