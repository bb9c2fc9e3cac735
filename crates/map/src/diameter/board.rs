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
use gridbench_grid::{dispatch, vectorized};
use gridbench_search::board::Board;
use gridbench_search::cost;
use gridbench_search::meter::{GaveUp, Meter};
use gridbench_search::methods::BOARD;
use gridbench_search::numbers::Numbers;

use super::choices::{self, Progress};
use super::cover::{IslandSearch, Role, cover};
use super::{Longest, note_first_search};
use crate::{Grid, Pos};

/// Starting a search and reading its result take as long as this many of its levels.
const SETUP_LEVELS: u64 = 12;

/// Whether the map fits a board.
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
                Ok(()) => Ok(()),
                Err(_) => Err(Unsettled(rows.map(|row| search.land.row(row)).collect())),
            }
        })
    }

    /// Takes one island after another, until `cover` stalls or `queue` would have been quicker.
    #[inline(always)]
    fn settle_islands(&mut self, longest: &mut Longest) -> Result<(), GaveUp> {
        let tuning = self.tuning;
        let level_cost = cost::BOARD_LEVEL + cost::BOARD_ROWS.at(tuning.level) * V as u64 / 8;
        // `lost` is how many nanoseconds longer than `queue` the board has taken so far.
        let (mut land, mut lost) = (self.land.count() as usize, 0);
        while longest.may_be_beaten_on(land, tuning)
            && let Some(source) = self.land.first()
        {
            let budget = choices::board_budget(land, lost);
            // A search looks at its limit only every few levels, so a tiny island would never stop it.
            if budget == 0 {
                return Err(GaveUp::OverBudget);
            }
            let eccentricity = Meter::new(tuning).attempt(BOARD, level_cost, budget, |limit| {
                let levels = self.search_within(source, limit as u32);
                (levels.ok_or(GaveUp::OverBudget), levels.map_or(limit, u64::from))
            })?;
            note_first_search(tuning);
            longest.offer(eccentricity, || source);
            let cells = self.island.count() as usize;
            let search_cost = (u64::from(eccentricity) + SETUP_LEVELS) * level_cost;
            lost += search_cost.saturating_sub(choices::queue_cost(cells, 0));
            if longest.may_be_beaten_on(cells, tuning)
                && let Some(farthest) = self.drop_ball(longest.steps)
            {
                lost += choices::board_loss_in_cover(cells, search_cost);
                let progress = Progress::new(cells, Some(search_cost));
                if lost > budget || cover(self, farthest, progress, tuning, longest).is_some() {
                    return Err(GaveUp::Unsuited);
                }
            }
            (self.land, land) = (self.land - self.island, land - cells);
        }
        Ok(())
    }

    /// The eccentricity of `source`, unless it is well over `limit`.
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
        self.tuning.note(BOARD, levels.into(), true);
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
