//! Takes the islands of a map one by one, each by the searches that suit it.
//!
//! The first search of every island starts cell by cell. Most islands need no second search,
//! because they are too small to beat the longest path so far: no path is longer than the island's
//! cells minus one, or than twice any cell's eccentricity.
//!
//! An island that does need more goes to `flood` if its frontier grows wide, and otherwise to
//! `queue`. Each of those two takes most of the memory that the diameter may use. So once floods
//! have begun, the islands for `queue` wait until the floods are done.

use gridbench_grid::simd::Simd;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{dispatch, with_bit_instructions};
use gridbench_search::methods::FLOOD;

use super::budgets::FloodThreshold;
use super::finder::IslandFinder;
use super::flood::{self, FloodSearch, Outcome};
use super::queue::order::Cell;
use super::{Longest, queue};
use crate::strategy::budget::Budget;
use crate::strategy::costs;
use crate::{Grid, Pos};

struct Islands<'a> {
    grid: &'a Grid,
    tuning: Tuning,
    finder: IslandFinder,
    /// The cell states of `queue`, allocated when it gets its first island.
    states: Vec<u32>,
    /// Whether floods hold the memory, so that `queue` must wait.
    is_flooding: bool,
    /// A cell of each island that waits for `queue`.
    waiting: Vec<u32>,
}

/// Finds the diameter of the islands in `rows`, a word each, cell by cell.
pub(super) fn settle_rows(grid: &Grid, rows: &[u64], tuning: Tuning, longest: &mut Longest) {
    Islands::new(grid, IslandFinder::of_rows(grid, rows), tuning)
        .settle_until(FloodThreshold::NEVER, longest);
}

/// Finds the diameter.
pub(super) fn settle(grid: &Grid, tuning: Tuning, longest: &mut Longest) {
    let land = with_bit_instructions!(tuning.level, grid.open_count());
    let mut islands = Islands::new(grid, IslandFinder::new(grid, land), tuning);
    if tuning.allows(FLOOD) {
        dispatch!(tuning.level, simd => islands.settle_with_floods(simd, longest));
    }
    islands.settle_until(FloodThreshold::NEVER, longest);
    if !islands.waiting.is_empty() {
        islands.finder = IslandFinder::new(grid, land);
        for source in std::mem::take(&mut islands.waiting) {
            islands.finder.search(source as Cell, FloodThreshold::NEVER);
            islands.settle_searched(source as Cell, longest);
        }
    }
}

impl<'a> Islands<'a> {
    fn new(grid: &'a Grid, finder: IslandFinder, tuning: Tuning) -> Self {
        Self { grid, tuning, finder, states: Vec::new(), is_flooding: false, waiting: Vec::new() }
    }

    /// Goes on until no island is left, or the floods are over their budget.
    #[inline(never)]
    fn settle_with_floods<S: Simd>(&mut self, simd: S, longest: &mut Longest) {
        let (grid, tuning) = (self.grid, self.tuning);
        let threshold = FloodThreshold::new(tuning.level);
        let Some(memory) = flood::spare_memory::<S>(grid) else { return };
        let Some(first) = self.settle_until(threshold, longest) else { return };
        (self.states, self.is_flooding) = (Vec::new(), true);
        let budget = Budget::new(costs::queue_search(self.finder.land, grid.size().cells()));
        let mut floods = FloodSearch::new(simd, grid, tuning, budget, memory);
        let mut next = Some(first);
        while let Some(source) = next {
            match floods.settle(self.finder.order.pos(source), &mut self.finder, longest) {
                Outcome::Settled => {}
                Outcome::LeftToQueue => self.waiting.push(source as u32),
                Outcome::OverBudget => break,
            }
            next = self.settle_until(threshold, longest);
        }
        self.is_flooding = false;
    }

    /// Takes islands cell by cell until one meets `threshold`, and returns a cell of that one.
    #[inline(never)]
    fn settle_until(&mut self, threshold: FloodThreshold, longest: &mut Longest) -> Option<Cell> {
        while let Some(source) = self.finder.next_island(longest) {
            if !self.finder.search(source, threshold) {
                return Some(source);
            }
            self.settle_searched(source, longest);
        }
        None
    }

    /// Takes the island that the finder has just searched from `source`.
    #[inline]
    fn settle_searched(&mut self, source: Cell, longest: &mut Longest) {
        let order = &mut self.finder.order;
        longest.offer(order.eccentricity(), || order.pos(source));
        let most_cells_on_a_path = order.len().min(2 * order.eccentricity() as usize + 1);
        if !longest.may_be_beaten_on(most_cells_on_a_path) {
            return;
        } else if self.is_flooding {
            return self.waiting.push(source as u32);
        }
        if self.states.is_empty() {
            self.states = vec![0; order.cell(Pos::new(self.grid.size().rows(), 0))];
        }
        queue::settle(order, &mut self.states, self.tuning, longest);
    }
}
