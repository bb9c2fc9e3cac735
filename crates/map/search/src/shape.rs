//! A few counts of a map, which tell how many loops it has and which methods will suit it.
//!
//! All follow from four counts, which take a few bit operations per 64 cells. A graph has
//! `edges - vertices + components` independent loops, whether its vertices are cells or runs.

use gridbench_grid::Grid;

/// A maze has more open cells than this for each open 2 x 2 square. Noise has fewer than ten.
const MAZE_CELLS_A_SQUARE: u64 = 64;
/// A maze's runs are on average shorter than this many cells. Those of the `maze` family have two.
const MAZE_RUN_CELLS: u64 = 3;
/// A maze has more runs than this for each hole. With more loops, floods have room to spread.
const MAZE_RUNS_A_HOLE: i64 = 32;

/// The counts. Those of a [`sample`](Self::sample) are estimates.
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
    /// By how much a sample may overestimate the [`holes`](Self::holes): two standard deviations.
    doubt: u64,
}

impl Shape {
    /// The exact counts. Once inlined, it computes only those that the caller reads.
    #[inline(always)]
    pub fn of(grid: &Grid) -> Self {
        let (mut shape, mut row_end) = (Self::default(), grid.size().cols() - 1);
        for start in (0..grid.size().cells()).step_by(64) {
            shape.add_word(grid, start, &mut row_end);
        }
        shape
    }

    /// Estimates the counts from about `words` words of 64 cells, spread over the map.
    #[inline(always)]
    pub fn sample(grid: &Grid, words: usize) -> Self {
        let (cells, cols) = (grid.size().cells(), grid.size().cols());
        let (scale, mut shape, mut variance) = (cells.div_ceil(64 * words), Self::default(), 0);
        for (first, turn) in (0..cells).step_by(64 * scale).zip(0u32..) {
            // One word in every `scale`, at a varying offset, so that a periodic map is sampled
            // fairly.
            let word = (u64::from(turn.wrapping_mul(0x9E37_79B9)) * scale as u64) >> 32;
            let (start, before) = (first + 64 * word as usize, shape.holes_less_islands());
            shape.add_word(grid, start, &mut (cols - 1 - start as u32 % cols));
            variance += shape.holes_less_islands().abs_diff(before).pow(2);
        }
        let doubt = if scale > 1 { 2 * variance.isqrt() } else { 0 };
        let counts = [shape.open, shape.across, shape.down, shape.squares, doubt];
        let [open, across, down, squares, doubt] = counts.map(|count| count * scale as u64);
        Self { open, across, down, squares, doubt }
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

    /// The stretches of open cells within a row.
    #[inline]
    pub fn runs(self) -> u64 {
        self.open - self.across
    }

    /// The stretches of open cells within a column.
    #[inline]
    pub fn vertical_runs(self) -> u64 {
        self.open - self.down
    }

    /// The independent loops of cells, less the islands. It is -1 for a tree.
    #[inline]
    pub fn loops_less_islands(self) -> i64 {
        (self.across + self.down) as i64 - self.open as i64
    }

    /// The holes, less the islands. Each independent loop is an open 2 x 2 square or surrounds a
    /// hole.
    #[inline]
    fn holes_less_islands(self) -> i64 {
        self.loops_less_islands() - self.squares as i64
    }

    /// The *holes*: groups of walls that open cells surround. It errs on the low side.
    #[inline]
    pub fn holes(self) -> u64 {
        (self.holes_less_islands() + 1 - self.doubt as i64).max(0) as u64
    }

    /// Whether the map is nearly all corridors one cell wide, which turn often.
    #[inline]
    pub fn is_winding(self) -> bool {
        MAZE_CELLS_A_SQUARE * self.squares < self.open && self.open < MAZE_RUN_CELLS * self.runs()
    }

    /// Whether it [winds](Self::is_winding), and seldom forms a loop.
    #[inline]
    pub fn is_maze(self) -> bool {
        self.is_winding() && MAZE_RUNS_A_HOLE * self.holes_less_islands() < self.runs() as i64
    }
}
