//! The whole index, kept so that any pair can be asked at any time.

use std::sync::Mutex;

use gridbench_grid::bits::Ranks;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions};
use gridbench_search::cost;
use gridbench_search::methods::{DEAD_ENDS, LABELS, PREPARE, RUN_TREES};
use gridbench_search::router::Router;

use super::NO_WAY;
use super::gaps::Gap;
use super::hubs::{Dissected, End, Hubs};
use super::labels::{onward, sums};
use super::lengths::{Length, Lengths};
use super::pieces::Pieces;
use super::segments::Segment;
use super::trees::RunTrees;
use super::trunk::Trunk;
use crate::batch::{Batch, Threads};
use crate::runs::Cell;

/// A prepared map may take this many bytes per cell.
const BYTES_A_CELL: usize = 64;
/// A prepared map may take this many bytes however small it is. Either limit doubles during the
/// build.
const BYTES_ON_ANY_MAP: usize = 64 << 20;
/// What is set aside for the buffers of one search, in bytes a cell.
const SEARCH_BYTES_A_CELL: usize = 12;
/// The most bytes that a stop takes during the build, from dissection until its shortcuts are made.
const BUILD_BYTES_A_STOP: usize = 160;
/// If no piece is more doors deep than this, pieces are walked and no trees are built. Such a walk
/// is about as quick as a look-up, and the trees would add half to the time of preparing.
const WALKED_DEPTH: u32 = 8;

/// A map with its index. Cells are given by their index in reading order, and must be open.
pub struct Prepared {
    grid: Grid,
    pub(super) tuning: Tuning,
    pub(super) engine: Engine,
    /// Buffers for the pairs that need a search. A thread takes one, and puts it back.
    routers: Mutex<Vec<Router>>,
}

#[derive(Clone)]
pub(super) enum Engine {
    /// The map has no loop.
    Trees(RunTrees),
    /// Labels of 16 bits, as on nearly every map.
    Short(Within, Hubs<u16>),
    /// Labels of 32 bits.
    Long(Within, Hubs<u32>),
    /// Labels would not fit.
    Search(Within, Trunk),
}

/// What measures a path within one piece.
#[derive(Clone)]
pub(super) struct Within {
    pub(super) pieces: Pieces,
    pub(super) trees: Option<RunTrees>,
}

impl Clone for Prepared {
    fn clone(&self) -> Self {
        let (grid, engine) = (self.grid.clone(), self.engine.clone());
        Self { grid, tuning: self.tuning, engine, routers: Mutex::default() }
    }
}

impl Prepared {
    /// The index of `grid`, within the default memory limit.
    pub fn new(grid: Grid, tuning: Tuning) -> Self {
        let most_bytes = (BYTES_A_CELL * grid.size().cells()).max(BYTES_ON_ANY_MAP);
        Self::within(grid, tuning, most_bytes)
    }

    /// The same, with only those labels that keep it within `most_bytes`.
    pub fn within(grid: Grid, tuning: Tuning, most_bytes: usize) -> Self {
        let (pieces, stops) = Pieces::with_stops(&grid, tuning.level);
        Self::of_pieces(grid, pieces, stops, tuning, most_bytes)
    }

    pub(super) fn of_pieces(
        grid: Grid,
        pieces: Pieces,
        stops: Option<Ranks>,
        tuning: Tuning,
        most_bytes: usize,
    ) -> Self {
        let engine = match (pieces, stops) {
            (pieces, None) => {
                Engine::Trees(RunTrees::instead_of(&grid, pieces, tuning.level).count_subtrees())
            }
            (pieces, Some(stops)) => {
                let is_deep = pieces.members.iter().any(|member| member.depth > WALKED_DEPTH);
                let trees = (is_deep && tuning.allows(RUN_TREES))
                    .then(|| RunTrees::new(&grid, &pieces, tuning.level).count_subtrees());
                Engine::with_loops(&grid, Within { pieces, trees }, &stops, tuning, most_bytes)
            }
        };
        Self { grid, tuning, engine, routers: Mutex::default() }
    }

    /// The map.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The memory that it holds, without the buffers of searches.
    pub fn bytes(&self) -> usize {
        let index = match &self.engine {
            Engine::Trees(trees) => trees.bytes(),
            Engine::Short(within, hubs) => within.bytes() + hubs.bytes(),
            Engine::Long(within, hubs) => within.bytes() + hubs.bytes(),
            Engine::Search(within, trunk) => within.bytes() + trunk.bytes(),
        };
        size_of::<Self>() + size_of_val(self.grid.bits().words()) + index
    }

    /// Whether some pairs need a search, because not all labels fit.
    pub fn may_search(&self) -> bool {
        match &self.engine {
            Engine::Trees(_) => false,
            Engine::Short(_, hubs) => hubs.is_partial(),
            Engine::Long(_, hubs) => hubs.is_partial(),
            Engine::Search(..) => true,
        }
    }

