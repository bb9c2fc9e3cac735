//! A map, and searches on it.

use std::io::Read;
use std::str::FromStr;

use gridbench_grid::require_open;
use gridbench_grid::text::read_map;
use gridbench_grid::tuning::Tuning;

use crate::{Grid, InvalidInput, ParseError, Pos, SimdLevel, Size, diameter};

/// A map on which moves go four ways and cost 1. Threads can share it, with a [`Searcher`] each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    grid: Grid,
}

/// A longest shortest path of a map, over all its islands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diameter {
    /// Its length.
    pub steps: u32,
    /// Its ends, in reading order.
    pub ends: (Pos, Pos),
}

impl Map {
    /// The map with the open cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self { grid }
    }

    /// Reads a map to its end: a Moving AI or League of Robot Runners map, or any other form that
    /// a treasure input may have.
    pub fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Buffers for one thread's questions. Keep it: it prepares what it needs on first use.
    pub fn searcher(&self) -> Searcher<'_> {
        let inner = gridbench_distances::Searcher::new(&self.grid, Tuning::new(SimdLevel::best()));
        Searcher { grid: &self.grid, inner }
    }

    /// The diameter, unless no cell is open.
    pub fn diameter(&self) -> Option<Diameter> {
        let longest = diameter::longest_path(&self.grid, Tuning::new(SimdLevel::best()));
        let (steps, end) = (longest.steps, longest.end.or_else(|| self.grid.open_cells().next())?);
        let other = self.searcher().inner.field(&[end]).iter().position(|&it| it == steps);
        let other = self.grid.size().pos(other.expect("a cell is that far from the end"));
        Some(Diameter { steps, ends: (end.min(other), end.max(other)) })
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

/// Answers questions about one [`Map`], and reuses its buffers between them.
///
/// Positions count from 0. One that is on a wall or off the map is an error, whose message counts
/// from 1 as files do. `None` means that there is no way.
pub struct Searcher<'a> {
    grid: &'a Grid,
    inner: gridbench_distances::Searcher<'a>,
}

impl Searcher<'_> {
    /// The steps from one cell to another.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        self.require_ends(from, to).map(|()| self.inner.distance(from, to))
    }

    /// The steps of each pair. For many pairs this is far faster than asking one by one, and it
    /// takes threads from the current `rayon` pool.
    pub fn distances(&mut self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        for (&(from, to), number) in pairs.iter().zip(1usize..) {
            require_open(self.grid, from, format_args!("the start of pair {number}"))?;
            require_open(self.grid, to, format_args!("the goal of pair {number}"))?;
        }
        Ok(self.inner.distances(pairs))
    }

    /// A shortest path, with both its ends.
    pub fn path(&mut self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        self.require_ends(from, to).map(|()| self.inner.path(from, to))
    }

    /// The steps to every cell from the nearest of `sources`.
    pub fn field(&mut self, sources: &[Pos]) -> Result<Field<'_>, InvalidInput> {
        self.require_each(sources, "source")?;
        Ok(Field { size: self.grid.size(), steps: self.inner.field(sources) })
    }

    /// The nearest of `targets` and the steps to it. Of equals, the first in reading order.
    pub fn nearest(
        &mut self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(Pos, u32)>, InvalidInput> {
        require_open(self.grid, from, "the start")?;
        self.require_each(targets, "target").map(|()| self.inner.nearest(from, targets))
    }

    fn require_ends(&self, from: Pos, to: Pos) -> Result<(), InvalidInput> {
        require_open(self.grid, from, "the start")?;
        require_open(self.grid, to, "the goal")
    }

    fn require_each(&self, cells: &[Pos], what: &str) -> Result<(), InvalidInput> {
        let mut numbered = cells.iter().zip(1usize..);
        numbered.try_for_each(|(&pos, number)| {
            require_open(self.grid, pos, format_args!("{what} {number}"))
        })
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
