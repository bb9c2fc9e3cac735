//! The searches of `cover` on a map of up to 64 x 64.
//!
//! Sets, distances and bounds are all boards in vector registers, so no step is done cell by cell.
//! A level costs the same for one cell as for a hundred, so it loses in corridors and among specks.

use gridbench_grid::dispatch;
use gridbench_grid::simd::Simd;
use gridbench_search::board::Board;
use gridbench_search::numbers::Numbers;

use super::Longest;
use super::cover::{IslandSearch, Role, cover};
use crate::{Grid, Pos, SimdLevel};

/// What a search costs besides its levels, in levels.
const SEARCH_SET_UP: usize = 12;
/// The searches that an island takes after its first.
const USUAL_SEARCHES: usize = 4;
/// What each of those costs `narrow` for a cell, with its passes over the log.
const LATER_SEARCH: usize = 2;
/// What handing over to `narrow` costs, in cells of its search.
const NARROW_SET_UP: usize = 100;

/// Whether the map fits a board.
pub(super) fn suits(grid: &Grid) -> bool {
    grid.size().rows().max(grid.size().cols()) <= 64
}

/// The rows of the islands that are better searched cell by cell.
pub(super) struct Unsettled(pub(super) Vec<u64>);

/// Finds the diameter of a map that [`suits`].
pub(super) fn settle(
    grid: &Grid,
    level: SimdLevel,
    longest: &mut Longest,
) -> Result<(), Unsettled> {
    match grid.size().rows() {
        1..=8 => dispatch!(level, simd => settle_board::<_, 1>(simd, grid, longest)),
        9..=24 => dispatch!(level, simd => settle_board::<_, 3>(simd, grid, longest)),
        25..=40 => dispatch!(level, simd => settle_board::<_, 5>(simd, grid, longest)),
        41..=56 => dispatch!(level, simd => settle_board::<_, 7>(simd, grid, longest)),
        _ => dispatch!(level, simd => settle_board::<_, 8>(simd, grid, longest)),
    }
}

#[inline(always)]
fn settle_board<S: Simd, const V: usize>(
    simd: S,
    grid: &Grid,
    longest: &mut Longest,
) -> Result<(), Unsettled> {
    let rows = 0..grid.size().rows();
    let land = Board::<S, V>::from_rows(simd, rows.clone(), |row| grid.row_word(row, 0));
    // A cell without a neighbour ends no path.
    let land = land.step(land);
    let (distances, bounds) = (Numbers::zero(simd), Numbers::zero(simd));
    let mut map = Small { land, candidates: land, island: land, distances, bounds };
    if map.settle_islands(longest).is_some() {
        return Ok(());
    }
    let land = map.land;
    Err(Unsettled(rows.map(|row| land.row(row)).collect()))
}

struct Small<S: Simd, const V: usize> {
    /// The islands that are not settled.
    land: Board<S, V>,
    candidates: Board<S, V>,
    /// What the island's first search reached.
    island: Board<S, V>,
    distances: Numbers<S, V>,
    bounds: Numbers<S, V>,
}

impl<S: Simd, const V: usize> Small<S, V> {
    /// The time of a level, in quarters of a cell of a search by `narrow`.
    const LEVEL_COST: usize = 3 + 5 * V * S::REGISTERS / 4;

    /// Goes on until a stall, or until it has lost too much time to `narrow`.
    #[inline(always)]
    fn settle_islands(&mut self, longest: &mut Longest) -> Option<()> {
        let (mut land, mut lost) = (self.land.count() as usize, 0);
        while land > longest.steps as usize + 1 {
            // Specks are worth a little loss while an island that suits a board may follow.
            let budget = (land + NARROW_SET_UP).checked_sub(lost)?;
            let (source, limit) = (self.land.first()?, 4 * budget / Self::LEVEL_COST);
            let (island, eccentricity) = self.distances.search(self.land, source, limit as u32)?;
            self.island = island;
            longest.offer(eccentricity, || source);
            let cells = island.count() as usize;
            let cost = (eccentricity as usize + SEARCH_SET_UP) * Self::LEVEL_COST / 4;
            lost += cost.saturating_sub(cells);
            if cells - 1 > longest.steps as usize
                && let Some(farthest) = self.drop_ball(longest.steps)
            {
                lost += USUAL_SEARCHES * cost.saturating_sub(LATER_SEARCH * cells);
                if lost > budget || cover(self, farthest, cells, Some(cost), longest).is_some() {
                    return None;
                }
            }
            (self.land, land) = (self.land - island, land - cells);
        }
        Some(())
    }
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
