//! The nearest of a set of cells, again and again while the set changes.
//!
//! A flood costs a few block visits however near the target is, and gains little in a lone
//! corridor. A queue pays for every cell. Each hands over to the other when it proves the slower,
//! and votes from the last few searches decide which goes first.

use std::borrow::Cow;

use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch};

use crate::cost;
use crate::flood::{self, LEAP};
use crate::meter::{GaveUp, Meter, UNLIMITED};
use crate::methods::{FLOOD, QUEUE, RANKING};
use crate::nearest::{self, Found, NearestFlood};
use crate::queue::Queue;

/// About how many blocks a small flood visits in one leap.
const VISITS_A_LEAP: u64 = 3;
/// The first flood, which has to read its blocks, costs about as much as this many visits.
const FIRST_FLOOD_VISITS: u64 = 16;
/// A target within this distance is found sooner by the queue.
const NEAR: u32 = 3;
/// A search that suits the queue adds one vote. A search that does not takes this many away.
const VOTES_LOST: u32 = 2;
/// With this many votes the queue goes first.
const ENOUGH_VOTES: u32 = 4;
/// Votes are capped here, so that the choice soon follows a change of terrain.
const MOST_VOTES: u32 = 2 * ENOUGH_VOTES;

/// A set of open cells on one map, with one thread's buffers for finding the nearest.
pub struct Targets<'a> {
    grid: Cow<'a, Grid>,
    meter: Meter,
    /// The targets, as the open cells of a grid. Each search keeps a copy in its own layout.
    cells: Grid,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn NearestFlood>>,
    queue_votes: u32,
}

impl<'a> Targets<'a> {
    /// No targets on `grid`.
    pub fn new(grid: Cow<'a, Grid>, tuning: Tuning) -> Self {
        let cells = Bits::zeros(grid.size().cells());
        Self::on(grid, tuning, cells)
    }

    /// These `cells` of `grid`.
    pub fn of(grid: &'a Grid, tuning: Tuning, cells: Bits) -> Self {
        Self::on(Cow::Borrowed(grid), tuning, cells)
    }

    fn on(grid: Cow<'a, Grid>, tuning: Tuning, cells: Bits) -> Self {
        let queue_votes = first_votes(cells.count() as u64, cost::FLOOD_VISIT.at(tuning.level));
        let cells = Grid::from_bits(grid.size(), cells);
        Self { grid, meter: Meter::new(tuning), cells, queue: None, flood: None, queue_votes }
    }

