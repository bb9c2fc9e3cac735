//! A four-way map: how it is made, edited and asked.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use gridbench_grid::bits::Bits;
use gridbench_grid::simd::Simd;
use gridbench_grid::text::read_map;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{dispatch, work};
use gridbench_index::list::in_chunks;
use gridbench_index::{CLOSED, Index, NO_WAY};
use gridbench_search::methods::INDEX;
use gridbench_search::nearest::Found;

use crate::checks::{require_each, require_ends, require_length, require_pairs, require_targets};
use crate::pool::Pool;
use crate::strategy::budget::{Budget, Nanos};
use crate::strategy::buffers::Buffers;
use crate::strategy::costs;
use crate::strategy::lazy_index::LazyIndex;
use crate::strategy::list::unless_no_way;
use crate::strategy::nearest::Targets;
use crate::strategy::pair::Router;
use crate::{
    Grid, InvalidInput, MapField, ParseError, Pos, Searcher, SimdLevel, Size, Toward, diameter,
};

/// A map on which moves go four ways and cost 1.
///
/// A new map answers by searching. Once its searches for distances and nearest targets have cost as
/// much as an index would, it builds the index, and a distance then takes some tens of nanoseconds.
/// An edit drops the index, and the map searches again. Every answer is exact, and threads may share a
/// map.
///
/// Positions count from 0. A position on a wall or off the map is an error, and `None` means that
/// there is no way.
///
/// ```
/// use gridbench_map::{Map, Pos};
///
/// let map: Map = "2 3\n...\n.#.\n".parse()?;
/// let (mut agent, goal) = (Pos::new(1, 0), Pos::new(1, 2));
/// assert_eq!(map.distance(agent, goal)?, Some(4));
/// while let Some(next) = map.next_step(agent, goal)? {
///     agent = next;
/// }
/// assert_eq!(agent, goal);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Cloning a map takes constant time: the clone shares the cells and the index until one of the two
/// is edited. Maps are equal if their cells are.
#[derive(Clone)]
pub struct Map {
    grid: Arc<Grid>,
    pub(crate) open_cells: usize,
    tuning: Tuning,
    pub(crate) index: LazyIndex<Index>,
    buffers: Pool<Box<Buffers>>,
}

/// A [`Map`] that [`Map::prepare`] has returned.
pub type Prepared = Map;

/// A longest shortest path of a map, over all its islands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diameter {
    /// The length of the path.
    pub steps: u32,
    /// The two ends of the path, in reading order.
    pub ends: (Pos, Pos),
}

