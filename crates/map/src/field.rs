//! A distance for every cell of a four-way map.

use crate::{Pos, Size};

/// The steps to every cell, as [`Map::field`](crate::Map::field) returns them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapField {
    size: Size,
    steps: Vec<u32>,
}

impl MapField {
    /// The value in [`as_slice`](Self::as_slice) for a wall, and for a cell that no source reaches.
    pub const NO_WAY: u32 = Field::NO_WAY;

    pub(crate) fn new(size: Size, steps: Vec<u32>) -> Self {
        Self { size, steps }
    }

    /// Returns the steps to `pos`, or `None` if it is a wall, off the map or out of reach.
    pub fn get(&self, pos: Pos) -> Option<u32> {
        Field::new(self.size, &self.steps).get(pos)
    }

    /// Returns the steps to each cell, row by row.
    pub fn as_slice(&self) -> &[u32] {
        &self.steps
    }

    /// Returns the steps to each cell, row by row, without copying them.
    pub fn into_vec(self) -> Vec<u32> {
        self.steps
    }

    /// Returns a copy of the steps to each cell, row by row.
    pub fn to_vec(&self) -> Vec<u32> {
        self.steps.clone()
    }
}

/// The steps to every cell, borrowed from a [`Searcher`](crate::Searcher) until its next question.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    size: Size,
    steps: &'a [u32],
}

impl<'a> Field<'a> {
    /// The value in [`as_slice`](Self::as_slice) for a wall, and for a cell that no source reaches.
    pub const NO_WAY: u32 = u32::MAX;

    pub(crate) fn new(size: Size, steps: &'a [u32]) -> Self {
        Self { size, steps }
    }

    /// Returns the steps to `pos`, or `None` if it is a wall, off the map or out of reach.
    pub fn get(&self, pos: Pos) -> Option<u32> {
        let steps = self.size.contains(pos).then(|| self.steps[self.size.index(pos)]);
        steps.filter(|&steps| steps != Self::NO_WAY)
    }

    /// Returns the steps to each cell, row by row.
    pub fn as_slice(&self) -> &'a [u32] {
        self.steps
    }
}
