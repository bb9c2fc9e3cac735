//! Bit maps of a map's walls and corners, laid out so that each direction reads bits in a row.
//!
//! A search works out corners as it scans, so that edits are cheap. An index is dropped by any edit, so
//! it can afford these tables, which let a scan skip the rows and columns that have no corner in sight.
//!
//! Cells are numbered in reading order, with a wall before each row and a row of walls at either end.
//! A step in any direction then adds a constant. Cut that numbering into rows as long as the constant
//! and transpose it, and the step adds 1. That turns columns and diagonals alike into rows.

use gridbench_grid::bits::{Bits, Ranks};
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, Pos, with_bit_instructions};
use gridbench_search::octile::padded;

/// The corners of one map. Building them takes a few passes over its words.
#[derive(Clone)]
pub(super) struct Corners {
    pub(super) level: SimdLevel,
    /// What is added to a cell to get the one below it.
    pub(super) stride: u32,
    /// Numbers the corners in reading order.
    pub(super) numbers: Ranks,
    pub(super) rows: Lines,
    pub(super) columns: Lines,
    /// The top left cells of the open squares of 2 x 2. A diagonal step crosses one.
    pub(super) squares: Bits,
    /// By whether they go down, and then by whether they go right.
    pub(super) diagonals: [[Diagonals; 2]; 2],
    /// The length of the lines that go down and left, down, and down and right.
    heights: [u32; 3],
}

/// What a scan along a row, or along a column, can meet.
#[derive(Clone)]
pub(super) struct Lines {
    pub(super) walls: Bits,
    /// The walls and all the corners.
    pub(super) stops: Bits,
    /// The corners that a line of each [`slant`] touches.
    pub(super) corners: [Bits; 2],
}

/// What a scan in one diagonal direction can meet.
#[derive(Clone)]
pub(super) struct Diagonals {
    /// The cells that it cannot step onto, and the corners that it touches.
    pub(super) ends: Bits,
    /// The cells from which a scan along the row reaches such a corner before any wall.
    pub(super) by_row: Bits,
    /// The same along the column.
    pub(super) by_column: Bits,
}

/// Returns 0 for the diagonal that goes down and right, or back, and 1 for the other diagonal.
#[inline(always)]
pub(super) fn slant(is_down: bool, is_right: bool) -> usize {
    usize::from(is_down != is_right)
}

impl Corners {
    /// Returns the corners of `grid`.
    pub(super) fn new(grid: &Grid, level: SimdLevel) -> Self {
        let (open, stride) = (padded(grid), grid.size().cols() as isize + 1);
        let (cells, [left, right]) = (open.count(), [-1, 1].map(|offset| shifted(&open, offset)));
        let (mut corners, mut squares) =
            ([Bits::zeros(cells), Bits::zeros(cells)], Bits::zeros(cells));
        for down in [-1, 1] {
            let beside = combined(&open, &shifted(&open, down * stride), |a, b| a & b);
            for (is_right, side) in [(false, &left), (true, &right)] {
                let (both, diagonal) =
                    (combined(&beside, side, |a, b| a & b), shifted(side, down * stride));
                // A line touches the walls that lie across it.
                let corners = &mut corners[1 - slant(down > 0, is_right)];
                *corners =
                    combined(corners, &combined(&both, &diagonal, |a, b| a & !b), |a, b| a | b);
                if down > 0 && is_right {
                    squares = combined(&both, &diagonal, |a, b| a & b);
                }
            }
        }
        let all = combined(&corners[0], &corners[1], |a, b| a | b);
        let (walls, stops) =
            (combined(&open, &open, |a, _| !a), combined(&open, &all, |a, b| !a | b));

        let heights = [-1, 0, 1].map(|right| cells.div_ceil((stride + right) as usize));
        let turn = |bits: &Bits, right: isize| {
            let (rows, cols) = (heights[(right + 1) as usize], (stride + right) as usize);
            with_bit_instructions!(level, bits.transposed(rows, cols))
        };
        let diagonals = [-1, 1].map(|down: isize| {
            [-1, 1].map(|right: isize| {
                let corners = &corners[slant(down > 0, right > 0)];
                let crossed_square = -(down.max(0) * stride + right.max(0));
                let ends = combined(&shifted(&squares, crossed_square), corners, |a, b| !a | b);
                let [by_row, by_column] =
                    [right, down * stride].map(|step| reaching(&open, corners, step));
                let [ends, by_row, by_column] =
                    [ends, by_row, by_column].map(|bits| turn(&bits, down * right));
                Diagonals { ends, by_row, by_column }
            })
        });
        let columns = Lines {
            walls: turn(&walls, 0),
            stops: turn(&stops, 0),
            corners: corners.each_ref().map(|bits| turn(bits, 0)),
        };
        Self {
            level,
            stride: stride as u32,
            numbers: with_bit_instructions!(level, Ranks::new(all.words())),
            rows: Lines { walls, stops, corners },
            columns,
            squares,
            diagonals,
            heights: heights.map(|height| height as u32),
        }
    }

