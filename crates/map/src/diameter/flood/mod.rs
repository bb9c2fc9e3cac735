//! The searches of `cover` on a wide island, by floods over blocks that each work like a `board`.
//!
//! | File | Job |
//! |---|---|
//! | `distances` | Writes the distances of a block as binary digits |
//! | `blocks` | The candidates and bounds of all the blocks |
//!
//! A visit costs the same for one frontier cell as for fifty, so floods lose in corridors. That
//! shows only in an island's first search, so the first searches of a map share a budget: the time
//! in which `queue` would search all its land once.

mod blocks;
mod distances;
#[cfg(test)]
mod tests;

use gridbench_grid::simd::Simd;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::work;
use gridbench_search::flood::{self, Block};
use gridbench_search::methods::FLOOD;

use self::blocks::{BlockState, Blocks};
use super::Longest;
use super::budgets::CoverBudget;
use super::cover::{IslandSearch, Role, cover};
use super::finder::IslandFinder;
use crate::strategy::budget::Budget;
use crate::strategy::costs;
use crate::{Grid, Pos};

/// Floods may take this many bytes per cell of the map, plus `FREE_BYTES`.
const BYTES_PER_CELL: usize = 6;
const FREE_BYTES: usize = 4 << 20;

/// Returns the bytes left for the digits of very long distances, once every block is allocated.
/// Returns `None` if the blocks alone do not fit, as on a large thin map, where they are mostly
/// empty.
pub(super) fn spare_memory<S: Simd>(grid: &Grid) -> Option<usize> {
    let (down, across) = flood::extent(grid);
    (BYTES_PER_CELL * grid.size().cells() + FREE_BYTES)
        .checked_sub(down * across * size_of::<Block<S, BlockState<S>>>())
}

/// How far floods got with an island.
pub(super) enum Outcome {
    /// No longer path ends on it. It is gone from the finder.
    Settled,
    /// It is gone from the finder, but must still be searched cell by cell.
    LeftToQueue,
    /// The finder still has it, and floods are of no more use on this map.
    OverBudget,
}

pub(super) struct FloodSearch<'a, S: Simd> {
    grid: &'a Grid,
    tuning: Tuning,
    blocks: Blocks<S>,
    /// The source of the last search.
    source: Pos,
    /// The budget that the first searches of all islands share.
    budget: Budget,
    spare_memory: usize,
    /// The number of searches whose distances are in the bounds.
    bounding_searches: usize,
}

impl<'a, S: Simd> FloodSearch<'a, S> {
    /// Returns floods whose first searches of islands must together stay within `budget`.
    pub(super) fn new(
        simd: S,
        grid: &'a Grid,
        tuning: Tuning,
        budget: Budget,
        spare_memory: usize,
    ) -> Self {
        let (blocks, source) = (Blocks::new(simd, grid), Pos::new(0, 0));
        Self { grid, tuning, blocks, source, budget, spare_memory, bounding_searches: 0 }
    }

    /// Tries to settle the island of `source`, which has more than one cell.
    pub(super) fn settle(
        &mut self,
        source: Pos,
        finder: &mut IslandFinder,
        longest: &mut Longest,
    ) -> Outcome {
        self.blocks.forget_island();
        self.bounding_searches = 0;
        let visit = costs::island_visit(self.tuning.level);
        let most_visits = self.budget.affords(visit);
        let Some(eccentricity) = self.search_within(source, Role::Whole, most_visits) else {
            return Outcome::OverBudget;
        };
        let (visits, cells) = (self.blocks.flood.visits, self.blocks.island_cells);
        self.budget.spend(visits * visit);
        longest.offer(eccentricity, || source);
        finder.land -= cells;
        // Removing the island matters only if the finder will look for another.
        if longest.may_be_beaten_on(finder.land) {
            self.blocks.remove_island_from(finder);
        }
        if !longest.may_be_beaten_on(cells) {
            return Outcome::Settled;
        }
        let Some(farthest) = self.drop_ball(longest.steps) else { return Outcome::Settled };
        let tuning = self.tuning;
        match cover(self, farthest, CoverBudget::new(cells, visits * visit), tuning, longest) {
            None => Outcome::Settled,
            Some(_) => Outcome::LeftToQueue,
        }
    }

    /// Searches, but gives up after `most_visits`, or when it has taken all the spare
    /// memory.
    fn search_within(&mut self, source: Pos, role: Role, most_visits: u64) -> Option<u32> {
        self.source = source;
        let far = self.blocks.search(self.grid, source, role, most_visits, self.spare_memory);
        self.tuning.note(FLOOD, self.blocks.flood.visits, far.is_some());
        work::report_ball(source, self.blocks.flood.level);
        far
    }
}

impl<S: Simd> IslandSearch for FloodSearch<'_, S> {
    fn search(&mut self, source: Pos, role: Role) -> Option<u32> {
        self.search_within(source, role, u64::MAX)
    }

    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        let (far, farthest) = self.blocks.farthest.filter(|&(far, _)| 2 * far > best)?;
        self.blocks.drop_ball(self.source, best - far);
        // While the bounds hold one source's distances, that source and the last define an ellipse.
        let is_settled = self.bounding_searches == 1 && self.blocks.is_within_ellipse(best);
        (!is_settled).then_some(farthest)
    }

    fn raise_bounds(&mut self) {
        self.bounding_searches += 1;
        self.blocks.raise_bounds();
    }

    fn centre(&mut self, best: u32) -> Option<Pos> {
        // Equally central cells lie along a line across open land, whose middle is the best centre.
        let mut ties = self.blocks.centres(best);
        ties.sort_unstable();
        ties.get(ties.len() / 2).copied()
    }

    fn candidates(&self) -> usize {
        self.blocks.candidates()
    }
}
