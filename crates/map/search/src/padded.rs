//! A map with walls around it, so that a step is an addition and needs no edge test.

use gridbench_grid::bits::bits_to_bytes;
use gridbench_grid::{Grid, Pos};

/// A byte for each cell, with a wall after each row and a row of walls at either end.
///
/// A *cell* is an index into the bytes. Cells order as their positions do.
#[derive(Clone)]
pub struct Padded {
    /// Adding this to a cell gives the cell below it.
    pub stride: u32,
    /// 1 for an open cell, and otherwise 0.
    pub bytes: Vec<u8>,
}

impl Padded {
    /// Returns the open cells of `grid`.
    pub fn new(grid: &Grid) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        let stride = cols as usize + 1;
        let mut bytes = vec![0; (rows as usize + 2) * stride + 8];
        // Each write covers eight cells. A row's last write may spill zeros into the next row,
        // which overwrites them.
        for row in 0..rows {
            let mut first = (row as usize + 1) * stride;
            for word in 0..cols.div_ceil(64) {
                let (open, writes) = (grid.row_word(row, word), (cols - 64 * word).div_ceil(8));
                for eight in open.to_le_bytes().into_iter().take(writes as usize) {
                    bytes[first..first + 8].copy_from_slice(&bits_to_bytes(eight).to_le_bytes());
                    first += 8;
                }
            }
        }
        Self { stride: cols + 1, bytes }
    }

    /// Returns the cell at `pos`.
    #[inline]
    pub fn cell(&self, pos: Pos) -> u32 {
        (pos.row + 1) * self.stride + pos.col
    }

    /// Returns the position of `cell`.
    #[inline]
    pub fn pos(&self, cell: u32) -> Pos {
        pos(cell, self.stride)
    }
}

/// Returns the position of `cell` on a padded map that has this `stride`.
#[inline]
pub(crate) fn pos(cell: u32, stride: u32) -> Pos {
    Pos::new(cell / stride - 1, cell % stride)
}
