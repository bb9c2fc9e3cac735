//! How long boards and floods may go on before the queue takes over: until they have cost as much as
//! it would. Times are in nanoseconds.

use gridbench_grid::simd::SimdLevel;
use gridbench_search::flood::{self, LEAP};

/// A cell of a search by `queue`.
const CELL: u64 = 4;
/// The cache misses of that search, for 64 cells of the area over which its land is spread.
const AREA_WORD: u64 = 21;
/// Setting that search up.
const QUEUE_SETUP: u64 = 400;
/// Settling an island from the start takes `queue` about as long as this many of its searches.
const RESTART_SEARCHES: u64 = 4;
/// The visits that a flood makes to one block, however little land that has.
const VISITS_TO_A_BLOCK: u64 = 8;
/// The blocks that a flood visits in a leap, however short its frontier.
const VISITS_IN_A_LEAP: u64 = 2;

/// One search by `queue`, over `land` cells that are spread over `area` cells of the map. The first
/// searches of all the islands of a map may together cost that much.
#[inline]
pub(super) fn queue_search(land: usize, area: usize) -> u64 {
    QUEUE_SETUP + land as u64 * CELL + area as u64 / 64 * AREA_WORD
}

/// How many searches of `search_cost` each take as long as `queue` needs for an island of `cells`.
#[inline]
pub(super) fn searches_before_queue(cells: usize, search_cost: u64) -> u64 {
    RESTART_SEARCHES * queue_search(cells, 0) / search_cost.max(1)
}

/// A flood's visit to a block. In a search of a whole island the blocks are loaded once, so it costs
/// about half as much as between two cells.
pub(super) fn visit(level: SimdLevel) -> u64 {
    flood::visit_cost(level) / 2
}

/// What the first search of an island must find before a flood takes over.
#[derive(Clone, Copy)]
pub(super) struct FloodThreshold {
    cells: usize,
    frontier: usize,
}

impl FloodThreshold {
    /// For when floods are not to be used.
    pub(super) const NEVER: Self = Self { cells: usize::MAX, frontier: usize::MAX };

    /// The size and the frontier at which `queue` takes as long as the cheapest flood would.
    pub(super) fn new(visit_cost: u64) -> Self {
        let cells = VISITS_TO_A_BLOCK * visit_cost / CELL;
        let frontier = VISITS_IN_A_LEAP * visit_cost / (u64::from(LEAP) * CELL);
        Self { cells: cells as usize, frontier: frontier as usize }
    }

    /// Whether a search that has reached `cells` cells, `frontier` of them in its last level,
    /// should hand over to a flood.
    #[inline]
    pub(super) fn is_met(self, cells: usize, frontier: usize) -> bool {
        cells > self.cells && frontier >= self.frontier
    }
}
