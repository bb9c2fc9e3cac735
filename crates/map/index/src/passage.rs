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
//! A walker who lands on a run has a shortest way to each of its cells through that landing.

use crate::runs::{Cell, Span};

/// The way from each cell of one run to another run.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// The cells to leave from. If they are more than one, all the way is straight up or down.
    pub(crate) door: Span,
    /// The steps from any of those cells.
    pub(crate) steps: u32,
    /// Added to the cell left from, it gives the cell landed on.
    pub(crate) offset: Cell,
}

impl Passage {
    /// Stands in where there is no run to go to.
    pub(crate) const NOWHERE: Self = Self::stay(Span { first: 1, last: 0 });

    /// From a run to itself.
    #[inline(always)]
    pub(crate) const fn stay(run: Span) -> Self {
        Self { door: run, steps: 0, offset: 0 }
    }

    #[inline(always)]
    pub(crate) fn leads_somewhere(self) -> bool {
        self.door.first <= self.door.last
    }

    /// The way from `run`, by a `step` into the run that this passage starts from, and then on.
    #[inline(always)]
    pub(crate) fn entered_from(self, run: Span, step: Cell) -> Self {
        let (first, last) =
            (run.nearest(self.door.first - step), run.nearest(self.door.last - step));
        let (landing, steps) = self.walk(first + step);
        Self { door: Span { first, last }, steps: steps + 1, offset: landing - first }
    }

    /// The cell that a walker from `cell` lands on, and the steps to it.
    #[inline(always)]
    pub(crate) fn walk(self, cell: Cell) -> (Cell, u32) {
        let from = self.door.nearest(cell);
        (from + self.offset, self.steps + from.abs_diff(cell))
    }
}
