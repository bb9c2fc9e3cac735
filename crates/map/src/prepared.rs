//! A map that is prepared once, and then answers one question at a time.

use std::borrow::Cow;
use std::fmt;

use gridbench_grid::tuning::Tuning;
use gridbench_index::{CLOSED, Index, NO_WAY};

use crate::checks::{require_ends, require_pairs};
use crate::pool::Pool;
use crate::strategy::list;
use crate::strategy::pair::Router;
use crate::{Grid, InvalidInput, Map, Pos, Searcher, Toward};

/// A [`Map`] with an index, from which any distance is read in some tens of nanoseconds.
///
/// It owns its map, and is asked through `&self`, so threads can share it. It takes at most 64 bytes a
/// cell, or 64 MiB if that is more. Where the index would not fit, each question is
/// answered by a search. Every answer is exact.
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
pub struct Prepared {
    grid: Grid,
    tuning: Tuning,
    /// `None` if it does not fit.
    pub(crate) index: Option<Index>,
    pub(crate) open_cells: usize,
    /// Buffers for searches in its place.
    routers: Pool<Router>,
    searchers: Pool<Box<Searcher<'static>>>,
}

impl Prepared {
    /// Internal: `grid` with its index, if that fits.
    #[doc(hidden)]
    pub fn new(grid: Grid, tuning: Tuning) -> Self {
        Self::with_index(Index::new(&grid, tuning), grid, tuning)
    }

    /// Internal: `grid` with this `index` of it, or with none.
    #[doc(hidden)]
    pub fn with_index(index: Option<Index>, grid: Grid, tuning: Tuning) -> Self {
        Self {
            open_cells: grid.open_count(),
            grid,
            tuning,
            index,
            routers: Pool::default(),
            searchers: Pool::default(),
        }
    }

    /// Its cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// A copy of its map, to edit and prepare again.
    pub fn to_map(&self) -> Map {
        Map::new(self.grid().clone())
    }

    /// The memory that it holds. If it has to search, each thread that does so at the same time adds
    /// up to 12 bytes a cell.
    pub fn bytes(&self) -> usize {
        let index = self.index.as_ref().map_or(0, Index::bytes);
        size_of::<Self>() + size_of_val(self.grid.bits().words()) + index
    }

    /// The steps from one cell to another.
    #[inline]
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        let steps = self.unchecked_distance(self.cell(from), self.cell(to));
        Ok((steps != NO_WAY).then_some(steps))
    }

    /// The steps of each pair. It takes threads from the current `rayon` pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(self.grid(), pairs)?;
        // A list needs only part of each label at a time, which may fit where the whole did not.
        let Some(index) = &self.index else {
            return Ok(list::distances(&self.grid, pairs, self.tuning));
        };
        let mut answers = vec![None; pairs.len()];
        gridbench_index::list::in_chunks(pairs, &mut answers, self.tuning, &|pairs, answers| {
            for (&(from, to), answer) in pairs.iter().zip(answers) {
                *answer =
                    Some(index.distance(self.cell(from), self.cell(to))).filter(|&it| it != NO_WAY);
            }
        });
        Ok(answers)
    }

    /// The steps to `goal` from `cell`, and from the cells above, below, left and right of it.
    /// A neighbour that is a wall or off the map has `None`.
    #[inline]
    pub fn around(&self, cell: Pos, goal: Pos) -> Result<[Option<u32>; 5], InvalidInput> {
        require_ends(self.grid(), cell, goal)?;
        Ok(self
            .unchecked_around(cell, self.cell(goal))
            .map(|steps| (steps < CLOSED).then_some(steps)))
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

    /// The distances to `goal`, in place of the table that a planner keeps for one agent.
    pub fn toward(&self, goal: Pos) -> Result<Toward<&Self>, InvalidInput> {
        Toward::new(self, goal)
    }

    /// A shortest path, with both its ends.
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        Ok(match &self.index {
            Some(index) => index.path(&self.grid, from, to),
            None => self.search(&|router| router.path(&self.grid, from, to)),
        })
    }

    /// Internal: runs `search` with a searcher of its map, whose buffers it keeps for the next call.
    #[doc(hidden)]
    pub fn with_searcher<T>(&self, search: impl FnOnce(&mut Searcher) -> T) -> T {
        self.searchers
            .with(|| Box::new(Searcher::new(Cow::Owned(self.grid.clone()))), |it| search(it))
    }

    /// Internal: whether its index fits. If not, each question is a search.
    #[doc(hidden)]
    pub fn has_index(&self) -> bool {
        self.index.is_some()
    }

    /// Internal: the steps between two open cells, given by their places in reading order. It is
    /// `u32::MAX` where there is no way, which is -1 as an `i32`.
    #[doc(hidden)]
    #[inline]
    pub fn unchecked_distance(&self, from: u32, to: u32) -> u32 {
        let pos = |cell: u32| self.grid.size().pos(cell as usize);
        match &self.index {
            Some(index) => index.distance(from, to),
            None => {
                self.search(&|it| it.distance(&self.grid, pos(from), pos(to))).unwrap_or(NO_WAY)
            }
        }
    }

    /// Internal: the same for [`around`](Self::around). A closed neighbour has -2 as an `i32`.
    #[doc(hidden)]
    #[inline]
    pub fn unchecked_around(&self, cell: Pos, goal: u32) -> [u32; 5] {
        match &self.index {
            Some(index) => index.around(&self.grid, cell, goal),
            None => {
                self.search(&|it| it.around(&self.grid, cell, self.grid.size().pos(goal as usize)))
            }
        }
    }

    #[cold]
    fn search<T>(&self, search: &dyn Fn(&mut Router) -> T) -> T {
        self.routers.with(|| Router::new(self.tuning), search)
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
