//! The searches of `cover` on a wide island, by floods over blocks that each work like a `board`.
//!
//! | File | Job |
//! |---|---|
//! | `distances` | Writes the distances of a block as binary digits |
//! | `worker` | The candidates and bounds on one thread's blocks |
//!
//! A visit costs the same for one frontier cell as for fifty, so floods lose in corridors. That
//! shows only in an island's first search, so the first searches of a map share a budget: the time
//! in which `queue` would search all its land once.

mod distances;
#[cfg(test)]
mod tests;
mod worker;

use gridbench_grid::simd::Simd;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::vectorized;
use gridbench_search::cost;
use gridbench_search::flood::layout::{Both, CORE};
use gridbench_search::flood::{self, Block, Front, LEAP};
use gridbench_search::meter::{GaveUp, Meter, UNLIMITED};
use gridbench_search::methods::FLOOD;

use self::worker::{BlockState, Worker};
use super::choices::{self, Progress};
use super::cover::{IslandSearch, Role, cover};
use super::finder::IslandFinder;
use super::{Longest, note_first_search};
use crate::{Grid, Pos};

/// Work on fewer blocks than this is done before a second thread could start on it.
const LEAST_SHARED_BLOCKS: usize = 24;
/// Floods may take this many bytes per cell of the map, plus `FREE_BYTES`.
const BYTES_PER_CELL: usize = 6;
const FREE_BYTES: usize = 4 << 20;

/// The bytes left for the digits of very long distances, once every block is allocated. `None` if
/// the blocks alone do not fit, as on a large thin map, where they are mostly empty.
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
    /// One for each thread.
    workers: Vec<Worker<S>>,
    /// The fronts that go from one worker to another, or from the source to all.
    exchanged: Vec<Front<S>>,
    /// The source of the last search.
    source: Pos,
    meter: Meter,
    /// The nanoseconds that are left for the first searches of islands.
    budget: u64,
    spare_memory: usize,
    /// The number of searches whose distances are in the bounds.
    bounding_searches: usize,
}

/// Runs `job` on each worker, on a thread each if `is_large`.
fn for_each<T: Send>(workers: &mut [T], is_large: bool, job: &(dyn Fn(&mut T) + Sync)) {
    match workers {
        [first, rest @ ..] if is_large && !rest.is_empty() => {
            rayon::join(|| job(first), || for_each(rest, true, job));
        }
        _ => workers.iter_mut().for_each(job),
    }
}

impl<'a, S: Simd> FloodSearch<'a, S> {
    pub(super) fn new(
        simd: S,
        grid: &'a Grid,
        threads: usize,
        tuning: Tuning,
        budget: u64,
        spare_memory: usize,
    ) -> Self {
        Self {
            grid,
            workers: (0..threads).map(|thread| Worker::new(simd, grid, thread, threads)).collect(),
            exchanged: Vec::with_capacity(4),
            source: Pos::new(0, 0),
            meter: Meter::new(tuning),
            budget,
            spare_memory,
            bounding_searches: 0,
        }
    }

    /// Tries to settle the island of `source`, which has more than one cell.
    pub(super) fn settle(
        &mut self,
        source: Pos,
        finder: &mut IslandFinder,
        longest: &mut Longest,
    ) -> Outcome {
        let tuning = self.meter.tuning;
        self.workers.iter_mut().for_each(Worker::forget_island);
        (self.bounding_searches, self.meter.spent) = (0, 0);
        let Ok(eccentricity) = self.search_within(source, Role::Whole, self.budget) else {
            return Outcome::OverBudget;
        };
        let search_cost = self.meter.spent;
        self.budget -= search_cost;
        note_first_search(tuning);
        longest.offer(eccentricity, || source);

        let cells: usize = self.workers.iter().map(|worker| worker.island_cells).sum();
        finder.land -= cells;
        // Removing the island matters only if the finder will look for another.
        if longest.may_be_beaten_on(finder.land, tuning) {
            self.workers.iter().for_each(|worker| worker.remove_island_from(finder));
        }
        if !longest.may_be_beaten_on(cells, tuning) {
            return Outcome::Settled;
        }
        let Some(farthest) = self.drop_ball(longest.steps) else { return Outcome::Settled };

        let blocks: usize = self.workers.iter().map(|worker| worker.flood.blocks.len()).sum();
        if !choices::flood_beats_queue(cells, blocks * (CORE * CORE) as usize, search_cost) {
            return Outcome::LeftToQueue;
        }
        match cover(self, farthest, Progress::new(cells, Some(search_cost)), tuning, longest) {
            None => Outcome::Settled,
            Some(_) => Outcome::LeftToQueue,
        }
    }

