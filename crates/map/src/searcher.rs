//! One thread's searches of a map, with buffers that the caller keeps.

use std::borrow::Cow;

use gridbench_grid::tuning::Tuning;

use crate::checks::{require_each, require_ends, require_pairs, require_targets};
use crate::strategy::buffers::Buffers;
use crate::{Field, Grid, InvalidInput, Pos};

/// Answers questions about one [`Map`](crate::Map) by searching, with buffers of its own.
///
/// Most programs should ask the map itself. A searcher is for a thread that must not share anything
/// with other threads, must never keep an index, or wants each field written to the same buffer.
pub struct Searcher<'a> {
    grid: Cow<'a, Grid>,
    buffers: Buffers,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(grid: Cow<'a, Grid>, tuning: Tuning) -> Self {
        Self { grid, buffers: Buffers::new(tuning) }
    }

    /// Returns the cells of the map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Returns the steps from one cell to another.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        Ok(self.buffers.router.distance(&self.grid, from, to))
    }

    /// Returns the steps of each pair. For a long list it builds an index, uses threads from the
    /// current `rayon` pool, and then drops the index.
    pub fn distances(&mut self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(self.grid(), pairs)?;
        Ok(self.buffers.distances(&self.grid, pairs))
    }

    /// Returns a shortest path, including both its ends.
    pub fn path(&mut self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        Ok(self.buffers.router.path(&self.grid, from, to))
    }

    /// Returns the steps to every cell from the nearest of `sources`.
    pub fn field(&mut self, sources: &[Pos]) -> Result<Field<'_>, InvalidInput> {
        require_each(self.grid(), sources.iter().copied(), "source")?;
        Ok(Field::new(self.grid.size(), self.buffers.field(&self.grid, sources)))
    }

    /// Returns the nearest of `targets` and the steps to it. Ties go to the first in reading order.
    pub fn nearest(
        &mut self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(Pos, u32)>, InvalidInput> {
        require_targets(self.grid(), from, targets)?;
        Ok(self.buffers.nearest(&self.grid, None, from, targets).0)
    }
}
