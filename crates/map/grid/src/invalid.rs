//! The error for an input whose parts do not fit together.

use std::fmt;

use crate::{Grid, Pos, Size};

/// Parts that do not make a valid input or question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct InvalidInput {
    cause: String,
    position: Option<BadPosition>,
}

/// A position that had to be an open cell, and is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BadPosition {
    /// The position, as it was given.
    pub pos: Pos,
    /// True if it is off the map, and false if it is on a wall.
    pub is_off_map: bool,
    /// If it was given in a list of pairs, sources or targets, its index there, from 0.
    pub index: Option<usize>,
}

impl InvalidInput {
    /// Internal: returns the error with this cause.
    #[doc(hidden)]
    pub fn new(cause: String) -> Self {
        Self { cause, position: None }
    }

    /// Returns the position at fault, if the cause is one.
    pub fn position(&self) -> Option<BadPosition> {
        self.position
    }

    /// Internal: the same error, for the item at `index` of a list.
    #[doc(hidden)]
    pub fn at_index(mut self, index: usize) -> Self {
        self.position.iter_mut().for_each(|position| position.index = Some(index));
        self
    }
}

/// Checks that `pos`, where `what` stands, is an open cell.
#[inline]
pub fn require_open(grid: &Grid, pos: Pos, what: impl fmt::Display) -> Result<(), InvalidInput> {
    if grid.is_open(pos) { Ok(()) } else { Err(not_open(grid.size(), pos, &what)) }
}

/// Returns the error for `pos`, where `what` stands, which is not an open cell of a map of this
/// size.
#[cold]
pub fn not_open(size: Size, pos: Pos, what: &dyn fmt::Display) -> InvalidInput {
    let is_off_map = !size.contains(pos);
    let fault = if is_off_map { "off the map" } else { "on a wall" };
    let (row, col) = (u64::from(pos.row) + 1, u64::from(pos.col) + 1);
    InvalidInput {
        cause: format!("{what} is {fault}, at row {row}, column {col}"),
        position: Some(BadPosition { pos, is_off_map, index: None }),
    }
}