    /// The [cost] of all searches so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.meter.spent
    }

    /// The targets, as the open cells of a map.
    #[inline]
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// Whether `pos` is a target.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.cells.is_open(pos)
    }

    /// Adds the open cell `pos`, or removes it.
    pub fn set(&mut self, pos: Pos, is_target: bool) {
        if self.contains(pos) != is_target {
            self.cells.set_open(pos, is_target);
            self.queue.iter_mut().for_each(|queue| queue.toggle(pos));
            self.flood.iter_mut().for_each(|flood| flood.toggle(pos));
        }
    }

    /// The target nearest to the open cell `from`, and its distance. Of equals, the first in reading
    /// order.
    pub fn nearest(&mut self, from: Pos) -> Found {
        let visit = cost::FLOOD_VISIT.at(self.meter.tuning.level);
        if self.contains(from) {
            return Some((from, 0));
        } else if !self.meter.tuning.allows(QUEUE) {
            return self.by_flood(from, 0).expect("any pace will do");
        } else if !flood::suits(&self.grid) {
            return self.by_queue(from, UNLIMITED).expect("no search costs that much");
        }
        if self.queue_votes >= ENOUGH_VOTES
            && let Ok(found) = self.by_queue(from, VISITS_A_LEAP * visit)
        {
            self.queue_votes = MOST_VOTES.min(self.queue_votes + 1);
            return found;
        }
        // The queue would start afresh, so the flood gives up only below half the queue's speed.
        let Ok(found) = self.by_flood(from, visit / cost::TARGET_CELL / 2) else {
            self.queue_votes = MOST_VOTES;
            return self.by_queue(from, UNLIMITED).expect("no search costs that much");
        };
        let is_near = found.is_some_and(|(_, steps)| steps <= NEAR);
        self.queue_votes = if is_near {
            self.queue_votes + 1
        } else {
            self.queue_votes.saturating_sub(VOTES_LOST)
        };
        found
    }

    /// The targets nearest to `from`, in the order of [`nearest`](Self::nearest). It stops at the
    /// end of the level that brings it to `count` targets, or to `budget` nanoseconds. The list is
    /// empty if `RANKING` is switched off.
    pub fn ranked(&mut self, from: Pos, count: usize, budget: u64) -> Vec<(Pos, u32)> {
        let search = self.queue.get_or_insert_with(|| TargetQueue::new(&self.grid, &self.cells));
        let ranked = self.meter.attempt(RANKING, cost::TARGET_CELL, budget, |most_cells| {
            let mut ranked = Vec::new();
            search.queue.start(from);
            loop {
                let (queue, known) = (&search.queue, ranked.len());
                ranked.extend(search.found().map(|cell| (queue.pos(cell), queue.level())));
                ranked[known..].sort_unstable();
                if ranked.len() >= count || search.cells() >= most_cells || !search.queue.advance()
                {
                    return (Ok(ranked), search.cells());
                }
            }
        });
        ranked.unwrap_or_default()
    }

    /// Searches by queue. It gives up once a flood to the same distance would have been cheaper, at
    /// `leap_cost` nanoseconds a leap.
    fn by_queue(&mut self, from: Pos, leap_cost: u64) -> Result<Found, GaveUp> {
        let search = self.queue.get_or_insert_with(|| TargetQueue::new(&self.grid, &self.cells));
        self.meter.attempt(QUEUE, cost::TARGET_CELL, leap_cost, |cells_a_leap| {
            search.queue.start(from);
            let found = loop {
                let leaps = u64::from(search.queue.level() / LEAP + 1);
                if search.cells() > cells_a_leap.saturating_mul(leaps) {
                    break Err(GaveUp::OverBudget);
                } else if !search.queue.advance() {
                    break Ok(None);
                } else if let Some(cell) = search.found().min() {
                    break Ok(Some((search.queue.pos(cell), search.queue.level())));
                }
            };
            (found, search.cells())
        })
    }

    fn by_flood(&mut self, from: Pos, least_pace: u64) -> Result<Found, GaveUp> {
        let (grid, level) = (&*self.grid, self.meter.tuning.level);
        self.meter.attempt(FLOOD, cost::FLOOD_VISIT.at(level), UNLIMITED, |most_visits| {
            let new = || dispatch!(level, simd => nearest::new(simd, grid));
            let flood = self.flood.get_or_insert_with(new);
            flood.nearest(grid, &self.cells, from, most_visits, least_pace)
        })
    }
}

/// The queue's votes before any search. A queue is set up for all `cells` of the map, and a flood
/// only for the blocks that it reaches, so the queue goes first only on a small map.
fn first_votes(cells: u64, visit: u64) -> u32 {
    if cells / 64 * cost::QUEUE_SETUP < FIRST_FLOOD_VISITS * visit { ENOUGH_VOTES } else { 0 }
}

/// A queue search, with a flag for each of its cells that is a target.
struct TargetQueue {
    queue: Queue,
    is_target: Vec<bool>,
}

impl TargetQueue {
    fn new(grid: &Grid, targets: &Grid) -> Self {
        let queue = Queue::new(grid);
        let mut search = Self { is_target: vec![false; queue.cell_limit()], queue };
        targets.open_cells().for_each(|pos| search.toggle(pos));
        search
    }

    fn toggle(&mut self, pos: Pos) {
        self.is_target[self.queue.cell(pos) as usize] ^= true;
    }

    /// The targets on the frontier.
    fn found(&self) -> impl Iterator<Item = u32> {
        self.queue.frontier().iter().copied().filter(|&cell| self.is_target[cell as usize])
    }

    /// The cells that the search has reached so far.
    fn cells(&self) -> u64 {
        self.queue.reached().len() as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_goes_first_only_on_a_small_map() {
        assert_eq!(first_votes(30 * 30, 100), ENOUGH_VOTES);
        assert_eq!(first_votes(300 * 300, 100), 0);
    }
}
