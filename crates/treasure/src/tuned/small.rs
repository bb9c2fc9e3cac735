//! The searches of `cover` on a map of up to 64 x 64.
//!
//! Sets, distances and bounds are all boards in vector registers, so no step is done cell by cell.
//! A level costs the same for one cell as for a hundred, so it loses in corridors and among specks.

use gridbench_grid::board::Board;
use gridbench_grid::dispatch;
use gridbench_grid::numbers::Numbers;
use gridbench_grid::simd::Simd;

use super::Longest;
use super::cover::{IslandSearch, Role, cover};
use crate::{Grid, Pos, SimdLevel};

/// What a search costs besides its levels, in levels.
const SEARCH_SET_UP: usize = 12;
/// What handing over to `narrow` costs, in cells of its search.
const NARROW_SET_UP: usize = 100;

/// Whether the map fits a board.
pub(super) fn suits(grid: &Grid) -> bool {
    grid.size().rows().max(grid.size().cols()) <= 64
}

/// Finds the diameter of a map that [`suits`]. False if it is better searched cell by cell.
pub(super) fn settle(grid: &Grid, level: SimdLevel, longest: &mut Longest) -> bool {
    match grid.size().rows() {
        1..=8 => dispatch!(level, simd => settle_board::<_, 1>(simd, grid, longest)),
        9..=24 => dispatch!(level, simd => settle_board::<_, 3>(simd, grid, longest)),
        25..=40 => dispatch!(level, simd => settle_board::<_, 5>(simd, grid, longest)),
        41..=56 => dispatch!(level, simd => settle_board::<_, 7>(simd, grid, longest)),
        _ => dispatch!(level, simd => settle_board::<_, 8>(simd, grid, longest)),
    }
}

#[inline(always)]
fn settle_board<S: Simd, const V: usize>(simd: S, grid: &Grid, longest: &mut Longest) -> bool {
    let land = Board::<S, V>::from_rows(simd, 0..grid.size().rows(), |row| grid.row_word(row, 0));
    let cells = grid.open_count();
    let mut map = Small {
        land,
        // A cell without a neighbour ends no path.
        candidates: land.step(land),
        island: land,
        distances: Numbers::zero(simd),
        bounds: Numbers::zero(simd),
    };
    // The time of a level, in quarters of a cell of a search by `narrow`.
    let level_cost = 2 + V * S::REGISTERS;
    // First searches share the time in which `narrow` would search the whole map once.
    let mut budget = 4 * (cells + NARROW_SET_UP) / level_cost;
    while let Some(source) = map.candidates.first() {
        let Some((island, eccentricity)) = map.distances.search(land, source, budget as u32) else {
            return false;
        };
        map.island = island;
        longest.offer(eccentricity, || source);
        let levels = eccentricity as usize + SEARCH_SET_UP;
        let Some(left) = budget.checked_sub(levels) else { return false };
        budget = left;
        if let Some(farthest) = map.drop_ball(longest.steps)
            && cover(&mut map, farthest, cells, Some(levels * level_cost / 4), longest).is_some()
        {
            return false;
        }
    }
    true
}

struct Small<S: Simd, const V: usize> {
    land: Board<S, V>,
    candidates: Board<S, V>,
    /// What the island's first search reached.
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
    fn search(&mut self, source: Pos, _: Role) -> u32 {
        self.distances
            .search(self.land, source, u32::MAX)
            .map_or(0, |(_, eccentricity)| eccentricity)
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
    fn centre(&mut self, best: u32) -> Option<Pos> {
        self.bounds.smallest(self.island - self.bounds.sum_over(&self.distances, best)).1.middle()
    }

    #[inline(always)]
    fn candidates(&self) -> usize {
        (self.candidates & self.island).count() as usize
    }
}
