//! The searches of `cover` on a map of up to 64 x 64.
//!
//! Sets, distances and bounds are all boards in vector registers, so no step is done cell by cell.
//! A level costs the same for one cell as for a hundred, so a board loses in corridors and among
//! tiny islands.
//!
//! Each operation is a function of its own. Inlined into one, they take several times as long to
//! compile, for every height of board at every SIMD level.

use gridbench_grid::simd::Simd;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{dispatch, vectorized, work};
use gridbench_search::board::Board;
use gridbench_search::methods::BOARD;
use gridbench_search::numbers::Numbers;

use super::Longest;
use super::budgets::CoverBudget;
use super::cover::{IslandSearch, Role, cover};
use crate::strategy::budget::Budget;
use crate::strategy::costs::{self, BOARD_SETUP_LEVELS};
use crate::{Grid, Pos};

/// Returns whether the map fits a board.
pub(super) fn suits(grid: &Grid) -> bool {
    grid.size().rows().max(grid.size().cols()) <= 64
}

/// The rows of the islands that are better searched cell by cell.
pub(super) struct Unsettled(pub(super) Vec<u64>);

/// Finds the diameter of a map that [`suits`].
pub(super) fn settle(grid: &Grid, tuning: Tuning, longest: &mut Longest) -> Result<(), Unsettled> {
    // A vector holds eight rows. Only five of the eight heights are compiled, to save build time.
    dispatch!(tuning.level, simd => match grid.size().rows() {
        1..=8 => BoardSearch::<_, 1>::settle(simd, grid, tuning, longest),
        9..=24 => BoardSearch::<_, 3>::settle(simd, grid, tuning, longest),
        25..=40 => BoardSearch::<_, 5>::settle(simd, grid, tuning, longest),
        41..=56 => BoardSearch::<_, 7>::settle(simd, grid, tuning, longest),
        _ => BoardSearch::<_, 8>::settle(simd, grid, tuning, longest),
    })
}

struct BoardSearch<S: Simd, const V: usize> {
    simd: S,
    tuning: Tuning,
    /// The islands that are not settled, the current one among them.
    land: Board<S, V>,
    /// The cells that the last search reached.
    island: Board<S, V>,
    /// The candidates of all the islands.
    candidates: Board<S, V>,
    distances: Numbers<S, V>,
    bounds: Numbers<S, V>,
}

impl<S: Simd, const V: usize> BoardSearch<S, V> {
    #[inline(never)]
    fn settle(
        simd: S,
        grid: &Grid,
        tuning: Tuning,
        longest: &mut Longest,
    ) -> Result<(), Unsettled> {
        vectorized!(simd, {
            let rows = 0..grid.size().rows();
            let land = Board::<S, V>::from_rows(simd, rows.clone(), |row| grid.row_word(row, 0));
            // A cell without a neighbour ends no path.
            let land = land.step(land);
            let (distances, bounds) = (Numbers::zero(simd), Numbers::zero(simd));
            let mut search =
                Self { simd, tuning, land, island: land, candidates: land, distances, bounds };
            match search.settle_islands(longest) {
                true => Ok(()),
                false => Err(Unsettled(rows.map(|row| search.land.row(row)).collect())),
            }
        })
    }

    /// Settles one island after another. Returns false as soon as `queue` would have been quicker.
    #[inline(always)]
    fn settle_islands(&mut self, longest: &mut Longest) -> bool {
        let tuning = self.tuning;
        let level_cost = costs::board_level(tuning.level, V);
        let mut land = self.land.count() as usize;
        // The first searches of all the islands share this budget.
        let mut budget = Budget::new(costs::queue_search(land, 0));
        while longest.may_be_beaten_on(land)
            && let Some(source) = self.land.first()
        {
            let Some(most_levels) = budget.affords(level_cost).checked_sub(BOARD_SETUP_LEVELS)
            else {
                return false;
            };
            let eccentricity = self.search_within(source, most_levels as u32);
            self.note(source, eccentricity.unwrap_or(most_levels as u32), eccentricity.is_some());
            let Some(eccentricity) = eccentricity else { return false };
            let search_cost = (u64::from(eccentricity) + BOARD_SETUP_LEVELS) * level_cost;
            budget.spend(search_cost);
            longest.offer(eccentricity, || source);
            let cells = self.island.count() as usize;
            if longest.may_be_beaten_on(cells)
                && let Some(farthest) = self.drop_ball(longest.steps)
            {
                let balls = CoverBudget::new(cells, search_cost);
                if !balls.affords_a_search()
                    || cover(self, farthest, balls, tuning, longest).is_some()
                {
                    return false;
                }
            }
            (self.land, land) = (self.land - self.island, land - cells);
        }
        true
    }

    #[inline(always)]
    fn note(&self, source: Pos, levels: u32, has_finished: bool) {
        if self.tuning.is_explained() {
            self.tuning.note(BOARD, levels.into(), has_finished);
            work::report_ball(source, levels);
        }
    }

    /// Returns the eccentricity of `source`, unless it is well over `limit`.
    #[inline(never)]
    fn search_within(&mut self, source: Pos, limit: u32) -> Option<u32> {
        vectorized!(self.simd, {
            let (island, eccentricity) = self.distances.search(self.land, source, limit)?;
            self.island = island;
            Some(eccentricity)
        })
    }
}

impl<S: Simd, const V: usize> IslandSearch for BoardSearch<S, V> {
    fn search(&mut self, source: Pos, _: Role) -> Option<u32> {
        let levels = self.search_within(source, u32::MAX)?;
        self.note(source, levels, true);
        Some(levels)
    }

    #[inline(never)]
    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        vectorized!(self.simd, {
            let (far, farthest) = self.distances.largest(self.candidates & self.island);
            let ball = self.island - self.distances.over(best - far);
            self.candidates = self.candidates - ball;
            (farthest & self.candidates).first()
        })
    }

    fn raise_bounds(&mut self) {
        vectorized!(self.simd, self.bounds.raise(&self.distances));
    }

    fn centre(&mut self, best: u32) -> Option<Pos> {
        vectorized!(self.simd, {
            let near_enough = self.island - self.bounds.sum_over(&self.distances, best);
            self.bounds.smallest(near_enough).1.middle()
        })
    }

    fn candidates(&self) -> usize {
        vectorized!(self.simd, (self.candidates & self.island).count() as usize)
    }
}
