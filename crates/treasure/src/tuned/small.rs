//! The searches of `cover` on a map of up to 64 x 64.
//!
//! Sets, distances and bounds are all boards in vector registers, so no step is done cell by cell.

use gridbench_grid::board::Board;
use gridbench_grid::dispatch;
use gridbench_grid::numbers::Numbers;
use gridbench_grid::simd::Simd;

use super::Longest;
use super::cover::{IslandSearch, cover, search_and_drop};
use crate::{Grid, Pos, SimdLevel};

/// An island that needs more searches is cheaper with the bounds of `pairs`.
const MOST_SEARCHES: u32 = 48;
/// So is one that keeps three quarters of its candidates after this many, as a thin loop does.
const TRIAL_SEARCHES: u32 = 7;

/// Finds the diameter. False if the map is too large, or the search stalled.
pub(super) fn settle(grid: &Grid, level: SimdLevel, longest: &mut Longest) -> bool {
    match (grid.size().rows(), grid.size().cols()) {
        (65.., _) | (_, 65..) => false,
        (..=8, _) => dispatch!(level, simd => settle_board::<_, 1>(simd, grid, longest)),
        (..=24, _) => dispatch!(level, simd => settle_board::<_, 3>(simd, grid, longest)),
        (..=40, _) => dispatch!(level, simd => settle_board::<_, 5>(simd, grid, longest)),
        (..=56, _) => dispatch!(level, simd => settle_board::<_, 7>(simd, grid, longest)),
        _ => dispatch!(level, simd => settle_board::<_, 8>(simd, grid, longest)),
    }
}

#[inline(always)]
fn settle_board<S: Simd, const V: usize>(simd: S, grid: &Grid, longest: &mut Longest) -> bool {
    let land = Board::<S, V>::from_rows(simd, 0..grid.size().rows(), |row| grid.row_word(row, 0));
    let mut map = Small {
        land,
        // A cell without a neighbour ends no path.
        candidates: land.step(land),
        island: land,
        distances: Numbers::zero(simd),
        bounds: Numbers::zero(simd),
    };
    while let Some(source) = map.candidates.first() {
        if let Some(farthest) = search_and_drop(&mut map, source, longest)
            && cover(&mut map, farthest, MOST_SEARCHES, longest).is_some()
        {
            return false;
        }
    }
    true
}

struct Small<S: Simd, const V: usize> {
    land: Board<S, V>,
    candidates: Board<S, V>,
    /// What the last search reached.
    island: Board<S, V>,
    distances: Numbers<S, V>,
    bounds: Numbers<S, V>,
}

impl<S: Simd, const V: usize> IslandSearch for Small<S, V> {
    type Cell = Pos;

    #[inline(always)]
    fn pos(&self, cell: Pos) -> Pos {
        cell
    }

    #[inline(always)]
    fn search(&mut self, source: Pos) -> u32 {
        let (island, eccentricity) = self.distances.search(self.land, source);
        self.island = island;
        eccentricity
    }

    #[inline(always)]
    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        let (far, farthest) = self.distances.largest(self.candidates & self.island);
        self.candidates = self.candidates - (self.island - self.distances.over(best - far));
        (farthest & self.candidates).first()
    }

    #[inline(always)]
    fn raise_bounds(&mut self) {
        self.bounds.raise(&self.distances);
    }

    #[inline(always)]
    fn centre(&mut self, _: Pos, best: u32) -> Option<Pos> {
        self.bounds.smallest(self.island - self.bounds.sum_over(&self.distances, best)).1.middle()
    }

    #[inline(always)]
    fn has_stalled(&self, searches: u32) -> bool {
        searches == TRIAL_SEARCHES
            && 4 * (self.candidates & self.island).count() > 3 * self.island.count()
    }
}
