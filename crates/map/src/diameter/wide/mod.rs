//! The searches of `cover` on a wide island, over blocks that each work like the board of `small`.
//!
//! | File | Job |
//! |---|---|
//! | `chart` | Writes the distances of a block as binary digits |
//! | `share` | The candidates and bounds on one thread's blocks |
//!
//! A visit costs the same for one frontier cell as for fifty, so blocks lose in corridors. That
//! shows only in the first search, so the first searches of a map share a budget: the time in which
//! `narrow` would search all its land once.

mod chart;
mod share;
#[cfg(test)]
mod tests;

use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;
use gridbench_search::flood::layout::CORE;

use self::share::{Knowledge, Share};
use super::cover::{IslandSearch, Role, cover};
use super::scout::Scout;
use super::{Longest, narrow};
use crate::{Grid, Pos};
use gridbench_search::flood::layout::Both;
use gridbench_search::flood::{self, Block, Flood, Front, LEAP};

/// The time of one visit, in cells of a search by `narrow`.
pub(super) const fn visit_cost<S: Simd>() -> usize {
    2 + 7 * S::REGISTERS
}

/// The visits that a leap needs for a second thread to repay its call.
const SHARED_VISITS: usize = 24;

/// The bytes that are left for the digits of very long distances, once every block has its place.
/// There are none on a large thin map, whose blocks are mostly empty.
pub(super) fn spare_memory<S: Simd>(grid: &Grid) -> Option<usize> {
    let (down, across) = flood::extent(grid);
    (6 * grid.size().cells() + (1 << 22))
        .checked_sub(down * across * size_of::<Block<S, Knowledge<S>>>())
}

/// How far blocks got with an island.
pub(super) enum Outcome {
    /// No longer path ends on it. The scout is rid of it.
    Settled,
    /// The scout is rid of it, but it is better searched cell by cell.
    Stalled,
    /// The scout still has it, and blocks are of no more use on this map.
    OverBudget,
}

pub(super) struct Wide<'a, S: Simd> {
    grid: &'a Grid,
    shares: Vec<Share<S>>,
    /// The fronts that go from one share to another, or from the source to all.
    outside: Vec<Front<S>>,
    source: Pos,
    /// The time of the last search, and the most that it may take.
    cost: usize,
    budget: usize,
    spare_memory: usize,
    is_over_budget: bool,
    /// The searches whose distances are in the bounds.
    raises: usize,
}

/// Runs `job` on each share, on a thread each if `is_large`.
fn for_each<T: Send>(shares: &mut [T], is_large: bool, job: &(dyn Fn(&mut T) + Sync)) {
    match shares {
        [first, rest @ ..] if is_large && !rest.is_empty() => {
            rayon::join(|| job(first), || for_each(rest, true, job));
        }
        _ => shares.iter_mut().for_each(job),
    }
}

impl<'a, S: Simd> Wide<'a, S> {
    pub(super) fn new(
        simd: S,
        grid: &'a Grid,
        threads: usize,
        budget: usize,
        spare_memory: usize,
    ) -> Self {
        let share = |thread| Share::new(vectorized!(simd, Flood::new(simd, grid, thread, threads)));
        Self {
            grid,
            shares: (0..threads).map(share).collect(),
            outside: Vec::with_capacity(4),
            source: Pos::new(0, 0),
            cost: 0,
            budget,
            spare_memory,
            is_over_budget: false,
            raises: 0,
        }
    }

    /// Takes the island of `source`, which has more than one cell.
    pub(super) fn settle(
        &mut self,
        source: Pos,
        scout: &mut Scout,
        longest: &mut Longest,
    ) -> Outcome {
        self.shares.iter_mut().for_each(Share::leave);
        self.raises = 0;
        let eccentricity = self.search(source, Role::First);
        if self.is_over_budget {
            return Outcome::OverBudget;
        }
        longest.offer(eccentricity, || source);
        let cells: usize = self.shares.iter().map(|share| share.cells).sum();
        scout.land -= cells;
        if scout.has_room_for_more_than(longest.steps) {
            self.shares.iter().for_each(|share| share.remove_from(scout));
        }
        let blocks: usize = self.shares.iter().map(|share| share.flood.blocks.len()).sum();
        let is_quicker = self.cost <= narrow::cost(cells, blocks * (CORE * CORE) as usize);
        let (cost, budget) = (self.cost, std::mem::replace(&mut self.budget, usize::MAX));
        let mut left =
            if cells - 1 > longest.steps as usize { self.drop_ball(longest.steps) } else { None };
        if let Some(farthest) = left.filter(|_| is_quicker) {
            left = cover(self, farthest, cells, Some(cost), longest);
        }
        self.budget = budget - cost;
        if left.is_none() { Outcome::Settled } else { Outcome::Stalled }
    }

