//! The eight moves, on a map with walls all round, so that no step tests for the edge.

use crate::{Grid, Pos};

/// A step, as a change of row and of column.
pub(crate) type Heading = (i8, i8);

pub(crate) const HEADINGS: [Heading; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Returns the cell that is `steps` from `pos`. The row above the map is `u32::MAX`.
#[inline]
pub(crate) fn ahead(pos: Pos, (down, right): Heading, steps: u32) -> Pos {
    let along = |start: u32, sign: i8| start.wrapping_add_signed(i32::from(sign) * steps as i32);
    Pos::new(along(pos.row, down), along(pos.col, right))
}

/// A map at a byte a cell.
pub(crate) struct Padded {
    stride: usize,
    open: Vec<bool>,
}

impl Padded {
    pub(crate) fn new(grid: &Grid) -> Self {
        let (rows, stride) = (grid.size().rows() as usize + 2, grid.size().cols() as usize + 2);
        let mut map = Self { stride, open: vec![false; rows * stride] };
        for pos in grid.open_cells() {
            let index = map.index(pos);
            map.open[index] = true;
        }
        map
    }

    /// Returns the number of cells, with the walls around them.
    pub(crate) fn cells(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        pos.row.wrapping_add(1) as usize * self.stride + pos.col.wrapping_add(1) as usize
    }

    /// The position of the cell at `index`.
    pub(crate) fn pos(&self, index: usize) -> Pos {
        Pos::new((index / self.stride - 1) as u32, (index % self.stride - 1) as u32)
    }

    /// Returns whether the cell one step from `pos` is open.
    #[inline]
    pub(crate) fn is_open(&self, pos: Pos, (down, right): Heading) -> bool {
        let offset = isize::from(down) * self.stride as isize + isize::from(right);
        self.open[self.index(pos).wrapping_add_signed(offset)]
    }

    /// Returns whether a step from the open cell `pos` ends on an open cell, and cuts no corner.
    #[inline]
    pub(crate) fn may_step(&self, pos: Pos, (down, right): Heading) -> bool {
        self.is_open(pos, (down, right))
            & self.is_open(pos, (down, 0))
            & self.is_open(pos, (0, right))
    }
}
