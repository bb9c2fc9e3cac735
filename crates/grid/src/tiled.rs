//! Sets of cells cut into 8 x 8 tiles, one word each.
//!
//! A search front is a diagonal line. It crosses a 64-cell row at one cell, but a tile at up to
//! eight, so tiles get more from each word than rows do.

use crate::bits::ones;
use crate::{Grid, Pos};

/// A tile's left column. Bit `8 * row + col` is the cell at `row` and `col` of the tile.
pub const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
/// A tile's right column.
pub const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// Some cells of one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// An index into [`Tiled::words`].
    pub tile: usize,
    /// The cells.
    pub cells: u64,
}

impl Patch {
    /// The first cell alone.
    #[inline]
    pub fn first(self) -> Self {
        Self { cells: self.cells & self.cells.wrapping_neg(), ..self }
    }

    /// The cells that are also among `cells`, if there are any.
    #[inline]
    pub fn within(self, cells: u64) -> Option<Self> {
        (self.cells & cells != 0).then_some(Self { cells: self.cells & cells, ..self })
    }

    /// Each cell alone.
    pub fn each(self) -> impl Iterator<Item = Self> {
        ones(self.cells).map(move |bit| Self { cells: 1 << bit, ..self })
    }
}

/// A set of cells. Empty tiles surround the map, so every tile of it has four neighbours.
#[derive(Clone, Debug)]
pub struct Tiled {
    stride: usize,
    /// The tiles, in reading order.
    pub words: Vec<u64>,
}

impl Tiled {
    /// The open cells of `grid`.
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        let across = cols.div_ceil(8) as usize;
        let stride = across + 1;
        let mut words = vec![0; stride * (rows.div_ceil(8) as usize + 2)];
        for (top, band) in (0..rows).step_by(8).zip(words[stride..].chunks_mut(stride)) {
            for (word, tiles) in (0..).zip(band[..across].chunks_mut(8)) {
                let mut block = [0; 8];
                for (row, bits) in (top..rows).zip(&mut block) {
                    *bits = grid.row_word(row, word);
                }
                tiles.iter_mut().zip(transpose_bytes(block)).for_each(|(tile, bits)| *tile = bits);
            }
        }
        Self { stride, words }
    }

    /// The distance between a tile and the one below it.
    #[inline]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The cell at `pos`.
    #[inline]
    pub fn patch(&self, Pos { row, col }: Pos) -> Patch {
        let tile = (row as usize / 8 + 1) * self.stride + col as usize / 8;
        Patch { tile, cells: 1 << (row % 8 * 8 + col % 8) }
    }

    /// Removes eight rows of 64 `cells`, whose top left is at the corner of a tile.
    #[inline]
    pub fn remove_rows(&mut self, corner: Pos, cells: [u64; 8]) {
        let first = self.patch(corner).tile;
        for (tile, cells) in self.words.iter_mut().skip(first).zip(transpose_bytes(cells)) {
            *tile &= !cells;
        }
    }

    /// The position of the first cell of `patch`.
    #[inline]
    pub fn pos(&self, patch: Patch) -> Pos {
        let (tile, stride) = (patch.tile as u32, self.stride as u32);
        let bit = patch.cells.trailing_zeros();
        Pos::new((tile / stride - 1) * 8 + bit / 8, tile % stride * 8 + bit % 8)
    }
}

/// The cells one step from `patch`: in its tile, then in the tiles above, left, right and below.
#[inline(always)]
pub fn around(Patch { tile, cells }: Patch, stride: usize) -> [Patch; 5] {
    let (left, right) = (cells & LEFT_EDGE, cells & RIGHT_EDGE);
    [
        Patch { tile, cells: cells >> 8 | (cells ^ left) >> 1 | (cells ^ right) << 1 | cells << 8 },
        Patch { tile: tile - stride, cells: cells << 56 },
        Patch { tile: tile - 1, cells: left << 7 },
        Patch { tile: tile + 1, cells: right >> 7 },
        Patch { tile: tile + stride, cells: cells >> 56 },
    ]
}

/// Eight rows of 64 cells become eight tiles: swap blocks of 4, 2 and 1 bytes across the diagonal.
#[inline(always)]
fn transpose_bytes(mut words: [u64; 8]) -> [u64; 8] {
    for (bytes, low) in [(4, 0xFFFF_FFFF), (2, 0xFFFF_0000_FFFF), (1, 0x00FF_00FF_00FF_00FF)] {
        for at in 0..8 {
            if at & bytes == 0 {
                let swapped = (words[at] >> (8 * bytes) ^ words[at | bytes]) & low;
                words[at] ^= swapped << (8 * bytes);
                words[at | bytes] ^= swapped;
            }
        }
    }
    words
}