    fn for_each(&mut self, job: &(dyn Fn(&mut Share<S>) + Sync)) {
        let is_large = self.shares[0].flood.blocks.len() >= SHARED_VISITS;
        for_each(&mut self.shares, is_large, job);
    }

    /// Sends the first fronts, and gives their level.
    ///
    /// A flood goes on from black cells, so a white source starts with its neighbours. Its own
    /// distance is then charted as 2.
    fn seed(&mut self, source: Pos) -> u32 {
        let flood = &self.shares[0].flood;
        vectorized!(flood.simd, flood.seed(self.grid, source, &mut self.outside))
    }
}

impl<S: Simd> IslandSearch for Wide<'_, S> {
    type Cell = Pos;

    fn pos(&self, cell: Pos) -> Pos {
        cell
    }

    fn search(&mut self, source: Pos, role: Role) -> u32 {
        self.for_each(&|share| share.start(role != Role::Centre));
        let (mut level, mut visits) = (self.seed(source), 1);
        (self.source, self.cost) = (source, 0);
        while visits > 0 && !self.is_over_budget {
            let (outside, may_stop) = (&self.outside, role.may_stop_at(level + LEAP));
            for_each(&mut self.shares, visits >= SHARED_VISITS, &|it| {
                it.leap(self.grid, level, outside, may_stop)
            });
            self.outside.clear();
            let (mut digits, mut unreached) = (0, 0);
            visits = 0;
            for share in &self.shares {
                if !share.flood.sent.is_empty() {
                    self.outside.extend_from_slice(&share.flood.sent);
                }
                visits += share.visits;
                digits += share.extra_digits;
                unreached += share.unreached;
            }
            level += LEAP;
            self.cost += visits * visit_cost::<S>();
            // The bounds may take as many digits as the charts.
            self.is_over_budget |=
                self.cost > self.budget || 2 * digits * size_of::<Both<S>>() > self.spare_memory;
            if may_stop && unreached == 0 {
                break;
            }
        }
        if self.is_over_budget {
            return 0;
        }
        self.for_each(&|share| share.finish(role == Role::First));
        self.shares.iter().map(|share| share.eccentricity).max().unwrap_or(0)
    }

    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        if self.is_over_budget {
            return Some(self.source);
        }
        let (far, farthest) = self.shares.iter().filter_map(|share| share.farthest).max()?;
        if 2 * far <= best {
            return None;
        }
        let source = self.source;
        self.for_each(&|share| share.drop_ball(source, best - far));
        // The bounds are then the distances from one source.
        let is_settled =
            self.raises == 1 && self.shares.iter().all(|it| it.is_within_ellipse(best));
        (!is_settled).then_some(farthest)
    }

    fn raise_bounds(&mut self) {
        self.raises += 1;
        self.for_each(&Share::raise_bounds);
    }

    fn centre(&mut self, best: u32) -> Option<Pos> {
        self.for_each(&|share| share.find_centres(best));
        let centres = || self.shares.iter().flat_map(|share| &share.centres);
        let least = centres().min()?.0;
        // Ties lie along a line across open land, whose middle is the better centre.
        let mut ties: Vec<_> = centres().filter(|it| it.0 == least).map(|it| it.1).collect();
        ties.sort_unstable();
        Some(ties[ties.len() / 2])
    }

    fn candidates(&self) -> usize {
        self.shares.iter().map(Share::candidates).sum()
    }

    fn has_given_up(&self) -> bool {
        self.is_over_budget
    }
}
