//! The input, and the rules that make it valid.

use gridbench_core::require_open;

use crate::listing::Listing;
use crate::{Grid, InvalidInput, Pos};

/// The most pairs that an input may have: 2^24.
pub const MAX_PAIRS: usize = 1 << 24;

/// Pairs of open cells on one map, each of which asks for its distance.
///
/// `Display` writes the plain form, and `FromStr` reads it.
#[derive(Clone, Debug)]
pub struct Routes {
    grid: Grid,
    pairs: Vec<(Pos, Pos)>,
    pub(crate) listing: Listing,
}

impl Routes {
    /// An input, if there are at most [`MAX_PAIRS`] pairs and all their cells are open.
    pub fn new(grid: Grid, pairs: Vec<(Pos, Pos)>) -> Result<Self, InvalidInput> {
        if pairs.len() > MAX_PAIRS {
            return Err(InvalidInput::new(too_many_pairs()));
        }
        for (&(start, goal), number) in pairs.iter().zip(1..) {
            require_open(&grid, start, format_args!("the start of pair {number}"))?;
            require_open(&grid, goal, format_args!("the goal of pair {number}"))?;
        }
        Ok(Self::of_checked(grid, pairs))
    }

    /// An input without checks, for a parser that has already checked each cell.
    pub(crate) fn of_checked(grid: Grid, pairs: Vec<(Pos, Pos)>) -> Self {
        Self { grid, pairs, listing: Listing::default() }
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Each start with its goal, in the order of the text.
    #[inline]
    pub fn pairs(&self) -> &[(Pos, Pos)] {
        &self.pairs
    }

    /// Internal: what its file said besides.
    #[doc(hidden)]
    pub fn listing(&self) -> &Listing {
        &self.listing
    }
}

impl PartialEq for Routes {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && self.pairs == other.pairs
    }
}

impl Eq for Routes {}

pub(crate) fn too_many_pairs() -> String {
    format!("that is over the limit of {MAX_PAIRS} pairs")
}
