//! One colour of a chessboard, at two rows a word.
//!
//! A step always changes colour, so a frontier uses only every other bit of a row, and the next row
//! uses the others. Laying the two on top of each other halves the vectors:
//!
//! ```text
//! row 0    a . b . c .
//! row 1    . d . e . f      ->      a d b e c f
//! ```

use crate::Pos;
use crate::blocks::Block;
use crate::board::Board;
use crate::simd::{LANES, Simd};

/// Cells of one colour of a [`Block`]. Its row `i` holds the block's rows `2i` and `2i + 1`.
pub type Half<S> = Board<S, 4>;

/// A colour, as the columns in which it lies on the upper row of a pair.
#[derive(Clone, Copy)]
pub struct Colour<S: Simd> {
    upper: Half<S>,
}

impl<S: Simd> Colour<S> {
    /// The colour of `pos`.
    #[inline(always)]
    pub fn of(simd: S, pos: Pos) -> Self {
        const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
        Self { upper: Half::from_bands(simd, [EVEN_COLUMNS << ((pos.row + pos.col) % 2); LANES]) }
    }

    /// The cells of `block` that have this colour, and those that have the other.
    #[inline(always)]
    pub fn split(&self, block: &Block<S>) -> (Half<S>, Half<S>) {
        let (uppers, lowers) = block.unzip();
        (self.upper.select(uppers, lowers), self.upper.select(lowers, uppers))
    }

    /// The block of `own` cells of this colour and `other` cells of the other.
    #[inline(always)]
    pub fn join(&self, own: Half<S>, other: Half<S>) -> Block<S> {
        Block::zip(self.upper.select(own, other), self.upper.select(other, own))
    }

    /// The cells of `open` that are one step from `cells`, which have this colour.
    #[inline(always)]
    pub fn step_from(&self, cells: Half<S>, open: Half<S>) -> Half<S> {
        within_pair(cells).or_and(self.upper.select(cells.moved_up(), cells.moved_down()), open)
    }

    /// The cells of `open` that are one step from `cells`, which have the other colour.
    #[inline(always)]
    pub fn step_to(&self, cells: Half<S>, open: Half<S>) -> Half<S> {
        within_pair(cells).or_and(self.upper.select(cells.moved_down(), cells.moved_up()), open)
    }
}

/// Steps left, right and to the other row of the pair, which is the same bit in the other colour.
#[inline(always)]
fn within_pair<S: Simd>(cells: Half<S>) -> Half<S> {
    (cells << 1).or_or(cells >> 1, cells)
}
