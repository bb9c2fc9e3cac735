//! When boards and floods take over from the queue, and when they give an island back to it.

use gridbench_grid::simd::SimdLevel;
use gridbench_search::flood::LEAP;

use crate::strategy::budget::{Budget, Nanos};
use crate::strategy::costs::{self, QUEUE_CELL};

/// The budget for covering one island with balls. Its price is what the queue would need to get as
/// far.
#[derive(Clone, Copy)]
pub(super) struct CoverBudget {
    budget: Budget,
    /// The cost of one search by the current method.
    search: Nanos,
    /// The cost of one search by the queue.
    queue_search: Nanos,
}

impl CoverBudget {
    /// The budget of the queue itself. Its alternative is hubs, which go on from what balls have
    /// dropped, so switching costs nothing.
    pub(super) const OF_QUEUE: Self = Self { budget: Budget::new(0), search: 1, queue_search: 1 };

    /// Returns the budget for an island of `cells`, where one board or flood search costs `search`.
    #[inline]
    pub(super) fn new(cells: usize, search: Nanos) -> Self {
        let queue_search = costs::queue_search(cells, 0);
        Self {
            budget: Budget::new(costs::SEARCHES_PER_ISLAND * queue_search),
            search,
            queue_search,
        }
    }

    /// Returns whether another search fits in the budget.
    #[inline]
    pub(super) fn affords_a_search(self) -> bool {
        self.budget.affords(self.search) > 0
    }

    pub(super) fn spend(&mut self, searches: u64) {
        self.budget.spend(searches * self.search);
    }

    /// Records that `searches` searches have made real progress. The queue starts an island from
    /// scratch and would have to repeat them, so switching to it becomes that much more expensive.
    pub(super) fn add_progress(&mut self, searches: u64) {
        self.budget.price += searches * self.queue_search;
    }

    pub(super) fn is_spent(self) -> bool {
        self.budget.is_spent()
    }
}

/// What the first search of an island must find before a flood takes over from the queue.
#[derive(Clone, Copy)]
pub(super) struct FloodThreshold {
    cells: usize,
    frontier: usize,
}

impl FloodThreshold {
    /// The threshold for when floods must not be used.
    pub(super) const NEVER: Self = Self { cells: usize::MAX, frontier: usize::MAX };

    /// Returns the size at which the queue has cost as much as flooding one block, and the frontier
    /// at which it is as slow as the smallest flood.
    pub(super) fn new(level: SimdLevel) -> Self {
        let visit = costs::island_visit(level);
        let cells = Budget::new(costs::VISITS_PER_BLOCK * visit).affords(QUEUE_CELL);
        let leap = Budget::new(costs::LEAST_VISITS_PER_LEAP * visit).affords(QUEUE_CELL);
        Self { cells: cells as usize, frontier: leap as usize / LEAP as usize }
    }

    /// Returns whether a search that has reached `cells` cells, `frontier` of them in its last
    /// level, should hand over to a flood.
    #[inline]
    pub(super) fn is_met(self, cells: usize, frontier: usize) -> bool {
        cells > self.cells && frontier >= self.frontier
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the searches that fit in the budget, if a search costs a tenth of the queue's.
    fn searches_allowed(searches_with_progress: u64) -> u64 {
        let mut budget = CoverBudget::new(100_000, costs::queue_search(100_000, 0) / 10);
        budget.add_progress(searches_with_progress);
        let fits = |_: &u64| {
            budget.spend(1);
            !budget.is_spent()
        };
        (0..1000).take_while(fits).count() as u64
    }

    #[test]
    fn searches_that_made_progress_buy_as_much_time_as_the_queue_would_need_for_them() {
        assert_eq!(searches_allowed(0), 10 * costs::SEARCHES_PER_ISLAND);
        assert_eq!(searches_allowed(8), 10 * (costs::SEARCHES_PER_ISLAND + 8));
    }
}
