//! A few counts of a map, which tell what an index of it would cost.

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, dispatch};

/// The counts. They take one pass over the map, 64 cells at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The open cells.
    pub open: u64,
    /// The stretches of open cells within a row.
    pub(crate) runs: u64,
    /// The pairs of open neighbours.
    edges: u64,
    /// The open squares of 2 x 2 cells.
    squares: u64,
}

impl Shape {
    /// The counts of `grid`.
    pub fn of(grid: &Grid, level: SimdLevel) -> Self {
        dispatch!(level, Self::count(grid))
    }

    #[inline(always)]
    fn count(grid: &Grid) -> Self {
        let (cells, cols, bits) = (grid.size().cells(), grid.size().cols() as usize, grid.bits());
        let (mut open, mut across, mut down, mut squares) = (0, 0, 0, 0);
        // The end of a row and the start of the next are neighbours only as bits.
        let mut row_end = cols - 1;
        for (words, start) in bits.words().windows(2).zip((0..cells).step_by(64)) {
            let mut joined = words[0] & (words[0] >> 1 | words[1] << 63);
            while row_end < start + 64 {
                joined &= !(1 << (row_end - start));
                row_end += cols;
            }
            open += words[0].count_ones();
            across += joined.count_ones();
            if start + cols < cells {
                let below = bits.window(start + cols);
                down += (words[0] & below).count_ones();
                squares += (joined & below & bits.window(start + cols + 1)).count_ones();
            }
        }
        let [open, across, down, squares] = [open, across, down, squares].map(u64::from);
        Self { open, runs: open - across, edges: across + down, squares }
    }

    /// Whether there is one open cell more than there are pairs of neighbours, as in every tree.
    pub fn may_be_tree(&self) -> bool {
        self.open == self.edges + 1
    }

    /// No more than the walls that open cells surround. By Euler's formula, cells less edges plus
    /// squares are the islands less those.
    pub(crate) fn least_holes(&self) -> u64 {
        (self.edges + 1).saturating_sub(self.open + self.squares)
    }
}
