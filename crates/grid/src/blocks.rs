//! A large map as overlapping boards of 64 x 64.
//!
//! Each block owns a *core* of 48 x 48 cells. Around it lies a *halo* 8 cells deep, which repeats
//! its neighbours' cells. Nothing from beyond the halo can reach the core in 8 steps, so a search
//! can take that many in registers before it looks at another block.

use crate::bits::low_bits;
use crate::board::Board;
use crate::simd::Simd;
use crate::{Grid, Pos};

/// One block. Its first and last band are halo.
pub type Block<S> = Board<S, 8>;

/// The depth of the halo.
pub const HALO: u32 = 8;
/// The side of the core.
pub const CORE: u32 = 64 - 2 * HALO;
/// The core's columns in a row of a block.
pub const CORE_COLUMNS: u64 = low_bits(CORE) << HALO;

/// Whether blocks suit `grid`. On a thinner map they would be mostly empty.
pub fn suit(grid: &Grid) -> bool {
    grid.size().rows().min(grid.size().cols()) >= 24
}

/// A set of cells. Empty blocks surround the map, so every block of it has eight neighbours.
#[derive(Clone)]
pub struct Blocks<S: Simd> {
    /// The level that the blocks are for.
    pub simd: S,
    stride: usize,
    /// The blocks, in reading order.
    pub boards: Vec<Block<S>>,
}

impl<S: Simd> Blocks<S> {
    /// The open cells of `grid`, in cores and halos.
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        let stride = cols.div_ceil(CORE) as usize + 1;
        let count = stride * (rows.div_ceil(CORE) as usize + 2) + 1;
        let mut blocks = Self { simd, stride, boards: vec![Block::empty(simd); count] };
        for top in (0..rows).step_by(CORE as usize) {
            for left in (0..cols).step_by(CORE as usize) {
                let (block, _) = blocks.locate(Pos::new(top, left));
                let (first_col, indent) = (left.saturating_sub(HALO), HALO.saturating_sub(left));
                let on_map = low_bits(cols - first_col);
                let board = &mut blocks.boards[block];
                for row in top.saturating_sub(HALO)..rows.min(top + CORE + HALO) {
                    let cells = grid.bits().window(grid.size().index(Pos::new(row, first_col)));
                    board.set_row(row + HALO - top, (cells & on_map) << indent);
                }
            }
        }
        blocks
    }

    /// An empty set over the same map.
    #[inline(always)]
    pub fn emptied(&self) -> Self {
        Self { boards: vec![Block::empty(self.simd); self.boards.len()], ..*self }
    }

    /// The cells of a block's core.
    #[inline(always)]
    pub fn core(&self) -> Block<S> {
        let row = CORE_COLUMNS;
        Block::from_bands(self.simd, [0, row, row, row, row, row, row, 0])
    }

    /// The distance between a block and the one below it.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The block whose core holds `pos`, and the place of `pos` on its board.
    #[inline(always)]
    pub fn locate(&self, Pos { row, col }: Pos) -> (usize, Pos) {
        let block = ((row / CORE) as usize + 1) * self.stride + (col / CORE) as usize + 1;
        (block, Pos::new(row % CORE + HALO, col % CORE + HALO))
    }

    /// The position on the map of a `place` on the board of `block`.
    #[inline(always)]
    pub fn pos(&self, block: usize, place: Pos) -> Pos {
        let (block, stride) = (block as u32, self.stride as u32);
        let (top, left) = ((block / stride - 1) * CORE, (block % stride - 1) * CORE);
        Pos::new(top + place.row - HALO, left + place.col - HALO)
    }

    /// Whether a core holds `pos`.
    #[inline(always)]
    pub fn contains(&self, pos: Pos) -> bool {
        let (block, place) = self.locate(pos);
        self.boards[block].row(place.row) >> place.col & 1 == 1
    }

    /// Adds `pos` to its core if it is missing, and else removes it. Halos are left alone.
    #[inline(always)]
    pub fn toggle(&mut self, pos: Pos) {
        let (block, place) = self.locate(pos);
        self.boards[block].toggle(place);
    }
}
