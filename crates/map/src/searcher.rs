//! Searches on a map that is not prepared.

use std::borrow::Cow;

use gridbench_grid::require_open;
use gridbench_grid::tuning::Tuning;

use crate::checks::{require_each, require_ends, require_pairs};
use crate::strategy::list::Buffers;
use crate::strategy::nearest::Targets;
use crate::{Grid, InvalidInput, Pos, SimdLevel, Size};

/// Answers questions about one [`Map`](crate::Map) by searching, and reuses its buffers between them.
///
/// Positions count from 0. One that is on a wall or off the map is an error, whose message counts
/// from 1 as files do. `None` means that there is no way.
pub struct Searcher<'a> {
    grid: Cow<'a, Grid>,
    buffers: Buffers,
    targets: Option<Targets<'a>>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(grid: Cow<'a, Grid>) -> Self {
        Self { grid, buffers: Buffers::new(Tuning::new(SimdLevel::best())), targets: None }
    }

    /// The cells of its map.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Internal: whether its questions so far have cost about as much as preparing the map would.
    #[doc(hidden)]
    pub fn would_repay_preparing(&mut self) -> bool {
        self.buffers.price.is_reached(&self.grid, self.buffers.router.spent)
    }

    /// The steps from one cell to another.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(&self.grid, from, to)?;
        Ok(self.buffers.router.distance(&self.grid, from, to))
    }

    /// The steps of each pair. For many pairs this is far faster than asking one by one, and it
    /// takes threads from the current `rayon` pool.
    pub fn distances(&mut self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(&self.grid, pairs).map(|()| self.buffers.distances(&self.grid, pairs))
    }

    /// A shortest path, with both its ends.
    pub fn path(&mut self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(&self.grid, from, to).map(|()| self.buffers.router.path(&self.grid, from, to))
    }

    /// The steps to every cell from the nearest of `sources`.
    pub fn field(&mut self, sources: &[Pos]) -> Result<Field<'_>, InvalidInput> {
        require_each(&self.grid, sources, "source")?;
        Ok(Field { size: self.grid.size(), steps: self.buffers.field(&self.grid, sources) })
    }

    /// The nearest of `targets` and the steps to it. Of equals, the first in reading order.
    pub fn nearest(
        &mut self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(Pos, u32)>, InvalidInput> {
        require_open(&self.grid, from, "the start")?;
        require_each(&self.grid, targets, "target")?;
        match *targets {
            [] => return Ok(None),
            [target] => return Ok(self.distance(from, target)?.map(|steps| (target, steps))),
            _ => {}
        }
        let set = self
            .targets
            .get_or_insert_with(|| Targets::new(self.grid.clone(), self.buffers.tuning));
        targets.iter().for_each(|&pos| set.set(pos, true));
        let nearest = set.nearest(from);
        targets.iter().for_each(|&pos| set.set(pos, false));
        Ok(nearest)
    }
}

/// A distance for every cell. It lives in its [`Searcher`]'s buffer, until the next question.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    size: Size,
    steps: &'a [u32],
}

impl<'a> Field<'a> {
    /// What [`as_slice`](Self::as_slice) has for a wall, and for a cell that no source reaches.
    pub const NO_WAY: u32 = u32::MAX;

    /// The steps to `pos`, unless it is a wall, off the map or out of reach.
    pub fn get(&self, pos: Pos) -> Option<u32> {
        let steps = self.size.contains(pos).then(|| self.steps[self.size.index(pos)]);
        steps.filter(|&steps| steps != Self::NO_WAY)
    }

    /// The steps to each cell, row by row.
    pub fn as_slice(&self) -> &'a [u32] {
        self.steps
    }
}