    /// The steps between two cells, or [`NO_WAY`].
    pub fn distance(&self, from: u32, to: u32) -> u32 {
        let (from, to) = (from as Cell, to as Cell);
        match &self.engine {
            Engine::Trees(trees) => {
                dispatch!(self.tuning.level, _simd => trees.distance(from, to).unwrap_or(NO_WAY))
            }
            Engine::Short(within, hubs @ Hubs { table: Some(table), .. }) => {
                dispatch!(self.tuning.level, simd => {
                    let a = End { cell: from, segment: table.get(from) };
                    let b = End { cell: to, segment: table.get(to) };
                    // Most pairs end here, so this much is kept apart from the rarer cases.
                    if !a.segment.is_near(b.segment)
                        && let Some(shared) = hubs.shared_in_first_block(a.segment, b.segment)
                    {
                        let own = hubs.labels.first_block(simd, a.portals(simd));
                        let other = hubs.labels.first_block(simd, b.portals(simd));
                        return a.total(b, sums(own, onward(other, shared, 0)).least());
                    }
                    self.between(within, hubs, a, b)
                })
            }
            _ => self.distance_without_table(from, to),
        }
    }

    /// The steps of each pair, on the threads of the current pool where that pays.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Vec<Option<u32>> {
        if self.may_search() {
            // A list needs only one window of labels at a time, which may fit where the whole did
            // not.
            return crate::distances(&self.grid, pairs, self.tuning.without(PREPARE));
        }
        let mut answers = vec![None; pairs.len()];
        self.answer(pairs, &mut answers);
        answers
    }

    pub(crate) fn answer(&self, pairs: &[(Pos, Pos)], answers: &mut [Option<u32>]) {
        let cell = |pos| self.grid.size().index(pos) as u32;
        let threads = Threads::for_cost(self.tuning, pairs.len() as u64 * cost::PREPARED_PAIR);
        threads.each(&mut Batch::all(pairs, answers), &|batch| {
            for (&(from, to), answer) in batch.pairs.iter().zip(&mut *batch.answers) {
                *answer =
                    Some(self.distance(cell(from), cell(to))).filter(|&steps| steps != NO_WAY);
            }
        });
    }

    #[inline(never)]
    fn distance_without_table(&self, from: Cell, to: Cell) -> u32 {
        match &self.engine {
            Engine::Short(within, hubs) => self.by_labels(within, hubs, [from, to]),
            Engine::Long(within, hubs) => self.by_labels(within, hubs, [from, to]),
            Engine::Search(within @ Within { pieces, .. }, trunk) => {
                let Some((ends, off_trunk)) = trunk.shorten(pieces, [from, to]) else {
                    return NO_WAY;
                };
                let piece = |cell| pieces.members[pieces.runs.of(cell)].root;
                let direct =
                    if piece(from) == piece(to) { self.in_piece(within, from, to) } else { NO_WAY };
                direct.min(self.search(ends).saturating_add(off_trunk))
            }
            Engine::Trees(_) => unreachable!("trees need no table"),
        }
    }

    fn by_labels<L: Length>(&self, within: &Within, hubs: &Hubs<L>, cells: [Cell; 2]) -> u32 {
        let mut segments = [Segment::without_portals(0); 2];
        hubs.find_segments(&within.pieces, &cells, &mut segments, self.tuning.level);
        let [a, b] = [0, 1].map(|end| End { cell: cells[end], segment: &segments[end] });
        self.between(within, hubs, a, b)
    }

    /// The steps between any two ends.
    #[inline(never)]
    fn between<L: Length>(&self, within: &Within, hubs: &Hubs<L>, a: End<L>, b: End<L>) -> u32 {
        let is_in_one_piece = a.segment.piece == b.segment.piece;
        let direct = if is_in_one_piece { self.in_piece(within, a.cell, b.cell) } else { NO_WAY };
        let (steps, depth) = dispatch!(self.tuning.level, simd => {
            let (steps, depth) = hubs.over_stops(simd, a, b);
            (steps.min(hubs.in_channel(simd, a, b)), depth)
        });
        if depth > hubs.labels.window.end {
            self.search([a.cell, b.cell])
        } else {
            steps.min(direct)
        }
    }

    #[inline(never)]
    pub(super) fn in_piece(&self, within: &Within, from: Cell, to: Cell) -> u32 {
        match &within.trees {
            Some(trees) => {
                dispatch!(self.tuning.level, _simd => trees.distance(from, to)).unwrap_or(NO_WAY)
            }
            None => with_bit_instructions!(self.tuning.level, within.pieces.walk(from, to).0),
        }
    }

    fn search(&self, ends: [Cell; 2]) -> u32 {
        let [from, to] = ends.map(|cell| self.grid.size().pos(cell as usize));
        self.with_router(|router| router.distance(&self.grid, from, to)).unwrap_or(NO_WAY)
    }

    /// A path by one search. On a map that [may search](Self::may_search), each query could cost as
    /// much.
    pub(crate) fn path_by_search(&self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let [a, b] = [from, to].map(|pos| self.grid.size().index(pos) as Cell);
        let has_way = match &self.engine {
            Engine::Search(within, trunk) => trunk.shorten(&within.pieces, [a, b]).is_some(),
            _ => self.distance(a as u32, b as u32) != NO_WAY,
        };
        has_way.then_some(())?;
        self.with_router(|router| router.path(&self.grid, from, to))
    }

    fn with_router<T>(&self, search: impl FnOnce(&mut Router) -> T) -> T {
        let routers = || self.routers.lock().expect("no search runs under the lock");
        let mut router = routers().pop().unwrap_or_else(|| Router::new(self.tuning));
        let result = search(&mut router);
        routers().push(router);
        result
    }
}

