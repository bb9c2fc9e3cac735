//! The map as a graph of *runs*, which are the stretches of open cells within a row. Two runs are
//! joined by a *door* where they touch.
//!
//! ```text
//! a a a a # b b        a - c, over columns 1 to 3
//! # c c c c c #        b - c, over column 5
//! ```
//!
//! This graph has a loop for each wall that open cells surround, and no other.

use std::ops::Range;

use gridbench_grid::Grid;
use gridbench_grid::bits::{Bits, Ranks, ones};

/// A cell's index in reading order. It is signed, because most uses are differences.
pub(crate) type Cell = i32;

/// The cells of one run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    pub(crate) first: Cell,
    pub(crate) last: Cell,
}

impl Span {
    /// Its cell that is nearest to `cell`.
    #[inline(always)]
    pub(crate) fn nearest(self, cell: Cell) -> Cell {
        cell.max(self.first).min(self.last)
    }
}

/// The runs of a map, numbered in reading order.
#[derive(Clone)]
pub(crate) struct Runs {
    /// Adding this to a cell gives the cell below it.
    pub(crate) cols: Cell,
    cells: Cell,
    /// Marks the first cell of each run, so that a cell's rank is the number of its run.
    pub(crate) numbers: Ranks,
    pub(crate) spans: Vec<Span>,
}

impl Runs {
    #[inline(always)]
    pub(crate) fn new(grid: &Grid) -> Self {
        let numbers = number_runs(grid);
        let (cells, cols) = (grid.size().cells() as Cell, grid.size().cols() as Cell);
        let (mut spans, open) = (vec![Span::default(); numbers.count], grid.bits().words());
        let (mut begun, mut ended) = (0, 0);
        for (at, pair) in open.windows(2).enumerate() {
            let firsts = numbers.word(at);
            for bit in ones(firsts) {
                spans[begun].first = 64 * at as Cell + bit as Cell;
                begun += 1;
            }
            // A run ends before a wall, and before the first cell of another.
            let goes_on = (pair[0] & !firsts) >> 1 | (pair[1] & !numbers.word(at + 1)) << 63;
            for bit in ones(pair[0] & !goes_on) {
                spans[ended].last = 64 * at as Cell + bit as Cell;
                ended += 1;
            }
        }
        Self { cols, cells, numbers, spans }
    }

    /// Returns the run of the open `cell`.
    #[inline(always)]
    pub(crate) fn of(&self, cell: Cell) -> usize {
        self.numbers.latest(cell as u32) as usize
    }

    /// What is added to a cell of `run` to step into the row of its `neighbour`.
    #[inline(always)]
    pub(crate) fn step(&self, run: usize, neighbour: usize) -> Cell {
        if neighbour > run { self.cols } else { -self.cols }
    }

    /// Returns the runs that touch `run` in the row that `step` leads to.
    #[inline(always)]
    pub(crate) fn neighbours(&self, run: usize, step: Cell) -> Range<usize> {
        let (first, last) = (self.spans[run].first + step, self.spans[run].last + step);
        if first < 0 || first >= self.cells {
            return 0..0;
        }
        let begun_by = |cell: Cell| self.numbers.latest(cell as u32).wrapping_add(1) as usize;
        let start = begun_by(first);
        let reaches_in =
            self.spans.get(start.wrapping_sub(1)).is_some_and(|span| span.last >= first);
        start - usize::from(reaches_in)..begun_by(last)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.numbers.bytes() + bytes_of(&self.spans)
    }
}

/// Numbers the runs in reading order, so that any open cell can look up its run.
#[inline(always)]
pub(crate) fn number_runs(grid: &Grid) -> Ranks {
    let (open, mut firsts) = (grid.bits().words(), Bits::zeros(grid.size().cells()));
    let firsts_of = firsts.words_mut();
    for (first, pair) in firsts_of[1..].iter_mut().zip(open.windows(2)) {
        *first = pair[1] & !(pair[1] << 1 | pair[0] >> 63);
    }
    // A row's first cell starts a run, even if the bit before it, in the row above, is open.
    firsts_of[0] = open[0] & !(open[0] << 1);
    for cell in (0..grid.size().cells()).step_by(grid.size().cols() as usize) {
        firsts_of[cell / 64] |= open[cell / 64] & 1 << (cell % 64);
    }
    Ranks::new(firsts.words())
}

/// Returns the memory that a vector holds.
pub(crate) fn bytes_of<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}
