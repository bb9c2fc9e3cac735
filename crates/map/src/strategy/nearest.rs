//! Finds the nearest of a set of cells, again and again while the set changes.
//!
//! A queue pays for each cell that it reaches. A flood is far cheaper per cell, but pays for a few
//! whole blocks however near the target is. So the queue runs until it has cost as much as a flood
//! to the same distance would.

use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size, dispatch};
use gridbench_search::flood::{self, LEAP};
use gridbench_search::methods::{FLOOD, QUEUE};
use gridbench_search::nearest::{self, Found, NearestFlood};
use gridbench_search::queue::Queue;

use super::budget::Budget;
use super::costs;

/// A set of open cells, with one thread's buffers for finding the nearest. Every call must be given
/// the same map.
pub struct Targets {
    tuning: Tuning,
    /// The targets, as the open cells of a grid. Each search keeps a copy in its own layout.
    cells: Grid,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn NearestFlood>>,
}

impl Targets {
    /// Returns the set of the open cells of `cells`.
    pub fn new(cells: Grid, tuning: Tuning) -> Self {
        Self { tuning, cells, queue: None, flood: None }
    }

    /// Returns an empty set, for a map of `size`.
    pub fn none(size: Size, tuning: Tuning) -> Self {
        Self::new(Grid::from_bits(size, Bits::zeros(size.cells())), tuning)
    }

    /// Returns the targets, as the open cells of a grid.
    #[inline]
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// Adds the open cell `pos` to the targets, or removes it.
    pub fn set(&mut self, pos: Pos, is_target: bool) {
        if self.cells.is_open(pos) != is_target {
            self.cells.set_open(pos, is_target);
            self.queue.iter_mut().for_each(|queue| queue.toggle(pos));
            self.flood.iter_mut().for_each(|flood| flood.toggle(pos));
        }
    }

    /// Records that the map's cell at `pos`, which is not a target, has changed.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.queue.iter_mut().for_each(|search| search.queue.set_open(pos, is_open));
        self.flood.iter_mut().for_each(|flood| flood.forget(pos));
    }

    /// Returns the target nearest to the open cell `from`, and its distance. Ties go to the first
    /// in reading order.
    pub fn nearest(&mut self, grid: &Grid, from: Pos) -> Found {
        let tuning = self.tuning;
        if self.cells.is_open(from) {
            return Some((from, 0));
        }
        if tuning.allows(QUEUE) {
            let leap = match flood::suits(grid) && tuning.allows(FLOOD) {
                true => Budget::new(costs::VISITS_PER_LEAP * costs::flood_visit(tuning.level)),
                false => Budget::UNLIMITED,
            };
            let search = self.queue.get_or_insert_with(|| TargetQueue::new(grid, &self.cells));
            let found = search.nearest(from, leap.affords(costs::QUEUE_CELL));
            tuning.note(QUEUE, search.cells(), found.is_some());
            if tuning.is_explained() {
                search.queue.report();
            }
            if let Some(found) = found {
                return found;
            }
        }
        let new = || dispatch!(tuning.level, simd => nearest::new(simd, grid));
        let (found, visits) = self.flood.get_or_insert_with(new).nearest(grid, &self.cells, from);
        tuning.note(FLOOD, visits, true);
        found
    }

    /// Returns the memory that the set and its buffers hold.
    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.bits().words())
            + self.queue.as_ref().map_or(0, |search| search.queue.bytes() + search.is_target.len())
            + self.flood.as_ref().map_or(0, |flood| flood.bytes())
    }
}

/// A queue search, with a flag for each cell that says whether it is a target.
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

    /// Finds the nearest target to `from`, which must not be a target itself. Returns `None` if it
    /// reaches more than `cells_per_leap` cells for each leap that a flood would take to get as
    /// far.
    fn nearest(&mut self, from: Pos, cells_per_leap: u64) -> Option<Found> {
        self.queue.start(from);
        while self.cells() <= cells_per_leap.saturating_mul((self.queue.level() / LEAP + 1).into())
        {
            if !self.queue.advance() {
                return Some(None);
            }
            let frontier = self.queue.frontier().iter().copied();
            if let Some(cell) = frontier.filter(|&cell| self.is_target[cell as usize]).min() {
                return Some(Some((self.queue.pos(cell), self.queue.level())));
            }
        }
        None
    }

    /// Returns how many cells the search has reached so far.
    fn cells(&self) -> u64 {
        self.queue.reached().len() as u64
    }
}
