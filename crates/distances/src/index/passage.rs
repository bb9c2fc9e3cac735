//! The shortest way through a given sequence of doors, from any column, in four numbers.
//!
//! It never pays to step sideways before a door forces it: the step can as well be taken later. So
//! a door moves a walker to its nearest column, and doors in sequence act like one. If they share
//! columns, those are the one door. If not, every walker is pressed against the same corner, and
//! takes the same way from there.
//!
//! ```text
//! . . . . . . .        . . . . . . .
//! # . . . . # #        # . . # # # #
//! # # . . . . #        # . . . . . #
//! . . . . . . .        # # # # . . #
//!     ^---^                ^
//! ```
//!
//! A walker who lands on a run reaches all its cells soonest from that landing.

use super::runs::Door;

/// The way from each cell of one run to another run.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    /// The first column to leave from.
    pub(super) left: u32,
    /// The last. If it is not `left`, all the way is straight up or down.
    pub(super) right: u32,
    /// The steps from any of those columns.
    pub(super) steps: u32,
    /// Added to the column left from, it gives the cell landed on. It wraps.
    offset: u32,
}

impl Passage {
    /// Stands in where there is no run to go to.
    pub(super) const NOWHERE: Self = Self { left: 1, right: 0, steps: 0, offset: 0 };

    /// From a run to itself. Its row begins at the cell `row_start`.
    #[inline(always)]
    pub(super) fn stay(row_start: u32) -> Self {
        Self { left: 0, right: u32::MAX, steps: 0, offset: row_start }
    }

    #[inline(always)]
    pub(super) fn leads_somewhere(self) -> bool {
        self.left <= self.right
    }

    /// The way through `door` and then through this passage.
    #[inline(always)]
    pub(super) fn behind(self, door: &Door) -> Self {
        let (left, right) = (door.nearest(self.left), door.nearest(self.right));
        let onward = left.max(self.left).min(self.right);
        let steps = self.steps + 1 + onward.abs_diff(left);
        Self { left, right, steps, offset: self.offset.wrapping_add(onward).wrapping_sub(left) }
    }

    /// The cell that a walker from column `col` lands on, and the steps to it.
    #[inline(always)]
    pub(super) fn walk(self, col: u32) -> (u32, u32) {
        let from = col.max(self.left).min(self.right);
        (self.offset.wrapping_add(from), self.steps + from.abs_diff(col))
    }
}

impl Door {
    /// Its column that is nearest to `col`.
    #[inline(always)]
    pub(super) fn nearest(&self, col: u32) -> u32 {
        col.max(self.left).min(self.right)
    }
}
