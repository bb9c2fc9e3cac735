//! Exact pruning with one bit per cell: each search rules out a ball of cells around its source.
//!
//! A *candidate* is a cell that may still be an end of a path longer than `best`, the longest found so
//! far. Both ends of such a path are candidates. Suppose a search from `s` finds no candidate farther
//! away than `far`. Then for any candidates `u` and `v`,
//!
//! ```text
//! d(u, v)  <=  d(u, s) + d(s, v)  <=  d(u, s) + far
//! ```
//!
//! So every cell within `best - far` steps of `s` stops being a candidate. Those cells form a *ball*.
//!
//! ```text
//! x x x . x x x
//! x x . . . x x      best = 8 and far = 6, so the cells
//! x . . s . . x      within 2 steps of s are dropped.
//! x x . . . x x
//! ```
//!
//! `bounded` uses the same inequality, but measures to the farthest *cell*. Measuring to the farthest
//! *candidate* makes the balls grow as the candidates shrink. Sources alternate between the farthest
//! candidate, which tends to raise `best`, and a central cell, whose ball is large. The choice of that
//! centre is from Dragan, Habib and Viennot.
//!
//! Like `bounded`, it loses on a thin loop: every source has a candidate on the opposite side, so a
//! ball holds one cell. `tuned` is this algorithm with faster searches, and with a cure for loops.

use gridbench_core::deadline;
use gridbench_search::queue::Queue;

use crate::{Answer, Pos, Problem, SimdLevel, Treasure, Variant, cost};

pub(super) const VARIANT: Variant<Treasure> =
    Variant::new("balls", "each search rules out a ball of cells around its source", solve)
        .cost(|input| 30 * cost::queue_search(input.grid()))
        .stoppable();

fn solve(input: &Treasure, _: SimdLevel) -> Answer {
    let mut search = Search::new(Queue::new(input.grid()));
    let mut is_charted = vec![false; search.queue.cell_limit()];
    for pos in input.grid().open_cells() {
        if !is_charted[search.queue.cell(pos) as usize] {
            search.settle_island(pos);
            search.queue.reached().iter().for_each(|&cell| is_charted[cell as usize] = true);
        }
    }
    Answer::Value(search.best.into())
}

struct Search {
    queue: Queue,
    /// The length of the longest shortest path found so far, on any island.
    best: u32,
    /// The candidates of the current island.
    candidates: Vec<u32>,
    /// For each cell, its distance from the last source.
    distances: Vec<u32>,
    /// For each cell, its largest distance from an outer source, which is any source that was not
    /// chosen as a centre. This is low for central cells.
    remoteness: Vec<u32>,
}

impl Search {
    fn new(queue: Queue) -> Self {
        let (distances, remoteness) = (vec![0; queue.cell_limit()], vec![0; queue.cell_limit()]);
        Self { queue, best: 0, candidates: Vec::new(), distances, remoteness }
    }

    /// Raises `best` to the diameter of the island that holds `first`, if that is larger.
    fn settle_island(&mut self, first: Pos) {
        self.search_from(first);
        self.candidates.extend(self.queue.reached());
        let mut farthest = self.drop_ball();
        if farthest.is_some() {
            self.raise_remoteness();
        }
        // Each round drops at least its outer source, so the loop ends.
        while let Some(outer) = farthest {
            deadline::check();
            self.search_from(outer);
            farthest = self.drop_ball();
            self.raise_remoteness();
            if let Some(centre) = farthest.and_then(|_| self.centre()) {
                self.search_from(centre);
                farthest = self.drop_ball();
            }
        }
    }

    fn search_from(&mut self, source: Pos) {
        let eccentricity = self.queue.write_distances(source, &mut self.distances);
        self.best = self.best.max(eccentricity);
    }

    /// Drops the ball around the last source. Returns the farthest candidate, if any are left.
    fn drop_ball(&mut self) -> Option<Pos> {
        let distance = |cell: u32| self.distances[cell as usize];
        let farthest = self.candidates.iter().copied().max_by_key(|&cell| distance(cell))?;
        let radius = self.best - distance(farthest);
        self.candidates.retain(|&cell| distance(cell) > radius);
        (!self.candidates.is_empty()).then(|| self.queue.pos(farthest))
    }

    fn raise_remoteness(&mut self) {
        for cell in self.queue.reached().iter().map(|&cell| cell as usize) {
            self.remoteness[cell] = self.remoteness[cell].max(self.distances[cell]);
        }
    }

    /// Returns the least remote cell among those whose ball might reach the last source. This choice
    /// decides only how fast the candidates shrink, and never the answer.
    fn centre(&self) -> Option<Pos> {
        let remoteness = |cell: u32| self.remoteness[cell as usize];
        let is_near_enough =
            |&cell: &u32| remoteness(cell) + self.distances[cell as usize] <= self.best;
        let near_enough = || self.queue.reached().iter().copied().filter(is_near_enough);
        let least = near_enough().map(remoteness).min()?;
        // On open land, equally central cells form a line, and its middle is the best of them.
        let mut ties: Vec<_> = near_enough().filter(|&cell| remoteness(cell) == least).collect();
        ties.sort_unstable();
        Some(self.queue.pos(ties[ties.len() / 2]))
    }
}