    /// Returns the number of corners.
    pub(super) fn count(&self) -> usize {
        self.numbers.count
    }

    /// Returns the cell at `pos`.
    #[inline(always)]
    pub(super) fn cell(&self, pos: Pos) -> u32 {
        (pos.row + 1) * self.stride + pos.col + 1
    }

    /// Returns the position of the open `cell`.
    #[inline(always)]
    pub(super) fn pos(&self, cell: u32) -> Pos {
        Pos::new(cell / self.stride - 1, cell % self.stride - 1)
    }

    /// Returns the cells of all the corners, in the order of their numbers.
    pub(super) fn cells(&self) -> impl Iterator<Item = u32> {
        let in_word = |word: usize| {
            gridbench_grid::bits::ones(self.numbers.word(word))
                .map(move |bit| 64 * word as u32 + bit)
        };
        (0..self.squares.count() / 64).flat_map(in_word)
    }

    /// Returns the place of `cell` among the lines that go down, and `right` columns with each row.
    #[inline(always)]
    pub(super) fn turned(&self, cell: u32, right: i32) -> u32 {
        let step = self.stride.wrapping_add_signed(right);
        cell % step * self.heights[(right + 1) as usize] + cell / step
    }

    /// Returns what a step to the right adds to a place among the columns.
    #[inline(always)]
    pub(super) fn column_height(&self) -> i32 {
        self.heights[1] as i32
    }

    /// Returns the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        let lines = [&self.rows, &self.columns]
            .map(|lines| [&lines.walls, &lines.stops, &lines.corners[0], &lines.corners[1]]);
        let diagonals = self
            .diagonals
            .as_flattened()
            .iter()
            .flat_map(|lines| [&lines.ends, &lines.by_row, &lines.by_column]);
        let all = lines.into_iter().flatten().chain(diagonals).chain([&self.squares]);
        self.numbers.bytes() + all.map(|bits| size_of_val(bits.words())).sum::<usize>()
    }
}

/// Returns each word of `a` joined with that of `b`.
fn combined(a: &Bits, b: &Bits, join: impl Fn(u64, u64) -> u64) -> Bits {
    let (mut bits, words) = (Bits::zeros(a.count()), a.words().iter().zip(b.words()));
    for (word, (&a, &b)) in bits.words_mut()[..a.count() / 64].iter_mut().zip(words) {
        *word = join(a, b);
    }
    bits
}

/// Returns, for each cell, the bit of the cell that lies `offset` after it.
fn shifted(bits: &Bits, offset: isize) -> Bits {
    let (mut shifted, words) = (Bits::zeros(bits.count()), bits.count() / 64);
    // Away from the ends, each word is two others, always shifted alike.
    let (first, low) = (offset.div_euclid(64), offset.rem_euclid(64) as u32);
    let (before, own) =
        shifted.words_mut()[..words].split_at_mut(words.min((-first).max(0) as usize));
    (0..).step_by(64).zip(before).for_each(|(cell, word)| *word = window(bits, cell + offset));
    for (word, pair) in own.iter_mut().zip(bits.words()[first.max(0) as usize..].windows(2)) {
        *word = pair[0] >> low | pair[1] << 1 << (63 - low);
    }
    shifted
}

/// Returns the 64 bits from `first` on, with 0 beyond either end.
#[inline(always)]
pub(super) fn window(bits: &Bits, first: isize) -> u64 {
    match first {
        0.. => bits.window(first as usize),
        _ => bits.words()[0].unbounded_shl(first.unsigned_abs() as u32),
    }
}

/// Returns the `goals`, and the `open` cells from which adding `step` again and again leads to one.
fn reaching(open: &Bits, goals: &Bits, step: isize) -> Bits {
    let (words, mut reaching, mut carry) = (open.count() / 64, Bits::zeros(open.count()), 0);
    let ahead = |bits: u64, cells| if step > 0 { bits >> cells } else { bits << cells };
    for word in (0..words).map(|done| if step > 0 { words - 1 - done } else { done }) {
        let (mut open, mut found) = (open.words()[word], goals.words()[word]);
        if step.abs() == 1 {
            // The carry of an addition runs from each goal through the open cells, as in a dive.
            let turn = |bits: u64| if step > 0 { bits.reverse_bits() } else { bits };
            let (open, seeds) = (turn(open), turn(found) | turn(open) & carry);
            let flooded = (open.wrapping_add(seeds) ^ open | seeds) & open;
            (found, carry) = (turn(flooded), flooded >> 63);
        } else {
            found |= open & window(&reaching, 64 * word as isize + step);
            // On a narrow map a word holds several rows. Strides that double cover them all.
            let mut stride = step.unsigned_abs();
            while stride < 64 {
                found |= open & ahead(found, stride);
                (open, stride) = (open & ahead(open, stride), 2 * stride);
            }
        }
        reaching.words_mut()[word] = found;
    }
    reaching
}
