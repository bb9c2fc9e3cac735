//! A map that is prepared once, and then answers one question at a time.

use std::fmt;

use gridbench_distances::{CLOSED, NO_WAY};

use crate::checks::{require_ends, require_pairs};
use crate::{Grid, InvalidInput, Map, Pos};

/// A [`Map`] with an index, from which any distance is read in some tens of nanoseconds.
///
/// It owns its map, and is asked through `&self`, so threads can share it. It takes at most 64 bytes a
/// cell, or 64 MiB if that is more. Where the whole index would not fit, some questions are answered
/// by a search. Every answer is exact.
///
/// Positions count from 0. One that is on a wall or off the map is an error. `None` means that there
/// is no way.
///
/// ```
/// use gridbench_map::{Map, Pos};
///
/// let prepared = "2 3\n...\n.#.\n".parse::<Map>()?.prepare();
/// let (mut agent, goal) = (Pos::new(1, 0), Pos::new(1, 2));
/// assert_eq!(prepared.distance(agent, goal)?, Some(4));
/// while let Some(next) = prepared.next_step(agent, goal)? {
///     agent = next;
/// }
/// assert_eq!(agent, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prepared(pub(crate) gridbench_distances::Prepared);

impl Prepared {
    /// Its cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        self.0.grid()
    }

    /// A copy of its map, to edit and prepare again.
    pub fn to_map(&self) -> Map {
        Map::new(self.grid().clone())
    }

    /// The memory that it holds. If it has to search, each thread that does so at the same time adds
    /// up to 12 bytes a cell.
    pub fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// The steps from one cell to another.
    #[inline]
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        let steps = self.0.distance(self.cell(from), self.cell(to));
        Ok((steps != NO_WAY).then_some(steps))
    }

    /// The steps of each pair. It takes threads from the current `rayon` pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(self.grid(), pairs).map(|()| self.0.distances(pairs))
    }

    /// The steps to `goal` from `cell`, and from the cells above, below, left and right of it.
    /// A neighbour that is a wall or off the map has `None`.
    #[inline]
    pub fn around(&self, cell: Pos, goal: Pos) -> Result<[Option<u32>; 5], InvalidInput> {
        require_ends(self.grid(), cell, goal)?;
        Ok(self.0.around(cell, self.cell(goal)).map(|steps| (steps < CLOSED).then_some(steps)))
    }

    /// The first of the cells above, below, left and right of `cell` that is nearer to `goal`. It
    /// is `None` if there is no way, and at the goal itself.
    #[inline]
    pub fn next_step(&self, cell: Pos, goal: Pos) -> Result<Option<Pos>, InvalidInput> {
        let ([own, beside @ ..], Pos { row, col }) = (self.around(cell, goal)?, cell);
        let side = beside.iter().position(|&steps| steps.is_some() && steps < own);
        Ok(side.map(|side| match side {
            0 => Pos::new(row - 1, col),
            1 => Pos::new(row + 1, col),
            2 => Pos::new(row, col - 1),
            _ => Pos::new(row, col + 1),
        }))
    }

    /// A shortest path, with both its ends.
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self.grid(), from, to).map(|()| self.0.path(from, to))
    }

    /// Internal: the index itself, for bindings that check positions in their own way. Its distances
    /// are `u32::MAX` where there is no way, and one less for a closed neighbour: -1 and -2 as `i32`.
    #[doc(hidden)]
    #[inline]
    pub fn unchecked(&self) -> &gridbench_distances::Prepared {
        &self.0
    }

    #[inline]
    fn cell(&self, pos: Pos) -> u32 {
        self.grid().size().index(pos) as u32
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.grid().size();
        out.debug_struct("Prepared").field("size", &size).field("bytes", &self.bytes()).finish()
    }
}