impl Map {
    /// Returns the map with the open cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self::with_tuning(grid, Tuning::new(SimdLevel::best()))
    }

    /// Internal: the same, with a chosen SIMD level and methods.
    #[doc(hidden)]
    pub fn with_tuning(grid: Grid, tuning: Tuning) -> Self {
        let (open_cells, index) =
            (grid.open_count(), LazyIndex::new(costs::least_index(grid.size())));
        Self { grid: Arc::new(grid), open_cells, tuning, index, buffers: Pool::default() }
    }

    /// Returns the map whose cells are open where `is_open` returns true.
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        Self::new(Grid::from_fn(size, is_open))
    }

    /// Returns the map with one byte per cell, row by row. A 0 is a wall, and any other byte is
    /// open.
    pub fn from_bytes(size: Size, cells: &[u8]) -> Result<Self, InvalidInput> {
        require_length(size, cells.len())?;
        let (mut bits, (whole, rest)) = (Bits::zeros(cells.len()), cells.as_chunks());
        let mut last = [0; 64];
        last[..rest.len()].copy_from_slice(rest);
        dispatch!(SimdLevel::best(), simd => {
            for (word, bytes) in bits.words_mut().iter_mut().zip(whole.iter().chain([&last])) {
                *word = !simd.equal_bytes(bytes, 0);
            }
        });
        Ok(Self::new(Grid::from_bits(size, bits)))
    }

    /// Reads a Moving AI or League of Robot Runners map, or any other form that a treasure input
    /// may have. The map must be all that `source` holds.
    pub fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    /// Returns the map's cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes a cell, such as a door, in constant time. If that changes the cell, the map
    /// drops its index and is no longer prepared. Clones of the map do not change, so the first
    /// edit after cloning copies the cells.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        if self.grid.size().contains(pos) && self.grid.is_open(pos) == is_open {
            return;
        }
        Arc::make_mut(&mut self.grid).set_open(pos, is_open);
        self.open_cells = if is_open { self.open_cells + 1 } else { self.open_cells - 1 };
        self.index = LazyIndex::new(costs::least_index(self.grid.size()));
        self.buffers.iter_mut().for_each(|buffers| buffers.set_open(pos, is_open));
    }

    /// Builds the map's index now, and makes [`path`](Self::path) use it too. Paths are then
    /// several times faster, but may be different shortest paths. On a game's map, building takes
    /// about as long as a few searches of the whole map.
    ///
    /// It also returns a clone of the prepared map, which later edits of this map do not change.
    /// You may ignore that.
    ///
    /// The index takes at most 64 bytes per cell, or 64 MiB if that is more. If it would not fit,
    /// the map goes on searching, and [`has_index`](Self::has_index) returns false.
    pub fn prepare(&self) -> Prepared {
        self.index.prepare(|| self.build_index());
        self.clone()
    }

    /// Returns whether [`prepare`](Self::prepare) was called after the last change.
    pub fn is_prepared(&self) -> bool {
        self.index.is_prepared()
    }

    /// Returns whether the map has an index now, whether it was prepared or built one by itself.
    pub fn has_index(&self) -> bool {
        self.index.get().is_some()
    }

    /// Returns a map with the same cells that is not prepared.
    pub fn to_map(&self) -> Self {
        Self::with_tuning(self.grid().clone(), self.tuning)
    }

    /// Returns the memory that the map holds: its cells, its index, and the buffers that it keeps
    /// between searches. It keeps one set of buffers for each thread that has searched at the same
    /// time.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(self.grid.bits().words())
            + self.index.get().map_or(0, Index::bytes)
            + self.buffers.bytes(|buffers| buffers.bytes())
    }

    /// Returns the steps from one cell to another.
    #[inline]
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        Ok(unless_no_way(self.unchecked_distance(self.cell(from), self.cell(to))))
    }

    /// Returns the steps of each pair. This is faster than asking one by one, because the map can
    /// tell sooner whether an index will pay. A long list takes threads from the current `rayon`
    /// pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(self.grid(), pairs)?;
        // This builds the index now if earlier searches have together cost as much as that.
        self.index_if_paid();
        if !self.index.was_tried()
            && let Some(answers) = self.with_buffers(|buffers| {
                self.index.with_budget(|budget| {
                    buffers.distances_unless_index_pays(
                        &self.grid,
                        pairs,
                        costs::whole_index,
                        budget,
                    )
                })
            })
        {
            return Ok(answers);
        }
        let Some(index) = self.index_now() else {
            // A list needs only part of the index at a time, which may fit where the whole did not.
            return Ok(self.with_buffers(|buffers| buffers.distances(&self.grid, pairs)));
        };
        let mut answers = vec![None; pairs.len()];
        in_chunks(pairs, &mut answers, self.tuning, &|pairs, answers| {
            for (&(from, to), answer) in pairs.iter().zip(answers) {
                *answer = unless_no_way(index.distance(self.cell(from), self.cell(to)));
            }
        });
        Ok(answers)
    }

    /// Returns a shortest path, including both its ends. The same cells always give the same path,
    /// unless the map is [prepared](Self::prepare).
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        Ok(match self.index.for_paths() {
            Some(index) => index.path(&self.grid, from, to),
            None => self.with_buffers(|buffers| buffers.router.path(&self.grid, from, to)),
        })
    }

    /// Returns the steps to `goal` from `cell`, and from the cells above, below, left and right of
    /// it. A neighbour that is a wall or off the map has `None`.
    #[inline]
    pub fn around(&self, cell: Pos, goal: Pos) -> Result<[Option<u32>; 5], InvalidInput> {
        require_ends(self.grid(), cell, goal)?;
        let steps = self.unchecked_around(cell, self.cell(goal));
        Ok(steps.map(|steps| (steps < CLOSED).then_some(steps)))
    }

    /// Returns the first of the cells above, below, left and right of `cell` that is nearer to
    /// `goal`. Returns `None` if there is no way, and at the goal itself.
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

    /// Returns the distances to `goal`, in place of the table that a planner keeps for one agent.
    /// This builds the map's index if there is none yet.
    pub fn toward(&self, goal: Pos) -> Result<Toward<&Self>, InvalidInput> {
        Toward::new(self, goal)
    }

    /// Returns the steps to every cell from the nearest of `sources`.
    pub fn field(&self, sources: &[Pos]) -> Result<MapField, InvalidInput> {
        require_each(self.grid(), sources.iter().copied(), "source")?;
        let steps = self.with_buffers(|buffers| std::mem::take(buffers.field(&self.grid, sources)));
        Ok(MapField::new(self.grid.size(), steps))
    }

    /// Returns the index in `targets` of the nearest one, and the steps to it. Ties go to the first
    /// cell in reading order.
    pub fn nearest(
        &self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(usize, u32)>, InvalidInput> {
        require_targets(self.grid(), from, targets)?;
        let nearest = self.charged(|index| {
            self.with_buffers(|buffers| buffers.nearest(&self.grid, index, from, targets))
        });
        Ok(nearest.and_then(|(nearest, steps)| {
            Some((targets.iter().position(|&target| target == nearest)?, steps))
        }))
    }

    /// Returns the longest shortest path, or `None` if no cell is open.
    pub fn diameter(&self) -> Option<Diameter> {
        let longest = diameter::longest_path(&self.grid, self.tuning);
        let (steps, end) = (longest.steps, longest.end.or_else(|| self.grid.open_cells().next())?);
        let mut buffers = Buffers::new(self.tuning);
        let other = buffers.field(&self.grid, &[end]).iter().position(|&found| found == steps);
        let other = self.grid.size().pos(other.expect("a cell is that far from the end"));
        Some(Diameter { steps, ends: (end.min(other), end.max(other)) })
    }

    /// Returns a [`Searcher`], which has buffers of its own for one thread and never keeps an
    /// index.
    pub fn searcher(&self) -> Searcher<'_> {
        Searcher::new(Cow::Borrowed(&self.grid), self.tuning)
    }

    /// Returns a searcher that owns the map's cells, so that a struct can hold it.
    pub fn into_searcher(self) -> Searcher<'static> {
        Searcher::new(Cow::Owned(Arc::unwrap_or_clone(self.grid)), self.tuning)
    }

    /// Internal: returns a map for finding the paths of `pairs`. It is prepared if they are many
    /// enough for the index to pay. The cost of a path's search does not depend on the SIMD level, so
    /// every CPU makes the same choice and finds the same paths.
    #[doc(hidden)]
    pub fn for_paths(grid: Grid, pairs: &[(Pos, Pos)]) -> Self {
        let map = Self::new(grid);
        let searched = map.with_buffers(|buffers| {
            let price = buffers.index_price(&map.grid);
            Budget::new(price).search_list(
                pairs,
                || price,
                |from, to, _limit| {
                    buffers.router.path(&map.grid, from, to);
                    (Ok(()), buffers.router.cost_over_index())
                },
            )
        });
        if searched.is_some() { map } else { map.prepare() }
    }

    /// Internal: [`nearest`](Self::nearest) for a set of targets that the caller keeps.
    #[doc(hidden)]
    pub fn nearest_of(&self, from: Pos, targets: &mut Targets) -> Found {
        self.charged(|index| targets.nearest(&self.grid, index, from))
    }

    /// Internal: returns a [`Toward`] that holds a clone of the map, and so outlives this map's
    /// edits.
    #[doc(hidden)]
    pub fn owned_toward(&self, goal: Pos) -> Result<Toward<Self>, InvalidInput> {
        // The index is built before cloning, so that this map and later clones share it.
        self.toward(goal)?;
        Toward::new(self.clone(), goal)
    }

    /// Internal: returns the steps between two open cells, given by their numbers in reading order.
    /// Where there is no way it returns `u32::MAX`, which is -1 as an `i32`.
    #[doc(hidden)]
    #[inline]
    pub fn unchecked_distance(&self, from: u32, to: u32) -> u32 {
        let pos = |cell: u32| self.grid.size().pos(cell as usize);
        match self.index.get() {
            Some(index) => index.distance(from, to),
            None => self.search_unless_index_pays(
                &|router| router.distance(&self.grid, pos(from), pos(to)).unwrap_or(NO_WAY),
                &|index| index.distance(from, to),
            ),
        }
    }

    /// Internal: the same for [`around`](Self::around). A closed neighbour has -2 as an `i32`.
    #[doc(hidden)]
    #[inline]
    pub fn unchecked_around(&self, cell: Pos, goal: u32) -> [u32; 5] {
        match self.index.get() {
            Some(index) => index.around(&self.grid, cell, goal),
            None => self.search_unless_index_pays(
                &|router| router.around(&self.grid, cell, self.grid.size().pos(goal as usize)),
                &|index| index.around(&self.grid, cell, goal),
            ),
        }
    }

    /// Answers one question while there is no index. It is not inlined, which keeps the callers'
    /// code for indexed maps short.
    #[cold]
    fn search_unless_index_pays<T>(
        &self,
        search: &dyn Fn(&mut Router) -> T,
        look_up: &dyn Fn(&Index) -> T,
    ) -> T {
        self.charged(|index| match index {
            Some(index) => (look_up(index), 0),
            None => self.with_buffers(|buffers| {
                (search(&mut buffers.router), buffers.router.cost_over_index())
            }),
        })
    }

    /// Calls `answer` with the index, if it is built or paid for. `answer` also returns the time that
    /// an index would have saved, which is added to the budget.
    fn charged<T>(&self, answer: impl FnOnce(Option<&Index>) -> (T, Nanos)) -> T {
        let (result, cost) = answer(self.index_if_paid());
        self.index.with_budget(|budget| budget.spend(cost));
        result
    }

    fn index_if_paid(&self) -> Option<&Index> {
        let price = || self.with_buffers(|buffers| buffers.index_price(&self.grid));
        self.index.get_if_paid(price, || self.build_index())
    }

    /// Returns the index, and builds it first if necessary. Returns `None` if it does not fit.
    pub(crate) fn index_now(&self) -> Option<&Index> {
        self.index.get_or_build(|| self.build_index())
    }

    fn build_index(&self) -> Option<Index> {
        if !self.tuning.allows(INDEX) {
            return None;
        }
        let index = Index::new(&self.grid, self.tuning);
        self.tuning.note(INDEX, self.grid.size().cells() as u64, index.is_some());
        work::report_pass();
        index
    }

    fn with_buffers<T>(&self, search: impl FnOnce(&mut Buffers) -> T) -> T {
        self.buffers.with(|| Box::new(Buffers::new(self.tuning)), |buffers| search(buffers))
    }

    #[inline]
    fn cell(&self, pos: Pos) -> u32 {
        self.grid.size().index(pos) as u32
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct(if self.is_prepared() { "Prepared" } else { "Map" })
            .field("size", &self.grid.size())
            .field("has_index", &self.has_index())
            .finish_non_exhaustive()
    }
}

impl FromStr for Map {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}
