//! Which steps are allowed, and what they cost.

use crate::{InvalidInput, Terrain};

/// The rule of moves on a [`Terrain`]. A step costs the cell that it enters, times `straight` or
/// `diagonal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moves {
    straight: u32,
    diagonal: Option<u32>,
    cut_corners: bool,
}

impl Moves {
    /// Up, down, left and right, each at the cost of the cell.
    pub const FOUR_WAYS: Self = Self { straight: 1, diagonal: None, cut_corners: false };

    /// Allows four ways, or eight with a `diagonal`. Each factor is from 1 to [`Terrain::MAX_TOTAL`].
    ///
    /// A diagonal step needs both cells beside it open, unless it may `cut_corners`.
    pub fn new(
        straight: u32,
        diagonal: Option<u32>,
        cut_corners: bool,
    ) -> Result<Self, InvalidInput> {
        for (name, factor) in [("straight", straight), ("diagonal", diagonal.unwrap_or(1))] {
            if !(1..=Terrain::MAX_TOTAL).contains(&factor) {
                let most = Terrain::MAX_TOTAL;
                return Err(InvalidInput::new(format!("{name} is from 1 to {most}, not {factor}")));
            }
        }
        Ok(Self { straight, diagonal, cut_corners: cut_corners && diagonal.is_some() })
    }

    /// Returns the factor of a step up, down, left or right.
    pub const fn straight(self) -> u32 {
        self.straight
    }

    /// Returns the factor of a diagonal step, if there are any.
    pub const fn diagonal(self) -> Option<u32> {
        self.diagonal
    }

    /// Returns whether a diagonal step ignores the cells beside it.
    pub const fn cuts_corners(self) -> bool {
        self.cut_corners
    }
}
