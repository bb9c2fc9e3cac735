//! A map on which moves go eight ways.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridbench_grid::text::read_map;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Heading, work};
use gridbench_index::list::in_chunks;
use gridbench_index::memory_limit;
use gridbench_index::octile::{OctileIndex, TooFar};
use gridbench_search::NO_LIMIT;
use gridbench_search::methods::{INDEX, JUMPS};
use gridbench_search::octile::{Effort, Route, Search, Walls, bend};

use crate::checks::{require_ends, require_pairs};
use crate::pool::Pool;
use crate::strategy::budget::{Budget, Nanos, OverBudget, PRICE_PER_SAMPLE};
use crate::strategy::costs;
use crate::strategy::lazy_index::LazyIndex;
use crate::{Grid, InvalidInput, Length, Map, ParseError, Pos, SimdLevel, Size};

/// The memory that an index leaves free for the buffers of short searches. One takes up to 100 KiB.
const SHORT_SEARCH_BYTES: usize = 1 << 19;

/// The price of the index is estimated from the searches so far, and after only a few it may be far
/// too high. So the price is capped at this multiple of the time already spent. The budget then
/// runs out, and the price is estimated again, each time that the spending doubles.
const PRICE_PER_SPENT: u64 = 2;
/// The same cap for a list. A list may switch to the index after spending only a fraction of the
/// price on its sample, so its cap is higher by the same factor.
const LIST_PRICE_PER_SPENT: u64 = PRICE_PER_SPENT * PRICE_PER_SAMPLE;

/// A map on which a straight step costs 1, and a diagonal one √2. A diagonal step needs both cells
/// beside it open. These are the rules of the Moving AI scenarios.
///
/// It answers by searching at first, and builds an index for distances once that pays. Paths use the
/// index only after [`prepare`](Self::prepare). Every answer is exact, and threads may share the map.
/// A position on a wall or off the map is an error. `None` means that there is no way.
///
/// ```
/// use gridbench_map::{Octile, Pos};
///
/// let mut map: Octile = "3 4\n....\n....\n.#..\n".parse()?;
/// let (from, to) = (Pos::new(2, 0), Pos::new(2, 3));
/// assert_eq!(map.distance(from, to)?.unwrap().to_string(), "4.41421356");
///
/// map.set_open(Pos::new(2, 1), true);
/// map.prepare();
/// assert_eq!(map.turns(from, to)?, Some(vec![from, to]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Octile {
    grid: Grid,
    tuning: Tuning,
    walls: Walls,
    index: LazyIndex<OctileIndex>,
    searches: Pool<Box<Search>>,
}

