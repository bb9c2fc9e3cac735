//! A map on which moves go eight ways.

use std::fmt;
use std::io::Read;
use std::str::FromStr;
use std::sync::OnceLock;

use gridbench_grid::Heading;
use gridbench_grid::text::read_map;
use gridbench_grid::tuning::Tuning;
use gridbench_index::list::in_chunks;
use gridbench_index::memory_limit;
use gridbench_index::octile::OctileIndex;
use gridbench_search::methods::{INDEX, JUMPS};
use gridbench_search::octile::{Corners, Search};

use crate::checks::{require_ends, require_pairs};
use crate::pool::Pool;
use crate::{Grid, InvalidInput, Length, Map, ParseError, Pos, SimdLevel, Size};

/// For each edge of the map, the index takes as long as a search takes to leave this many corners. On the
/// Moving AI maps it is mostly from 1 to 3, and 14 in the largest city.
const VISITS_AN_EDGE: u64 = 2;
/// An easy search leaves this many corners.
const EASY_VISITS: u64 = 20;

/// A map on which a straight step costs 1, and a diagonal one √2. A diagonal step needs both cells
/// beside it open. These are the rules of the Moving AI scenarios.
///
/// It answers at once by searching, and faster after [`prepare`](Self::prepare). Every answer is exact,
/// and threads may share it. A position on a wall or off the map is an error. `None` means that there
/// is no way.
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
    /// They are found for the first question after an edit.
    corners: OnceLock<Corners>,
    index: Option<OctileIndex>,
    is_prepared: bool,
    searches: Pool<Box<Search>>,
}

