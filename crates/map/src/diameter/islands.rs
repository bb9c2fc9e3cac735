//! Takes the islands of a map one by one, each by the searches that suit it.
//!
//! A scout starts on every island, cell by cell. Most need no more: no path on one is longer than
//! its cells less one, or than twice any eccentricity. If the frontier grows wide, the island goes
//! to `wide`, and else to `narrow`. Each of those takes most of the memory that a map may have, so
//! once `wide` has begun, the islands for `narrow` wait until it is done.

use gridbench_grid::simd::Simd;
use gridbench_grid::{dispatch, with_bit_instructions};

use super::narrow::log::Cell;
use super::scout::Scout;
use super::wide::{self, Outcome, Wide};
use super::{Longest, narrow};
use crate::{Grid, Pos, SimdLevel};

/// On a smaller map, a frontier is too short to share between threads.
const LEAST_SHARED_CELLS: usize = 1 << 22;
const MOST_THREADS: usize = 4;

struct Islands<'a> {
    grid: &'a Grid,
    scout: Scout,
    /// The memory of `narrow`, once it has had an island.
    states: Vec<u32>,
    /// A cell of each island that waits for `narrow`.
    waiting: Vec<u32>,
}

/// Finds the diameter of the islands in `rows`, a word each, cell by cell.
pub(super) fn settle_rows(grid: &Grid, rows: &[u64], longest: &mut Longest) {
    Islands::new(grid, Scout::of_rows(grid, rows)).scout_until_wide(None, false, longest);
}

/// Finds the diameter.
pub(super) fn settle(grid: &Grid, level: SimdLevel, longest: &mut Longest) {
    let land = with_bit_instructions!(level, grid.open_count());
    let mut islands = Islands::new(grid, Scout::new(grid, land));
    dispatch!(level, simd => islands.settle_with_blocks(simd, longest));
    islands.scout_until_wide(None, false, longest);
    if !islands.waiting.is_empty() {
        islands.scout = Scout::new(grid, land);
        for source in std::mem::take(&mut islands.waiting) {
            islands.scout.search(source as Cell, usize::MAX, 0);
            islands.settle_scouted(source as Cell, false, longest);
        }
    }
}

impl<'a> Islands<'a> {
    fn new(grid: &'a Grid, scout: Scout) -> Self {
        Self { grid, scout, states: Vec::new(), waiting: Vec::new() }
    }

    /// Goes on until no island is left, or blocks are over their budget.
    #[inline(never)]
    fn settle_with_blocks<S: Simd>(&mut self, simd: S, longest: &mut Longest) {
        let (grid, cost) = (self.grid, Some(wide::visit_cost::<S>()));
        let Some(memory) = wide::spare_memory::<S>(grid) else { return };
        let Some(first) = self.scout_until_wide(cost, false, longest) else { return };
        self.states = Vec::new();
        let budget = narrow::cost(self.scout.land, grid.size().cells());
        with_threads(grid, &mut |threads| {
            let (mut wide, mut next) =
                (Wide::new(simd, grid, threads, budget, memory), Some(first));
            while let Some(source) = next {
                match wide.settle(self.scout.log.pos(source), &mut self.scout, longest) {
                    Outcome::Settled => {}
                    Outcome::Stalled => self.waiting.push(source as u32),
                    Outcome::OverBudget => return,
                }
                next = self.scout_until_wide(cost, true, longest);
            }
        });
    }

    /// Takes islands up to one that is worth blocks at `visit_cost`, and gives its first cell.
    #[inline(never)]
    fn scout_until_wide(
        &mut self,
        visit_cost: Option<usize>,
        must_wait: bool,
        longest: &mut Longest,
    ) -> Option<Cell> {
        // A block takes several visits, and a visit eight levels of a frontier in two blocks.
        let (cells, width) = visit_cost.map_or((usize::MAX, 0), |cost| (8 * cost, cost / 4));
        while let Some(source) = self.scout.next_island(longest.steps) {
            if !self.scout.search(source, cells, width) {
                return Some(source);
            }
            self.settle_scouted(source, must_wait, longest);
        }
        None
    }

    #[inline]
    fn settle_scouted(&mut self, source: Cell, must_wait: bool, longest: &mut Longest) {
        let log = &mut self.scout.log;
        longest.offer(log.eccentricity(), || log.pos(source));
        if (log.len() as u32 - 1).min(2 * log.eccentricity()) <= longest.steps {
            return;
        } else if must_wait {
            return self.waiting.push(source as u32);
        }
        if self.states.is_empty() {
            self.states = vec![0; log.cell(Pos::new(self.grid.size().rows(), 0))];
        }
        narrow::settle(log, &mut self.states, longest);
    }
}

/// Calls `job` with the number of threads to use. For more than one, it runs inside the pool, from
/// where handing out work is quickest.
fn with_threads(grid: &Grid, job: &mut (dyn FnMut(usize) + Send)) {
    let is_large = grid.size().cells() >= LEAST_SHARED_CELLS;
    match if is_large { rayon::current_num_threads().min(MOST_THREADS) } else { 1 } {
        1 => job(1),
        threads => rayon::scope(|_| job(threads)),
    }
}
