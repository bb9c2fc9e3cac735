//! Which inputs a solution must get right.

use gridbench_generators::{Family, Generate};
use gridbench_problems::Size;

use crate::maps::size;

/// The default is the judge's limits and guarantees.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// Draw maps from this family only. Shrinking may leave it.
    pub family: Option<Family>,
    /// The most rows and columns, in place of the judge's.
    pub size: Option<Size>,
}

impl Scope {
    pub(crate) fn largest<P: Generate>(&self) -> Size {
        self.size.unwrap_or_else(|| size(P::DEFAULTS.0 as u32, P::DEFAULTS.0 as u32))
    }

    /// The largest size that has no side over `side`.
    pub(crate) fn up_to<P: Generate>(&self, side: u32) -> Size {
        let largest = self.largest::<P>();
        size(largest.rows().min(side), largest.cols().min(side))
    }

    pub(crate) fn has_room_for<P: Generate>(&self, input: &P) -> bool {
        let (size, largest) = (input.grid().size(), self.largest::<P>());
        size.rows() <= largest.rows() && size.cols() <= largest.cols()
    }
}