impl Octile {
    /// The map with the open cells of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self::with_tuning(grid, Tuning::new(SimdLevel::best()))
    }

    /// Internal: the same, with these settings.
    #[doc(hidden)]
    pub fn with_tuning(grid: Grid, tuning: Tuning) -> Self {
        let (corners, searches) = Default::default();
        Self { grid, tuning, corners, index: None, is_prepared: false, searches }
    }

    /// The map whose cells are open where `is_open` says so.
    pub fn from_fn(size: Size, is_open: impl FnMut(Pos) -> bool) -> Self {
        Self::new(Grid::from_fn(size, is_open))
    }

    /// The map with a byte for each cell, row by row. A 0 is a wall, and any other byte is open.
    pub fn from_bytes(size: Size, cells: &[u8]) -> Result<Self, InvalidInput> {
        Map::from_bytes(size, cells).map(|map| Self::new(map.grid().clone()))
    }

    /// Reads a map to its end, in any form that [`Map::read`] takes.
    pub fn read(mut source: impl Read) -> Result<Self, ParseError> {
        read_map(&mut source).map(Self::new)
    }

    /// Its cells.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Opens or closes a cell, such as a door. After a change it searches again, until it is prepared,
    /// and its next question first takes a few passes over the map.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        let was_open = self.grid.is_open(pos);
        self.grid.set_open(pos, is_open);
        if is_open != was_open {
            (self.corners, self.index, self.is_prepared, self.searches) = Default::default();
        }
    }

    /// Builds its index, which on a game's map takes about as long as a few plain A* searches. It then
    /// holds at most 64 bytes a cell, or 64 MiB if that is more. Where the index would not fit, and for
    /// a path of over 32,000 steps, it goes on searching.
    ///
    /// A prepared map may give another of the shortest paths.
    pub fn prepare(&mut self) {
        if !self.is_prepared {
            (self.index, self.is_prepared) = (self.new_index(), true);
        }
    }

    /// Whether [`prepare`](Self::prepare) was called after the last change.
    pub fn is_prepared(&self) -> bool {
        self.is_prepared
    }

    /// The memory that it holds. Each thread that searches at the same time adds buffers for the corners
    /// of the walls.
    pub fn bytes(&self) -> usize {
        let parts = self.corners.get().map_or(0, Corners::bytes)
            + self.index.as_ref().map_or(0, OctileIndex::bytes);
        size_of::<Self>() + size_of_val(self.grid.bits().words()) + parts
    }

    /// The length of a shortest path.
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<Length>, InvalidInput> {
        require_ends(&self.grid, from, to).map(|()| self.length(self.index.as_ref(), from, to))
    }

    /// The length of each pair. Without [`prepare`](Self::prepare), it searches until that has cost as
    /// much as an index would, and builds one for the rest of this list. A long list takes threads from
    /// the current `rayon` pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<Length>>, InvalidInput> {
        require_pairs(&self.grid, pairs)?;
        let (mut lengths, mut own_index) = (Vec::with_capacity(pairs.len()), None);
        if !self.is_prepared {
            if self.tuning.allows(JUMPS) {
                self.search_until_an_index_pays(pairs, &mut lengths);
            }
            own_index = (lengths.len() < pairs.len()).then(|| self.new_index()).flatten();
        }
        let (index, known) = (own_index.as_ref().or(self.index.as_ref()), lengths.len());
        lengths.resize(pairs.len(), None);
        in_chunks(&pairs[known..], &mut lengths[known..], self.tuning, &|pairs, lengths| {
            for (&(from, to), length) in pairs.iter().zip(lengths) {
                *length = self.length(index, from, to);
            }
        });
        Ok(lengths)
    }

    /// The ends of a shortest path, and each cell where it turns. Between two of them it is straight or
    /// diagonal. It is one cell if the ends are equal.
    pub fn turns(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(&self.grid, from, to)?;
        let corners = self.corners();
        let indexed = self.index.as_ref().and_then(|index| index.waypoints(corners, from, to).ok());
        let points = indexed.unwrap_or_else(|| self.search(|it| it.waypoints(corners, from, to)));
        Ok(points.map(|points| turns_between(&points)))
    }

    /// Every cell of that path, with both its ends.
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

    #[inline]
    fn corners(&self) -> &Corners {
        // Threads that come at once each find the corners. None waits for another's work, so a
        // process that is forked meanwhile still answers.
        self.corners.get().unwrap_or_else(|| {
            let corners = Corners::new(&self.grid, self.tuning.level);
            self.corners.get_or_init(|| corners)
        })
    }

    /// Answers the first of `pairs`, or none if even easy searches would cost as much as the index.
    fn search_until_an_index_pays(&self, pairs: &[(Pos, Pos)], lengths: &mut Vec<Option<Length>>) {
        let (corners, mut spent) = (self.corners(), 0);
        let price = |search: &Search| search.likely_edges(corners) * VISITS_AN_EDGE;
        if pairs.len() as u64 * EASY_VISITS > price(&Search::default()) {
            return;
        }
        for &(from, to) in pairs {
            let pays = self.search(|search| {
                lengths.push(search.distance(corners, from, to));
                spent += search.visits;
                spent > price(search)
            });
            if pays {
                break;
            }
        }
    }

    fn new_index(&self) -> Option<OctileIndex> {
        self.tuning.allows(INDEX).then_some(())?;
        let corners = self.corners();
        let index = OctileIndex::within(
            corners,
            self.tuning.level,
            memory_limit(self.grid.size()) - self.bytes(),
        );
        self.tuning.note(INDEX, self.grid.size().cells() as u64, index.is_some());
        index
    }

    fn length(&self, index: Option<&OctileIndex>, from: Pos, to: Pos) -> Option<Length> {
        let corners = self.corners();
        let indexed = index.and_then(|index| index.distance(corners, from, to).ok());
        indexed.unwrap_or_else(|| self.search(|it| it.distance(corners, from, to)))
    }

    fn search<T>(&self, search: impl FnOnce(&mut Search) -> T) -> T {
        self.searches.with(Box::default, |buffers| {
            let result = search(buffers);
            if self.tuning.allows(JUMPS) {
                self.tuning.note(JUMPS, buffers.visits, true);
            }
            result
        })
    }
}

#[inline]
fn heading(from: Pos, to: Pos) -> Heading {
    (to.row.cmp(&from.row) as i32, to.col.cmp(&from.col) as i32)
}

/// The turns of a path through `points`. Between two of them it goes diagonally from the upper one, and
/// then straight. That is the order of steps which `Corners::is_direct` has tested.
fn turns_between(points: &[Pos]) -> Vec<Pos> {
    let mut turns = vec![points[0]; 2 * points.len()];
    let (mut count, mut last) = (0, (0, 0));
    for leg in points.windows(2) {
        let (top, bottom) = (leg[0].min(leg[1]), leg[0].max(leg[1]));
        let diagonal = (bottom.row - top.row).min(top.col.abs_diff(bottom.col));
        let bend = top.ahead(heading(top, bottom), diagonal);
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
            .field("is_prepared", &self.is_prepared)
            .finish()
    }
}
