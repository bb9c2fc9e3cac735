//! The open cells as bit strings, laid out so that a scan in any direction reads a word at a time.
//!
//! Corners are not stored. A [`Cursor`] works them out from three neighbouring lines with a few
//! shifts, so an edit changes just two bits: one among the rows, and one among the columns.

use gridbench_grid::bits::Bits;
use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, Pos, with_bit_instructions};

/// The cells ahead of a cursor that one read shows. Reading eight bytes from any bit gives at least
/// 57 cells, and the rest are needed for the cells beside and behind these.
const SIGHT: u32 = 52;
/// Bytes of walls before the first line, so that a backward read never starts before the string.
const MARGIN: usize = 8;

/// All the rows of a map, or all its columns, one after another. A bit is 1 for an open cell. There
/// are walls before, after and between the lines, so a scan needs no test for the edge of the map.
#[derive(Clone)]
pub(super) struct Lines {
    bytes: Vec<u8>,
    /// What is added to a cell's number to get the same cell of the next line.
    stride: u32,
}

/// Returns the open cells of `grid` in reading order, with a wall before each row and a row of walls
/// at either end. The length is rounded up to whole words.
pub fn padded(grid: &Grid) -> Bits {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let stride = cols as usize + 1;
    let mut open = Bits::zeros(((rows as usize + 2) * stride + 1).next_multiple_of(64));
    for row in 0..rows {
        for word in 0..cols.div_ceil(64) {
            let first = (row as usize + 1) * stride + 1 + 64 * word as usize;
            open.insert(first, grid.row_word(row, word));
        }
    }
    open
}

impl Lines {
    /// Returns the rows of `grid`, and its columns.
    pub(super) fn both(grid: &Grid, level: SimdLevel) -> [Self; 2] {
        let (by_rows, size) = (padded(grid), grid.size());
        let (height, width) = (size.rows() as usize + 2, size.cols() as usize + 1);
        let by_columns = with_bit_instructions!(level, by_rows.transposed(height, width));
        [(by_rows, width, height), (by_columns, height, width + 1)].map(|(bits, stride, lines)| {
            let mut bytes = vec![0; MARGIN + 8 * ((lines * stride).div_ceil(64) + 3)];
            for (bytes, word) in bytes[MARGIN..].as_chunks_mut().0.iter_mut().zip(bits.words()) {
                *bytes = word.to_le_bytes();
            }
            Self { bytes, stride: stride as u32 }
        })
    }

    /// Returns the number of the cell that lies `along` cells into a `line`.
    #[inline(always)]
    pub(super) fn cell(&self, line: u32, along: u32) -> u32 {
        8 * MARGIN as u32 + (line + 1) * self.stride + along + 1
    }

    #[inline]
    pub(super) fn set_open(&mut self, line: u32, along: u32, is_open: bool) {
        let cell = self.cell(line, along);
        let byte = &mut self.bytes[cell as usize / 8];
        *byte = *byte & !(1 << (cell % 8)) | u8::from(is_open) << (cell % 8);
    }

    /// Returns the 3 x 3 cells around `pos` as nine bits in reading order. `self` must be the rows.
    #[inline(always)]
    pub(super) fn around(&self, pos: Pos) -> u32 {
        let cell = self.cell(pos.row, pos.col);
        let three = |cell| self.read::<true>(cell).0 as u32 & 0b111;
        three(cell - self.stride) | three(cell) << 3 | three(cell + self.stride) << 6
    }

    /// Counts the corners, some of them twice. `self` may be the rows or the columns.
    #[inline(always)]
    pub(super) fn count_corners(&self) -> u64 {
        // A square of 2 x 2 cells has a corner if exactly one of its cells is a wall.
        let last = 8 * (self.bytes.len() - 16) as u32 - self.stride;
        let in_word = |cell| {
            let [top, bottom] = [cell, cell + self.stride].map(|cell| self.read::<true>(cell).0);
            let (both, one) = (top & bottom, top ^ bottom);
            u64::from(((both & one >> 1 | one & both >> 1) << 8).count_ones())
        };
        (self.cell(0, 0)..last).step_by(56).map(in_word).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.len()
    }

    /// Reads the cells from the one behind `cell` onwards.
    #[inline(always)]
    fn read<const FORWARD: bool>(&self, cell: u32) -> View<FORWARD> {
        let word = |first: u32| {
            let bytes = &self.bytes[first as usize..first as usize + 8];
            u64::from_le_bytes(bytes.try_into().expect("eight bytes"))
        };
        View(match FORWARD {
            true => word((cell - 1) / 8) >> ((cell - 1) % 8),
            false => word((cell + 1) / 8 - 7) << (7 - (cell + 1) % 8),
        })
    }
}