    /// A search that gives up when it has taken `budget` nanoseconds, or all the spare memory.
    fn search_within(&mut self, source: Pos, role: Role, budget: u64) -> Result<u32, GaveUp> {
        self.for_each(&|worker| worker.start(role));
        let (mut meter, visit_cost) =
            (self.meter, cost::DIAMETER_VISIT.at(self.meter.tuning.level));
        meter.attempt(FLOOD, visit_cost, budget, |limit| self.flood(source, role, limit))?;
        self.meter = meter;
        self.for_each(&|worker| worker.finish(role));
        Ok(self.workers.iter().map(|worker| worker.eccentricity).max().unwrap_or(0))
    }

    /// Leaps until the search is done or has made over `limit` visits, and gives the visits.
    fn flood(&mut self, source: Pos, role: Role, limit: u64) -> (Result<(), GaveUp>, u64) {
        // A white source starts with its neighbours, and its own distance is written as 2. That
        // only weakens the bounds, and `Worker::drop_ball` drops the source explicitly.
        let flood = &self.workers[0].flood;
        let mut level = vectorized!(flood.simd, flood.seed(self.grid, source, &mut self.exchanged));
        let (mut last_visits, mut all_visits) = (0, 0);
        self.source = source;
        loop {
            let (exchanged, may_stop) = (&self.exchanged, role.may_stop_at(level + LEAP));
            for_each(&mut self.workers, last_visits >= LEAST_SHARED_BLOCKS, &|worker| {
                worker.leap(self.grid, level, exchanged, may_stop)
            });
            level += LEAP;
            self.exchanged.clear();
            let (mut digits, mut unreached) = (0, 0);
            last_visits = 0;
            for worker in &self.workers {
                if !worker.flood.sent.is_empty() {
                    self.exchanged.extend_from_slice(&worker.flood.sent);
                }
                last_visits += worker.visits;
                digits += worker.allocated_digits;
                unreached += worker.unreached;
            }
            all_visits += last_visits as u64;
            // The factor 2 leaves room for the bounds, which may need as many digits as the
            // distances.
            if all_visits > limit || 2 * digits * size_of::<Both<S>>() > self.spare_memory {
                return (Err(GaveUp::OverBudget), all_visits);
            } else if last_visits == 0 || may_stop && unreached == 0 {
                return (Ok(()), all_visits);
            }
        }
    }

    fn for_each(&mut self, job: &(dyn Fn(&mut Worker<S>) + Sync)) {
        let is_large = self.workers[0].flood.blocks.len() >= LEAST_SHARED_BLOCKS;
        for_each(&mut self.workers, is_large, job);
    }
}

impl<S: Simd> IslandSearch for FloodSearch<'_, S> {
    fn search(&mut self, source: Pos, role: Role) -> Option<u32> {
        self.search_within(source, role, UNLIMITED).ok()
    }

    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        let (far, farthest) = self.workers.iter().filter_map(|worker| worker.farthest).max()?;
        if 2 * far <= best {
            return None;
        }
        let source = self.source;
        self.for_each(&|worker| worker.drop_ball(source, best - far));
        // While the bounds hold one source's distances, try the ellipse of that source and the
        // last.
        let is_settled =
            self.bounding_searches == 1 && self.workers.iter().all(|it| it.is_within_ellipse(best));
        (!is_settled).then_some(farthest)
    }

    fn raise_bounds(&mut self) {
        self.bounding_searches += 1;
        self.for_each(&Worker::raise_bounds);
    }

    fn centre(&mut self, best: u32) -> Option<Pos> {
        self.for_each(&|worker| worker.find_centres(best));
        let centres = || self.workers.iter().flat_map(|worker| &worker.centres);
        let least = centres().min()?.0;
        middle(centres().filter(|it| it.0 == least).map(|it| it.1).collect())
    }

    fn candidates(&self) -> usize {
        self.workers.iter().map(Worker::candidates).sum()
    }
}

/// Equally central cells lie along a line across open land, whose middle is the best centre.
fn middle(mut ties: Vec<Pos>) -> Option<Pos> {
    ties.sort_unstable();
    ties.get(ties.len() / 2).copied()
}
