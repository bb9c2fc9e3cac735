//! A block of 64 x 64 cells, with the two colours of the chessboard stored apart.
//!
//! A step always changes colour, so all the cells of a frontier have one colour. Storing the
//! colours apart lets a row of the frontier fit in 32 bits, and halves the work of a step.
//!
//! ```text
//! row 0    a A b B c C         black: a b c     white: A B C
//! row 1    D d E e F f         black: d e f     white: D E F
//! ```
//!
//! A cell's neighbours above and below then have the same bit number as the cell, and so has one
//! neighbour beside it. The fourth is one shift away, left or right by the parity of the row. Rows
//! are dealt to four vectors in turn, as on a [`Board`], so a step is one shift and two logic
//! operations per vector.
//!
//! A word holds two rows, four apart. A lane holds a band of eight rows, and the first and the last
//! lane are the halo.

use gridbench_grid::bits::low_bits;
use gridbench_grid::simd::{LANES, Simd};
use gridbench_grid::{Grid, Pos, vectorized};

use crate::board::Board;

/// The depth of a block's halo, in cells.
pub const HALO: u32 = 8;
/// The side of a block's core, in cells.
pub const CORE: u32 = 64 - 2 * HALO;

/// Cells of one colour.
pub type OneColour<S> = Board<S, 4>;
/// Cells of both: the black half and the white half, [zipped](Board::zip).
pub type Both<S> = Board<S, 8>;

/// The cells whose row and column add up to an even number.
pub const BLACK: usize = 0;
/// The other cells.
pub const WHITE: usize = 1;

/// `count` columns from `first` on, in both rows of a word.
pub const fn columns(first: u32, count: u32) -> u64 {
    (low_bits(count / 2) << (first / 2)) * (1 << 32 | 1)
}

/// Returns the board that has `word` in every lane of every vector.
#[inline(always)]
pub fn in_every_band<S: Simd, const V: usize>(simd: S, word: u64) -> Board<S, V> {
    Board::from_bands(simd, [word; LANES])
}

/// Returns the cells of a block's core.
#[inline(always)]
pub fn core<S: Simd>(simd: S) -> Both<S> {
    let row = columns(HALO, CORE);
    Both::from_bands(simd, [0, row, row, row, row, row, row, 0])
}

/// Returns the cells of `open` that are one step from `cells`, which have the colour `FROM`.
#[inline(always)]
pub fn step<S: Simd, const FROM: usize>(
    simd: S,
    cells: OneColour<S>,
    open: OneColour<S>,
) -> OneColour<S> {
    let [a, b, c, d] = cells.vectors();
    let beside = match FROM {
        BLACK => [simd.shr(a, 1), simd.shl(b, 1), simd.shr(c, 1), simd.shl(d, 1)],
        _ => [simd.shl(a, 1), simd.shr(b, 1), simd.shl(c, 1), simd.shr(d, 1)],
    };
    // The moves between lanes are slowest, so they come last.
    let (above, below) = (simd.to_next_half_lane(d), simd.to_previous_half_lane(a));
    let near = OneColour::from_vectors(simd, beside)
        .or_or(cells, OneColour::from_vectors(simd, [b, a, b, c]));
    near.or_and(OneColour::from_vectors(simd, [above, c, d, below]), open)
}

/// Where the map's cell at `pos` is in [`Both`], on the block whose core holds it.
#[inline]
pub fn bit(pos: Pos) -> Pos {
    let (row, col) = (pos.row % CORE + HALO, pos.col % CORE + HALO);
    Pos::new(row / 8 * 8 + row % 4 * 2 + (row + col) % 2, row / 4 % 2 * 32 + col / 2)
}

/// Returns the row and column within the block of a `bit` of [`Both`].
#[inline]
pub fn place(bit: Pos) -> Pos {
    let (row, colour) = (bit.row / 8 * 8 + bit.col / 32 * 4 + bit.row % 8 / 2, bit.row % 2);
    Pos::new(row, bit.col % 32 * 2 + (row + colour) % 2)
}

