//! The city in a form in which a corridor is quick to follow.

use gridbench_grid::bits::Bits;
use gridbench_search::padded::Padded;

use crate::{Grid, Pos};

/// The city with a wall around it, a byte a cell.
pub(super) struct Roads {
    pub(super) stride: u32,
    /// A bit for each side that leads to a road: up, left, right and down.
    pub(super) sides: Vec<u8>,
}

impl Roads {
    pub(super) fn new(grid: &Grid) -> Self {
        let Padded { stride, bytes: open } = Padded::new(grid);
        let stride = stride as usize;
        let mut sides = vec![0; open.len()];
        let rows = open.iter().zip(open[stride - 1..].windows(3)).zip(&open[2 * stride..]);
        for (sides, ((up, row), down)) in sides[stride..].iter_mut().zip(rows) {
            *sides = row[1] * (up | row[0] << 1 | row[2] << 2 | down << 3);
        }
        Self { stride: stride as u32, sides }
    }

    pub(super) fn cell(&self, pos: Pos) -> u32 {
        (pos.row + 1) * self.stride + pos.col
    }

    pub(super) fn pos(&self, cell: u32) -> Pos {
        Pos::new(cell / self.stride - 1, cell % self.stride)
    }

    /// Follows a corridor from `cell` to the next of `marks`, and closes it. Gives that cell and the
    /// steps to it, unless no corridor is left.
    pub(super) fn take_corridor(&mut self, mut cell: u32, marks: &Bits) -> Option<(u32, u32)> {
        let moves = [self.stride.wrapping_neg(), u32::MAX, 1, self.stride];
        let (mut side, mut steps) = (self.sides[cell as usize].checked_ilog2()?, 0);
        self.sides[cell as usize] ^= 1 << side;
        loop {
            (cell, steps) = (cell.wrapping_add(moves[side as usize % 4]), steps + 1);
            let onward = self.sides[cell as usize] ^ (8 >> side);
            if marks.get(cell as usize) {
                self.sides[cell as usize] = onward;
                return Some((cell, steps));
            }
            side = onward.trailing_zeros();
        }
    }
}
