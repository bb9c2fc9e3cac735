//! Every decision between the diameter's methods. A wrong one costs time, never an answer.
//!
//! Each is a function of counts, and of the [`cost`] of what is counted. Times are in nanoseconds.

use gridbench_search::cost;
use gridbench_search::flood::LEAP;
use gridbench_search::flood::layout::CORE;

/// On a map of fewer cells, searching a tree is as quick as walking it.
const LEAST_WALKED_CELLS: usize = 256;
/// On a map of fewer cells, a frontier is too short to share between threads.
const LEAST_THREADED_CELLS: usize = 1 << 22;
/// The threads meet after every leap of a flood, so more than these would mostly wait.
pub(super) const MOST_THREADS: usize = 4;

/// Whether to test a map of `cells` cells for being one tree.
pub(super) fn looks_for_tree(cells: usize) -> bool {
    cells >= LEAST_WALKED_CELLS
}

/// Whether floods over a map of `cells` cells may use several threads.
pub(super) fn uses_threads(cells: usize) -> bool {
    cells >= LEAST_THREADED_CELLS
}

/// The time of one search by `queue`, over `land` cells that are spread over `area` cells of the
/// map.
#[inline]
pub(super) fn queue_cost(land: usize, area: usize) -> u64 {
    land as u64 * cost::DIAMETER_CELL + area as u64 / 64 * cost::DIAMETER_AREA
}

/// The searches that an island usually takes after its first.
const LATER_SEARCHES: u64 = 4;
/// In `queue`, each later search costs as much as this many first searches, because it also passes
/// over the candidates.
const LATER_SEARCH_WEIGHT: u64 = 2;

/// The time that `board` may still lose to `queue`, with `land` cells left and `lost` so far. A
/// small loss on tiny islands is accepted, since an island that suits a board may follow.
#[inline]
pub(super) fn board_budget(land: usize, lost: u64) -> u64 {
    (cost::DIAMETER_QUEUE_SETUP + queue_cost(land, 0)).saturating_sub(lost)
}

/// The time that `board` will lose to `queue` in covering an island of `cells`, if each of its
/// searches takes `search_cost`.
#[inline]
pub(super) fn board_loss_in_cover(cells: usize, search_cost: u64) -> u64 {
    LATER_SEARCHES * search_cost.saturating_sub(LATER_SEARCH_WEIGHT * queue_cost(cells, 0))
}

/// The visits that a flood makes to one block, however little land that has.
const VISITS_TO_A_BLOCK: u64 = 8;
/// The blocks that a flood visits in a leap, however short its frontier.
const VISITS_IN_A_LEAP: u64 = 2;

/// Whether `land` that is spread over `area` fills its blocks enough for floods to have a chance.
pub(super) fn is_dense_enough_to_flood(land: usize, area: usize, visit_cost: u64) -> bool {
    let block_cost = cost::DIAMETER_BLOCK + VISITS_TO_A_BLOCK * visit_cost;
    area as u64 * block_cost / u64::from(CORE * CORE) < queue_cost(land, 0)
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
        let cells = VISITS_TO_A_BLOCK * visit_cost / cost::DIAMETER_CELL;
        let frontier = VISITS_IN_A_LEAP * visit_cost / (u64::from(LEAP) * cost::DIAMETER_CELL);
        Self { cells: cells as usize, frontier: frontier as usize }
    }

    /// Whether a search that has reached `cells` cells, `frontier` of them in its last level,
    /// should hand over to a flood.
    #[inline]
    pub(super) fn is_met(self, cells: usize, frontier: usize) -> bool {
        cells > self.cells && frontier >= self.frontier
    }
}

/// Whether floods should go on with an island of `cells` cells, spread over `area`. Its first flood
/// took `search_cost`.
pub(super) fn flood_beats_queue(cells: usize, area: usize, search_cost: u64) -> bool {
    search_cost <= queue_cost(cells, area)
}

/// The searches of `cover` between two counts of the candidates.
pub(super) const ROUND: u64 = 4;
/// Settling an island from the start takes `queue` about as long as this many first searches.
const RESTART_SEARCHES: u64 = 8;
/// A round is steady if it drops at least `1 / STEADY_ROUND` of the candidates.
const STEADY_ROUND: usize = 5;
/// An island is nearly settled if no more than one in this many of its cells is a candidate.
const NEARLY_SETTLED: usize = 8;

/// How far `cover` has come with an island.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// The candidates at the start.
    cells: usize,
    /// The candidates before this round.
    pub(super) before_round: usize,
    pub(super) searches: u64,
    /// The time of one search by `board` or `flood`, whose work is lost if `queue` takes over. It
    /// is `None` in `queue` itself, where corners and hubs go on from what the balls have dropped.
    pub(super) search_cost: Option<u64>,
}

impl Progress {
    #[inline]
    pub(super) fn new(cells: usize, search_cost: Option<u64>) -> Self {
        Self { cells, before_round: cells, searches: 0, search_cost }
    }

