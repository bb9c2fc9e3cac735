//! Which inputs a solution must get right.

use gridbench_generators::Family;
use gridbench_problems::{Problem, Size};

/// The default is the judge's limits and guarantees.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Draw maps from this family only. Shrinking may leave it.
    pub family: Option<Family>,
    /// The most rows and columns, in place of the judge's.
    pub size: Option<Size>,
}

impl Scope {
    pub(crate) fn largest<P: Problem>(&self) -> Size {
        self.size.unwrap_or_else(|| Size::of(P::JUDGE_SIDE, P::JUDGE_SIDE))
    }

    /// The largest size that has no side over `side`.
    pub(crate) fn up_to<P: Problem>(&self, side: u32) -> Size {
        let largest = self.largest::<P>();
        Size::of(largest.rows().min(side), largest.cols().min(side))
    }

    pub(crate) fn has_room_for<P: Problem>(&self, input: &P) -> bool {
        let (size, largest) = (input.grid().size(), self.largest::<P>());
        size.rows() <= largest.rows() && size.cols() <= largest.cols()
    }
}
