//! The nearest of a set of cells, again and again while the set changes.
//!
//! A queue pays for every cell, and a flood for a few blocks however near the target is. So the queue
//! goes on until it has cost as much as a flood to the same distance would.

use std::borrow::Cow;

use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch};
use gridbench_search::flood::{self, LEAP};
use gridbench_search::methods::{FLOOD, QUEUE, RANKING};
use gridbench_search::nearest::{self, Found, NearestFlood};
use gridbench_search::queue::Queue;

/// The nanoseconds of a cell of a queue search that also looks whether it is a target.
const CELL: u64 = 5;
/// About how many blocks a small flood visits in one leap.
const VISITS_A_LEAP: u64 = 3;

/// A set of open cells on one map, with one thread's buffers for finding the nearest.
pub struct Targets<'a> {
    grid: Cow<'a, Grid>,
    tuning: Tuning,
    /// The nanoseconds of all searches so far.
    pub spent: u64,
    /// The targets, as the open cells of a grid. Each search keeps a copy in its own layout.
    cells: Grid,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn NearestFlood>>,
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
        let cells = Grid::from_bits(grid.size(), cells);
        Self { grid, tuning, spent: 0, cells, queue: None, flood: None }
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
        let (grid, tuning) = (&*self.grid, self.tuning);
        let (visit, can_flood) =
            (flood::visit_cost(tuning.level), flood::suits(grid) && tuning.allows(FLOOD));
        if self.contains(from) {
            return Some((from, 0));
        } else if tuning.allows(QUEUE) {
            let search = self.queue.get_or_insert_with(|| TargetQueue::new(grid, &self.cells));
            let found = search
                .nearest(from, if can_flood { VISITS_A_LEAP * visit / CELL } else { u64::MAX });
            tuning.note(QUEUE, search.cells(), found.is_some());
            self.spent += search.cells() * CELL;
            if let Some(found) = found {
                return found;
            }
        }
        let new = || dispatch!(tuning.level, simd => nearest::new(simd, grid));
        let (found, visits) = self.flood.get_or_insert_with(new).nearest(grid, &self.cells, from);
        tuning.note(FLOOD, visits, true);
        self.spent += visits * visit;
        found
    }

    /// The targets nearest to `from`, in the order of [`nearest`](Self::nearest). It stops at the
    /// end of the level that brings it to `count` targets, or to `budget` nanoseconds.
    pub fn ranked(&mut self, from: Pos, count: usize, budget: u64) -> Vec<(Pos, u32)> {
        let search = self.queue.get_or_insert_with(|| TargetQueue::new(&self.grid, &self.cells));
        let mut ranked = Vec::new();
        search.queue.start(from);
        loop {
            let (queue, known) = (&search.queue, ranked.len());
            ranked.extend(search.found().map(|cell| (queue.pos(cell), queue.level())));
            ranked[known..].sort_unstable();
            if ranked.len() >= count || search.cells() * CELL >= budget || !search.queue.advance() {
                break;
            }
        }
        self.tuning.note(RANKING, search.cells(), true);
        self.spent += search.cells() * CELL;
        ranked
    }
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

    /// The nearest target to `from`, which is none itself. It gives up, with `None`, once it has
    /// reached over `cells_a_leap` cells for each leap that a flood would take.
    fn nearest(&mut self, from: Pos, cells_a_leap: u64) -> Option<Found> {
        self.queue.start(from);
        while self.cells() <= cells_a_leap.saturating_mul((self.queue.level() / LEAP + 1).into()) {
            if !self.queue.advance() {
                return Some(None);
            } else if let Some(cell) = self.found().min() {
                return Some(Some((self.queue.pos(cell), self.queue.level())));
            }
        }
        None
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
