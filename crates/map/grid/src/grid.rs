//! The map that every solver starts from.

use crate::bits::{Bits, low_bits};
use crate::{Pos, Size};

/// A rectangle of open and closed cells, at one bit per cell.
///
/// Open cells are the ones a path may use: land, road or field.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    /// Reading order with no padding, so that a tall thin map costs no more than a square one.
    bits: Bits,
}

impl Grid {
    /// Returns a grid whose cells are open where `is_open` says so. It is asked in reading order.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Pos) -> bool) -> Self {
        let mut bits = Bits::zeros(size.cells());
        size.positions().enumerate().for_each(|(index, pos)| bits.set(index, is_open(pos)));
        Self { size, bits }
    }

    /// Internal: returns the grid whose cells, in reading order, are `bits`.
    #[doc(hidden)]
    pub fn from_bits(size: Size, bits: Bits) -> Self {
        debug_assert_eq!(size.cells(), bits.count());
        Self { size, bits }
    }

    /// Returns the shape.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Returns whether `pos` is on the map and open.
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.size.contains(pos) && self.bits.get(self.size.index(pos))
    }

    /// Opens or closes a cell.
    ///
    /// # Panics
    /// If `pos` is off the map.
    #[inline]
    pub fn set_open(&mut self, pos: Pos, open: bool) {
        assert!(self.size.contains(pos), "{pos:?} is off a {} map", self.size);
        self.bits.set(self.size.index(pos), open);
    }

    /// Returns the number of open cells.
    #[inline]
    pub fn open_count(&self) -> usize {
        self.bits.count_ones()
    }

    /// Returns the open cells, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> + '_ {
        self.bits.ones().map(|index| self.size.pos(index))
    }

    /// Internal: returns the open cells one step from `pos`, in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn open_neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> + '_ {
        self.size.neighbours(pos).filter(|&next| self.is_open(next))
    }

    /// Internal: returns the cells in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn bits(&self) -> &Bits {
        &self.bits
    }

    /// Internal: returns the 64 cells of `row` from column `64 * word` on; closed past the right
    /// edge.
    #[doc(hidden)]
    #[inline]
    pub fn row_word(&self, row: u32, word: u32) -> u64 {
        let start = self.size.index(Pos::new(row, word * 64));
        self.bits.window(start) & low_bits(self.size.cols() - word * 64)
    }
}