/// Returns the land of the block whose core starts at `corner`.
///
/// The outermost columns are left out, because a shift spills into them from the word's other row.
/// That is safe: a path that steps onto them cannot reach the core within the same visit.
#[inline(never)]
pub fn read<S: Simd>(simd: S, grid: &Grid, corner: Pos) -> Both<S> {
    vectorized!(simd, read_rows(simd, grid, corner))
}

#[inline(always)]
fn read_rows<S: Simd>(simd: S, grid: &Grid, corner: Pos) -> Both<S> {
    let size = grid.size();
    let (left, indent) = (corner.col.saturating_sub(HALO), HALO.saturating_sub(corner.col));
    let (top, bottom) =
        (corner.row.saturating_sub(HALO), size.rows().min(corner.row + CORE + HALO));
    let (mut rows, mut first) = (Both::empty(simd), size.index(Pos::new(top, left)));
    for row in top + HALO - corner.row..bottom + HALO - corner.row {
        rows.set_row(row, grid.bits().window(first));
        first += size.cols() as usize;
    }
    let inner = low_bits(size.cols() - left) << indent & low_bits(62) << 1;
    let mut both = exchange_colours(simd, rows << indent & in_every_band(simd, inner));
    for stage in UNSHUFFLE {
        both = swap_bits(simd, both, stage);
    }
    both
}

/// `cells` with a word for each row again.
#[inline(always)]
pub fn rows<S: Simd>(simd: S, mut cells: Both<S>) -> Board<S, 8> {
    for stage in UNSHUFFLE.into_iter().rev() {
        cells = swap_bits(simd, cells, stage);
    }
    let [a, e, f, b, c, g, h, d] = cells.vectors();
    let (first, second) = transpose(simd, [a, b, c, d], [e, f, g, h]);
    let ([a, b, c, d], [e, f, g, h]) = (first.vectors(), second.vectors());
    Board::from_vectors(simd, [a, b, c, d, e, f, g, h])
}

/// Regroups the rows by colour. Each word gets one colour of two rows, with their bits alternating.
#[inline(always)]
fn exchange_colours<S: Simd>(simd: S, rows: Board<S, 8>) -> Both<S> {
    let [a, b, c, d, e, f, g, h] = rows.vectors();
    let (even_columns, odd_columns) = transpose(simd, [a, b, c, d], [e, f, g, h]);
    let ([a, b, c, d], [e, f, g, h]) = (even_columns.vectors(), odd_columns.vectors());
    Both::from_vectors(simd, [a, e, f, b, c, g, h, d])
}

/// Exchanges the odd bits of `first` for the even bits of `second`.
#[inline(always)]
fn transpose<S: Simd>(
    simd: S,
    first: [S::Vector; 4],
    second: [S::Vector; 4],
) -> (OneColour<S>, OneColour<S>) {
    let (first, second) =
        (OneColour::from_vectors(simd, first), OneColour::from_vectors(simd, second));
    let even: OneColour<S> = in_every_band(simd, 0x5555_5555_5555_5555);
    (even.select(first, second << 1), even.select(first >> 1, second))
}

/// These swaps take the even bits of a word to its low half, and the odd bits to its high half.
const UNSHUFFLE: [(u64, u32); 5] = [
    (0x2222_2222_2222_2222, 1),
    (0x0C0C_0C0C_0C0C_0C0C, 2),
    (0x00F0_00F0_00F0_00F0, 4),
    (0x0000_FF00_0000_FF00, 8),
    (0x0000_0000_FFFF_0000, 16),
];

/// Swaps the bits of `mask` with those `distance` above them.
#[inline(always)]
fn swap_bits<S: Simd>(simd: S, words: Both<S>, (mask, distance): (u64, u32)) -> Both<S> {
    let different = (words ^ words >> distance) & in_every_band(simd, mask);
    words ^ different ^ different << distance
}
