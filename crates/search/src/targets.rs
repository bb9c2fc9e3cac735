//! The nearest of a set of cells, again and again while the set changes.
//!
//! A flood costs a few visits however near the target is, and gains little in a lone corridor. A queue
//! costs each cell. Either search hands over to the other when it sees that it is the wrong one, and
//! the next search begins with the one that would have suited the last few.

use std::borrow::Cow;

use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch};

use crate::cost;
use crate::flood::{self, LEAP};
use crate::meter::{GaveUp, Meter, UNLIMITED};
use crate::methods::{FLOOD, QUEUE};
use crate::nearest::{self, Found, NearestFlood};
use crate::queue::Queue;

/// About the visits of one leap of a small flood.
const VISITS_A_LEAP: u64 = 3;
/// A target within this distance is found sooner by the queue.
const NEAR: u32 = 3;
/// The count of searches that favour the queue stops here. From half of it, the queue goes first.
const MOST_FAVOUR: u32 = 8;

/// A cell of the queue, with looking whether it is a target.
const CELL_COST: u64 = cost::QUEUE_CELL * 3 / 2;

/// A set of open cells on one map, with one thread's buffers for finding the nearest.
pub struct Targets<'a> {
    grid: Cow<'a, Grid>,
    meter: Meter,
    /// The targets are its open cells. The searches have copies in their own layouts.
    cells: Grid,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn NearestFlood>>,
    favour: u32,
}

impl<'a> Targets<'a> {
    /// No targets on `grid`.
    pub fn new(grid: Cow<'a, Grid>, tuning: Tuning) -> Self {
        let cells = Grid::from_bits(grid.size(), Bits::zeros(grid.size().cells()));
        Self { grid, meter: Meter::new(tuning), cells, queue: None, flood: None, favour: 0 }
    }

    /// These `cells` of `grid`.
    pub fn of(grid: &'a Grid, tuning: Tuning, cells: Bits) -> Self {
        let (cells, grid) = (Grid::from_bits(grid.size(), cells), Cow::Borrowed(grid));
        Self { grid, meter: Meter::new(tuning), cells, queue: None, flood: None, favour: 0 }
    }

    /// The [cost] of all searches so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.meter.spent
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
        if 2 * self.favour >= MOST_FAVOUR
            && let Ok(found) = self.by_queue(from, VISITS_A_LEAP * visit)
        {
            self.favour = MOST_FAVOUR.min(self.favour + 1);
            return found;
        }
        // Starting again with the queue must be worth the cells that it covers twice.
        let Ok(found) = self.by_flood(from, visit / CELL_COST / 2) else {
            self.favour = MOST_FAVOUR;
            return self.by_queue(from, UNLIMITED).expect("no search costs that much");
        };
        let is_near = found.is_some_and(|(_, steps)| steps <= NEAR);
        self.favour = if is_near { self.favour + 1 } else { self.favour.saturating_sub(2) };
        found
    }

    /// The targets nearest to `from`, in the order of [`nearest`](Self::nearest). It stops after the
    /// distance at which it has `count` of them, or has cost `budget`.
    pub fn ranked(&mut self, from: Pos, count: usize, budget: u64) -> Vec<(Pos, u32)> {
        let search = self.queue.get_or_insert_with(|| TargetQueue::new(&self.grid, &self.cells));
        let mut ranked = Vec::new();
        search.queue.start(from);
        loop {
            let (queue, known) = (&search.queue, ranked.len());
            ranked.extend(search.found().map(|cell| (queue.pos(cell), queue.level())));
            ranked[known..].sort_unstable();
            let cost = search.cells() * CELL_COST;
            if ranked.len() >= count || cost >= budget || !search.queue.advance() {
                self.meter.spent += cost;
                return ranked;
            }
        }
    }

    /// Gives up if it costs more than `leap_cost` for each leap that a flood would have begun.
    fn by_queue(&mut self, from: Pos, leap_cost: u64) -> Result<Found, GaveUp> {
        let search = self.queue.get_or_insert_with(|| TargetQueue::new(&self.grid, &self.cells));
        self.meter.attempt(QUEUE, CELL_COST, leap_cost, |cells_a_leap| {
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