impl Octile {
    /// Makes a map with the open cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self::with_tuning(grid, Tuning::new(SimdLevel::best()))
    }

    /// Internal: the same, with these settings.
    #[doc(hidden)]
    pub fn with_tuning(grid: Grid, tuning: Tuning) -> Self {
        let (walls, index) = (Walls::new(&grid, tuning.level), unbuilt_index(grid.size()));
        Self { grid, tuning, walls, index, searches: Pool::default() }
    }

    /// Makes a map whose cells are open where `is_open` says so.
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        Self::new(Grid::from_fn(size, is_open))
    }

    /// Makes a map from a byte for each cell, row by row. A 0 is a wall, and any other byte is open.
    pub fn from_bytes(size: Size, cells: &[u8]) -> Result<Self, InvalidInput> {
        Map::from_bytes(size, cells).map(|map| Self::new(map.grid().clone()))
    }

    /// Reads a map to its end, in any form that [`Map::read`] takes.
    pub fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    /// Returns its cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes a cell, such as a door, in constant time. A change drops the index, so the map
    /// searches again.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        let was_open = self.grid.is_open(pos);
        self.grid.set_open(pos, is_open);
        if is_open != was_open {
            self.walls.set_open(pos, is_open);
            self.index = unbuilt_index(self.grid.size());
        }
    }

    /// Builds the index now, and lets paths use it too. They may then be other shortest paths than
    /// before. On a game's map this takes about as long as one plain A* search.
    ///
    /// The map and its index hold at most 64 bytes per cell, or 64 MiB if that is more. To stay within
    /// that, a large index stores less and answers more slowly. If even that does not fit, and for
    /// paths of over 32,000 steps, the map goes on searching.
    pub fn prepare(&mut self) {
        self.prepare_shared();
    }

    /// Internal: [`prepare`](Self::prepare), while other threads may be asking questions.
    #[doc(hidden)]
    pub fn prepare_shared(&self) {
        self.index.prepare(|| self.build_index());
    }

    /// Returns whether [`prepare`](Self::prepare) was called after the last change.
    pub fn is_prepared(&self) -> bool {
        self.index.is_prepared()
    }

    /// Returns whether it has an index now.
    pub fn has_index(&self) -> bool {
        self.index.get().is_some()
    }

    /// Returns the memory that it holds, including the buffers that it keeps between searches.
    pub fn bytes(&self) -> usize {
        let index = self.index.get().map_or(0, OctileIndex::bytes);
        self.cell_bytes() + index + self.searches.bytes(|search| search.bytes())
    }

    /// Returns the length of a shortest path.
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<Length>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        let price = || {
            let spent = self.index.with_budget(|budget| budget.spent);
            self.with_search(|search| self.index_price(search)).min(PRICE_PER_SPENT * spent)
        };
        if let Some(index) = self.index.get_if_paid(price, || self.build_index()) {
            return Ok(self.indexed_length(index, from, to));
        }
        let (length, cost) = self.searched_length(from, to);
        self.index.with_budget(|budget| budget.spend(cost));
        Ok(length)
    }

    /// Returns the length of each pair. It searches a sample of them first, to judge whether an index
    /// would pay. A long list takes threads from the current `rayon` pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<Length>>, InvalidInput> {
        require_pairs(self.grid(), pairs)?;
        if !self.index.was_tried()
            && self.tuning.allows(JUMPS)
            && let Some(lengths) = self.search_list(pairs)
        {
            return Ok(lengths);
        }
        let index = self.index.get_or_build(|| self.build_index());
        let mut lengths = vec![None; pairs.len()];
        in_chunks(pairs, &mut lengths, self.tuning, &|pairs, lengths| {
            for (&(from, to), length) in pairs.iter().zip(lengths) {
                *length = match index {
                    Some(index) => self.indexed_length(index, from, to),
                    None => self.searched_length(from, to).0,
                };
            }
        });
        Ok(lengths)
    }

    /// Returns the ends of a shortest path, and each cell where it turns. Between two of them the path
    /// is straight or diagonal. It is one cell if the ends are equal.
    pub fn turns(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self.grid(), from, to)?;
        let indexed = self.index.for_paths().and_then(|index| {
            let short = self.short_route(index, from, to, |route| route.waypoints());
            short.map(Some).or_else(|| index.waypoints(from, to).ok())
        });
        let points = indexed.unwrap_or_else(|| {
            self.with_search(|search| {
                search
                    .route(&self.walls, [from, to], u64::MAX, |effort| self.note(effort))
                    .expect(NO_LIMIT)
                    .map(|route| route.waypoints())
            })
        });
        Ok(points.map(|points| turns_between(&points)))
    }

    /// Returns every cell of that path, with both its ends.
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        Ok(self.turns(from, to)?.map(|turns| {
            let (mut path, mut pos) = (vec![from], from);
            for turn in turns {
                let (rows, cols) = (pos.row.abs_diff(turn.row), pos.col.abs_diff(turn.col));
                path.extend(
                    (1..rows.max(cols) + 1).map(|steps| pos.ahead(heading(pos, turn), steps)),
                );
                pos = turn;
            }
            path
        }))
    }

    /// Answers `pairs` by searching, or returns `None` as soon as an index is the better way.
    fn search_list(&self, pairs: &[(Pos, Pos)]) -> Option<Vec<Option<Length>>> {
        self.with_search(|search| {
            let search = RefCell::new(search);
            self.index.with_budget(|budget| {
                let spent = Cell::new(budget.spent);
                let price =
                    || self.index_price(&search.borrow()).min(LIST_PRICE_PER_SPENT * spent.get());
                budget.search_list(pairs, price, |from, to, limit| {
                    let (outcome, cost) =
                        self.length_within(&mut search.borrow_mut(), from, to, limit);
                    spent.set(spent.get() + cost);
                    (outcome, cost)
                })
            })
        })
    }

    /// Returns how much searching should be done before the index is built.
    ///
    /// That is the cost of building it, if a query is far cheaper than a search. But in a large city, or
    /// for short moves, a query saves little or nothing, so the index takes that much longer to pay.
    fn index_price(&self, search: &Search) -> Nanos {
        let (effort, corners) = (search.effort(), self.walls.count_corners());
        let searches = effort.searches.max(1);
        let (sight, per_search) = (
            effort.first_edges as f64 / searches as f64,
            costs::octile_searches(effort) / searches,
        );
        let saving = per_search.saturating_sub(costs::octile_query(corners, sight));
        let build = costs::octile_index(self.grid.size(), corners, sight);
        build.saturating_mul(per_search).checked_div(saving).unwrap_or(Nanos::MAX)
    }

    fn build_index(&self) -> Option<OctileIndex> {
        if !self.tuning.allows(INDEX) {
            return None;
        }
        // The edges that searches have kept are of little use beside an index.
        self.with_search(|search| *search = Search::default());
        let room =
            memory_limit(self.grid.size()).saturating_sub(self.cell_bytes() + SHORT_SEARCH_BYTES);
        let index = OctileIndex::within(&self.grid, self.tuning.level, room);
        self.tuning.note(INDEX, self.grid.size().cells() as u64, index.is_some());
        work::report_pass();
        index
    }

    /// Returns the memory that it holds without its index and buffers.
    fn cell_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.grid.bits().words()) + self.walls.bytes()
    }

    fn indexed_length(&self, index: &OctileIndex, from: Pos, to: Pos) -> Option<Length> {
        self.short_route(index, from, to, |route| route.length).or_else(|| {
            index.distance(from, to).unwrap_or_else(|TooFar| self.searched_length(from, to).0)
        })
    }

    /// An index that lacks some labels is slow for nearby cells, so this tries a short search first.
    #[inline]
    fn short_route<T>(
        &self,
        index: &OctileIndex,
        from: Pos,
        to: Pos,
        read: impl FnOnce(Route) -> T,
    ) -> Option<T> {
        if index.is_whole() || !Search::is_nearby(from, to) {
            return None;
        }
        self.with_search(|search| {
            search.short_route(&self.walls, from, to, |effort| self.note(effort)).map(read)
        })
    }

    /// Returns the length, and what searching for it cost.
    fn searched_length(&self, from: Pos, to: Pos) -> (Option<Length>, Nanos) {
        let (outcome, cost) =
            self.with_search(|search| self.length_within(search, from, to, Budget::UNLIMITED));
        (outcome.expect(NO_LIMIT), cost)
    }

    /// The same, but gives up once the search has cost more than `limit`.
    fn length_within(
        &self,
        search: &mut Search,
        from: Pos,
        to: Pos,
        limit: Budget,
    ) -> (Result<Option<Length>, OverBudget>, Nanos) {
        let (most_visits, mut cost) = (limit.affords(costs::OCTILE_VISIT), 0);
        let outcome = search.route(&self.walls, [from, to], most_visits, |effort| {
            self.note(effort);
            cost = costs::octile_searches(effort);
        });
        (outcome.map(|route| route.map(|route| route.length)), cost)
    }

    /// Reports the work of a search to whoever is listening.
    fn note(&self, effort: Effort) {
        if self.tuning.allows(JUMPS) {
            self.tuning.note(JUMPS, effort.visits, true);
        }
    }

    fn with_search<T>(&self, work: impl FnOnce(&mut Search) -> T) -> T {
        self.searches.with(Box::default, |search| work(search))
    }
}

/// Returns an index that is priced as if the map had no corners, which is the least that it can cost.
fn unbuilt_index(size: Size) -> LazyIndex<OctileIndex> {
    LazyIndex::new(costs::octile_index(size, 0, 0.0))
}

#[inline]
fn heading(from: Pos, to: Pos) -> Heading {
    (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32)
}

/// Returns the turns of a path that goes from each of `points` to the next diagonally, and then straight.
fn turns_between(points: &[Pos]) -> Vec<Pos> {
    let mut turns = vec![points[0]; 2 * points.len()];
    let (mut count, mut last) = (0, (0, 0));
    for leg in points.windows(2) {
        let bend = bend(leg[0], leg[1]);
        for (from, to) in [(leg[0], bend), (bend, leg[1])] {
            // A stretch that keeps the heading moves the last turn on, and any other adds one.
            let heading = if from == to { last } else { heading(from, to) };
            count += usize::from(heading != last);
            (turns[count], last) = (to, heading);
        }
    }
    turns.truncate(count + 1);
    turns
}

impl FromStr for Octile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text.as_bytes())
    }
}

impl fmt::Debug for Octile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Octile")
            .field("size", &self.grid.size())
            .field("is_prepared", &self.is_prepared())
            .finish()
    }
}
