//! The totals that a search found.

use std::fmt;
use std::iter::zip;

use gridbench_grid::simd::rows::SIDE;
use gridbench_grid::work;

use super::blocks::{BLOCK, Blocks, UNREACHED};
use super::query::TOO_FAR;
use crate::{Pos, Size};

/// The distance between the corners of two tiles. Neighbours share a row or a column, so that every
/// step lies within some tile.
pub const STRIDE: usize = SIDE - 1;

/// Which cells a block holds.
#[derive(Clone, Copy)]
pub enum Layout {
    /// A square. A cell that tiles share is read from the lowest and rightmost of them.
    Tiles { across: usize },
    /// A stretch of the reading order, which wastes nothing on a thin map.
    Stretches,
}

impl Layout {
    /// Returns the number of the block that holds `pos`, and its place in that block.
    #[inline(always)]
    pub fn locate(self, size: Size, pos: Pos) -> (usize, usize) {
        let (row, col) = (pos.row as usize, pos.col as usize);
        match self {
            Self::Tiles { across } => {
                (row / STRIDE * across + col / STRIDE, row % STRIDE * SIDE + col % STRIDE)
            }
            Self::Stretches => (size.index(pos) / BLOCK, size.index(pos) % BLOCK),
        }
    }
}

/// The least total cost of each cell of a [`Terrain`](crate::Terrain). It holds memory
/// only for the part of the map that was reached.
#[derive(Clone)]
pub struct TerrainField {
    pub(super) size: Size,
    pub(super) layout: Layout,
    pub(super) blocks: Blocks,
    /// A block may hold totals above this. They are not final, and count as out of reach.
    pub(super) limit: u32,
}

impl TerrainField {
    /// What an array of totals has for a wall, and for a cell that is out of reach.
    pub const NO_WAY: u32 = UNREACHED;

    /// Returns the total of `pos`, unless it is a wall, off the map or out of reach.
    #[inline]
    pub fn get(&self, pos: Pos) -> Option<u32> {
        let (number, place) =
            self.size.contains(pos).then(|| self.layout.locate(self.size, pos))?;
        let total = self.blocks.slots[self.blocks.slot(number)?].as_flattened()[place];
        (total <= self.limit).then_some(total)
    }

    /// Returns each cell within reach and its total, in no stated order.
    pub fn reached(&self) -> impl Iterator<Item = (Pos, u32)> + '_ {
        let stretches =
            self.blocks.numbers.iter().flat_map(|&number| self.stretches(number as usize));
        stretches
            .flat_map(|(first, totals)| (first..).zip(totals))
            .filter(|&(_, &total)| total <= self.limit)
            .map(|(index, &total)| (self.size.pos(index), total))
    }

    /// Returns the total of each cell, row by row.
    pub fn to_vec(&self) -> Vec<u32> {
        let mut totals = vec![0; self.size.cells()];
        self.write_to(&mut totals);
        totals
    }

    /// Writes the total of each cell, row by row.
    ///
    /// # Panics
    /// If `totals` is not as long as the map has cells.
    pub fn write_to(&self, totals: &mut [u32]) {
        assert_eq!(totals.len(), self.size.cells(), "a field has a total for each cell");
        totals.fill(Self::NO_WAY);
        let within = |total: u32| if total <= self.limit { total } else { Self::NO_WAY };
        for number in (0..self.blocks.count).filter(|&number| self.blocks.slot(number).is_some()) {
            for (first, stretch) in self.stretches(number) {
                // Most stretches are a tile's row, and a known length makes that a few vector moves.
                match (totals[first..].first_chunk_mut(), <&[u32; STRIDE]>::try_from(stretch)) {
                    (Some(out), Ok(row)) => *out = row.map(within),
                    _ => zip(&mut totals[first..], stretch)
                        .for_each(|(out, &total)| *out = within(total)),
                }
            }
        }
    }

    /// Reports the search that made this field as [work].
    pub(super) fn reported(self) -> Self {
        work::report_numbered_cells(|| self.reached().map(|(pos, total)| (total.into(), pos)));
        self
    }

    /// Returns whether a total within the limit is too large to report.
    pub(super) fn has_overflowed(&self) -> bool {
        // Tiles give up long before a total gets that large.
        matches!(self.layout, Layout::Stretches)
            && self.limit == TOO_FAR
            && self.blocks.slots.as_flattened().as_flattened().contains(&TOO_FAR)
    }

    /// Returns the cells of a block that exists, as stretches of the reading order: where each begins, and
    /// its totals.
    #[inline]
    fn stretches(&self, number: usize) -> impl Iterator<Item = (usize, &[u32])> {
        let (rows, cols) = (self.size.rows() as usize, self.size.cols() as usize);
        let (first, count, length) = match self.layout {
            Layout::Tiles { across } => {
                let (top, left) = (number / across * STRIDE, number % across * STRIDE);
                (top * cols + left, STRIDE.min(rows - top), STRIDE.min(cols - left))
            }
            Layout::Stretches => (number * BLOCK, 1, BLOCK.min(rows * cols - number * BLOCK)),
        };
        let slot = self.blocks.slot(number).expect("a block that exists");
        let totals = self.blocks.slots[slot].as_flattened();
        (0..count).map(move |row| (first + row * cols, &totals[row * SIDE..][..length]))
    }
}

impl fmt::Debug for TerrainField {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TerrainField").field("size", &self.size).finish_non_exhaustive()
    }
}