    /// Whether to go on with balls, after a round that ends with `left` candidates.
    pub(super) fn is_worth_another_round(&self, left: usize) -> bool {
        // A round that halves the candidates always earns another: there can be only a few such.
        if left <= self.before_round / 2 {
            return true;
        }
        let Some(search_cost) = self.search_cost else { return false };
        let queue_cost = queue_cost(self.cells, 0);
        // Steady progress is enough while these searches are cheaper than those of `queue`.
        let is_steady = self.before_round - left >= self.before_round.div_ceil(STEADY_ROUND);
        if is_steady && search_cost < LATER_SEARCH_WEIGHT * queue_cost {
            return true;
        }
        // The last few candidates may go slowly, until that has cost as much as starting again.
        let is_nearly_settled = left <= self.cells / NEARLY_SETTLED;
        is_nearly_settled && self.searches * search_cost < RESTART_SEARCHES * queue_cost
    }
}

/// Whether to search from the corners of an island of `cells`. Corners settle nearly all of it or
/// very little, so their four searches do not pay once balls have dropped half the candidates.
pub(super) fn tries_corners(cells: usize, candidates: usize) -> bool {
    candidates > cells / 2
}

/// A hub is useful if it drops at least `1 / USEFUL_HUB` of the candidates.
const USEFUL_HUB: usize = 16;

/// The candidate for whose paths the next hub is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HubFor {
    /// The farthest from the last hub, which that hub serves worst.
    Farthest,
    /// A random candidate. Among parallel streets the farthest is always in the outermost street,
    /// so streets would be dropped one by one. A random one splits them, as quicksort's pivot does.
    Random,
}

/// How to choose the next hub, after one that cut the candidates from `before` to `left`. `None`
/// means going back to balls.
pub(super) fn next_hub(last: HubFor, before: usize, left: usize) -> Option<HubFor> {
    match last {
        _ if before - left >= before.div_ceil(USEFUL_HUB) => Some(HubFor::Farthest),
        HubFor::Farthest => Some(HubFor::Random),
        HubFor::Random => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CELL: u64 = cost::DIAMETER_CELL;

    #[test]
    fn only_larger_maps_get_a_tree_test_and_threads() {
        assert_eq!([100, 400].map(looks_for_tree), [false, true]);
        assert_eq!([1 << 20, 1 << 24].map(uses_threads), [false, true]);
    }

    #[test]
    fn a_board_may_lose_what_the_queue_would_spend() {
        assert_eq!(board_budget(100, cost::DIAMETER_QUEUE_SETUP), 100 * CELL);
        assert_eq!(board_budget(100, u64::MAX), 0);
        assert_eq!(board_loss_in_cover(100, 150 * CELL), 0);
        assert!(board_loss_in_cover(100, 1000 * CELL) > board_budget(100, 0));
    }

    #[test]
    fn floods_need_a_large_island_and_a_wide_frontier() {
        let threshold = FloodThreshold::new(20 * CELL);
        assert!(threshold.is_met(1000, 30));
        assert!(!threshold.is_met(100, 30) && !threshold.is_met(1000, 2));
        assert!(!FloodThreshold::NEVER.is_met(1 << 28, 1 << 14));
    }

    #[test]
    fn thin_streets_around_large_blocks_get_no_flood() {
        assert!(is_dense_enough_to_flood(250_000, 500_000, 20 * CELL));
        assert!(!is_dense_enough_to_flood(20_000, 500_000, 20 * CELL));
    }

    #[test]
    fn sparse_land_favours_floods() {
        assert!(flood_beats_queue(1000, 1000, 900 * CELL));
        assert!(!flood_beats_queue(1000, 1000, 1500 * CELL));
        assert!(flood_beats_queue(1000, 1_000_000, 1500 * CELL));
    }

    #[test]
    fn balls_go_on_while_they_halve_or_are_cheap_and_promising() {
        let (cheap, dear) = (Some(100 * CELL), Some(5000 * CELL));
        for (search_cost, before_round, left, expected, why) in [
            (None, 1000, 500, true, "halved"),
            (dear, 1000, 500, true, "halved"),
            (None, 1000, 600, false, "hubs lose nothing"),
            (dear, 1000, 600, false, "steady, but dearer than the queue"),
            (dear, 100, 99, false, "nearly settled, but over budget"),
            (cheap, 1000, 600, true, "steady"),
            (cheap, 100, 99, true, "nearly settled"),
            (cheap, 1000, 900, false, "stalled"),
        ] {
            let progress = Progress { cells: 1000, before_round, searches: ROUND, search_cost };
            assert_eq!(progress.is_worth_another_round(left), expected, "{why}");
        }
    }

    #[test]
    fn corners_are_for_islands_that_balls_hardly_touched() {
        assert_eq!([900, 400].map(|left| tries_corners(1000, left)), [true, false]);
    }

    #[test]
    fn two_useless_hubs_in_a_row_bring_balls_back() {
        use HubFor::{Farthest, Random};
        assert_eq!(next_hub(Random, 1000, 900), Some(Farthest));
        assert_eq!(next_hub(Farthest, 1000, 990), Some(Random));
        assert_eq!(next_hub(Random, 1000, 990), None);
    }
}
