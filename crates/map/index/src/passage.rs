//! A *passage*: the shortest way through a given sequence of doors, from any starting column. Four
//! numbers describe it, however many doors there are.
//!
//! It never helps to step sideways before a door forces it, because the same step can be taken
//! later. So a walker goes straight on, and each door moves it to that door's nearest column. A
//! sequence of doors therefore acts like a single door. If the doors share some columns, as on the
//! left below, those columns are the single door. If they share none, as on the right, every walker
//! is pushed against the same corner, and all take the same way from there. `^` marks the single
//! door.
//!
//! ```text
//! . . . . . . .        . . . . . . .
//! # . . . . # #        # . . # # # #
//! # # . . . . #        # . . . . . #
//! . . . . . . .        # # # # . . #
//!     ^---^                ^
//! ```
//!
//! From the cell where a walker lands, walking along the run gives a shortest way to each of its
//! cells.

use crate::runs::{Cell, Span};

/// The way from each cell of one run to another run.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    /// The cells from which a walker leaves. If there is more than one, the whole way is straight
    /// up or down.
    pub(crate) door: Span,
    /// The steps from any of those cells.
    pub(crate) steps: u32,
    /// Adding this to the cell where a walker leaves gives the cell where it lands.
    pub(crate) offset: Cell,
}

impl Passage {
    /// The passage of a run that has no junction to go to.
    pub(crate) const NOWHERE: Self = Self::stay(Span { first: 1, last: 0 });

    /// Returns the passage from a run to itself.
    #[inline(always)]
    pub(crate) const fn stay(run: Span) -> Self {
        Self { door: run, steps: 0, offset: 0 }
    }

    #[inline(always)]
    pub(crate) fn leads_somewhere(self) -> bool {
        self.door.first <= self.door.last
    }

    /// Extends this passage backwards by one run. The result starts in `run`, takes one `step` into
    /// the run where this passage starts, and then follows this passage.
    #[inline(always)]
    pub(crate) fn entered_from(self, run: Span, step: Cell) -> Self {
        let (first, last) =
            (run.nearest(self.door.first - step), run.nearest(self.door.last - step));
        let (landing, steps) = self.walk(first + step);
        Self { door: Span { first, last }, steps: steps + 1, offset: landing - first }
    }

    /// Returns the cell that a walker from `cell` lands on, and the steps to it.
    #[inline(always)]
    pub(crate) fn walk(self, cell: Cell) -> (Cell, u32) {
        let from = self.door.nearest(cell);
        (from + self.offset, self.steps + from.abs_diff(cell))
    }
}