/// Cells of one line, in the order in which a scan meets them: from the lowest bit if it goes
/// `FORWARD`, and otherwise from the highest. Place 1 is the cursor, and place 0 is behind it.
#[derive(Clone, Copy)]
struct View<const FORWARD: bool>(u64);

impl<const FORWARD: bool> View<FORWARD> {
    /// Returns, at each place, the cell that lies `count` places after it.
    #[inline(always)]
    fn after(self, count: u32) -> u64 {
        if FORWARD { self.0.wrapping_shr(count) } else { self.0.wrapping_shl(count) }
    }

    /// Returns, at each place, the cell before it.
    #[inline(always)]
    fn before(self) -> u64 {
        if FORWARD { self.0 << 1 } else { self.0 >> 1 }
    }

    #[inline(always)]
    fn is_set(self, place: u32) -> bool {
        self.after(place) & if FORWARD { 1 } else { 1 << 63 } != 0
    }

    /// Counts the zeros between the cursor and the next 1.
    #[inline(always)]
    fn zeros_ahead(self) -> u32 {
        if FORWARD { self.after(2).trailing_zeros() } else { self.after(2).leading_zeros() }
    }
}

/// An open cell, and what lies ahead of it in its own line and in the two beside that. The cursor
/// moves diagonally: one cell ahead, and over to the `next` line.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a, const FORWARD: bool> {
    lines: &'a Lines,
    cell: u32,
    /// What is added to a cell's number to get to the `next` line.
    sideways: i32,
    previous: View<FORWARD>,
    own: View<FORWARD>,
    next: View<FORWARD>,
}

/// Where a scan along a line ends.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) steps: u32,
    /// Whether it is a corner. Otherwise it is a wall, or lies beyond the scan's limit.
    pub(super) is_corner: bool,
}

impl<'a, const FORWARD: bool> Cursor<'a, FORWARD> {
    /// Returns a cursor on `cell`, which moves to higher lines if `is_rising`.
    #[inline(always)]
    pub(super) fn new(lines: &'a Lines, cell: u32, is_rising: bool) -> Self {
        let sideways = if is_rising { lines.stride as i32 } else { -(lines.stride as i32) };
        let previous = lines.read(cell.wrapping_add_signed(-sideways));
        let (own, next) = (lines.read(cell), lines.read(cell.wrapping_add_signed(sideways)));
        Self { lines, cell, sideways, previous, own, next }
    }

    /// Returns whether a diagonal step is allowed.
    #[inline(always)]
    pub(super) fn can_step(&self) -> bool {
        View::<FORWARD>(self.own.after(1) & self.next.0 & self.next.after(1)).is_set(1)
    }

    /// Takes a diagonal step. Two of the three lines are known already.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        self.cell = self.cell.wrapping_add_signed(self.sideways + if FORWARD { 1 } else { -1 });
        (self.previous, self.own) = (View(self.own.after(1)), View(self.next.after(1)));
        self.next = self.lines.read(self.cell.wrapping_add_signed(self.sideways));
    }

    /// Scans up to `limit` cells ahead for a wall, or for a corner: a cell just past the end of a wall
    /// in one of the lines beside it.
    #[inline(always)]
    pub(super) fn jump(&self, limit: u32) -> Stop {
        self.next_stop(limit, |Cursor { previous, next, .. }| {
            previous.0 & !previous.before() | next.0 & !next.before()
        })
    }

    /// Counts the open cells before the next wall. Any number over `limit` may stand for more.
    #[inline(always)]
    pub(super) fn clearance(&self, limit: u32) -> u32 {
        self.next_stop(limit, |_| 0).steps - 1
    }

    #[inline(always)]
    fn next_stop(&self, limit: u32, corners: impl Fn(&Self) -> u64) -> Stop {
        let (mut cursor, mut passed) = (*self, 0);
        loop {
            let zeros = View::<FORWARD>(!cursor.own.0 | corners(&cursor)).zeros_ahead();
            if (zeros < SIGHT) | (passed + SIGHT >= limit) {
                let steps = passed + zeros + 1;
                return Stop { steps, is_corner: cursor.own.is_set(zeros + 2) & (steps <= limit) };
            }
            passed += SIGHT;
            let cell = if FORWARD { self.cell + passed } else { self.cell - passed };
            cursor = Self::new(self.lines, cell, self.sideways > 0);
        }
    }
}