impl Engine {
    fn with_loops(
        grid: &Grid,
        within: Within,
        stops: &Ranks,
        tuning: Tuning,
        most_bytes: usize,
    ) -> Self {
        let (size, pieces) = (grid.size(), &within.pieces);
        let spare = most_bytes.saturating_sub(within.bytes() + size.cells());
        let least_a_stop = size_of::<Lengths>() + size_of::<Gap>();
        let may_fit = stops.count * least_a_stop <= spare
            && stops.count * BUILD_BYTES_A_STOP <= most_bytes + spare;
        if may_fit && tuning.allows(LABELS) {
            let dissected = Dissected::new(size, pieces, stops, tuning.level);
            let room = Room { spare, while_built: most_bytes + spare, cells: size.cells() };
            if dissected.fits_16_bits() {
                if let Some(hubs) = room.hubs(dissected, pieces, tuning) {
                    return Self::Short(within, hubs);
                }
            } else if let Some(hubs) = room.hubs(dissected, pieces, tuning) {
                return Self::Long(within, hubs);
            }
        }
        let trunk = Trunk::new(pieces, tuning.allows(DEAD_ENDS));
        Self::Search(within, trunk)
    }
}

/// The bytes left for hubs: `spare` to keep, and `while_built` at the peak. `cells` is the map's
/// size.
#[derive(Clone, Copy)]
struct Room {
    spare: usize,
    while_built: usize,
    cells: usize,
}

impl Room {
    /// As many labels as fit, and then the table of segments if that fits too.
    fn hubs<L: Length>(
        self,
        dissected: Dissected,
        pieces: &Pieces,
        tuning: Tuning,
    ) -> Option<Hubs<L>> {
        let (stops, height) = (dissected.tree.depths.len(), dissected.tree.height);
        // Three gaps' worth of bytes per stop: up to two gaps, and less than one for the ancestry.
        let for_labels = self.spare.checked_sub(3 * stops * size_of::<Gap>())?;
        let block_bytes = stops * size_of::<Lengths>();
        let beside_searches = for_labels.saturating_sub(SEARCH_BYTES_A_CELL * self.cells);
        let width = kept_width(
            height.div_ceil(L::WIDTH),
            for_labels / block_bytes,
            beside_searches / block_bytes,
        )?;
        let in_use = (BUILD_BYTES_A_STOP * stops).max(self.spare);
        let (mut hubs, shortcuts, depths) =
            dissected.into_hubs(pieces, width, self.while_built - in_use, tuning.level)?;
        hubs.advance(&shortcuts, &depths, &[], tuning.level);
        drop((shortcuts, depths));
        if !hubs.is_partial() && tuning.allows(PREPARE) {
            let most = self.spare.saturating_sub(hubs.bytes()) / size_of::<Segment<L>>();
            hubs.tabulate(pieces, most, tuning.level);
        }
        Some(hubs)
    }
}

/// The blocks to keep of each label, out of `whole`. Memory holds `fitting`, or `beside_searches`
/// if searches need room too. The first half of a label answers the pairs that the highest cuts
/// separate, which are most pairs and the dearest to search. Less than half is not worth its
/// memory.
fn kept_width(whole: usize, fitting: usize, beside_searches: usize) -> Option<usize> {
    if whole <= fitting {
        Some(whole)
    } else {
        (2 * beside_searches >= whole).then_some(beside_searches)
    }
}

impl Within {
    fn bytes(&self) -> usize {
        self.pieces.bytes() + self.trees.as_ref().map_or(0, RunTrees::bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::kept_width;

    #[test]
    fn labels_are_kept_whole_or_by_half_or_not_at_all() {
        assert_eq!(kept_width(6, 9, 2), Some(6));
        assert_eq!(kept_width(6, 5, 3), Some(3));
        assert_eq!(kept_width(6, 5, 2), None);
    }
}
