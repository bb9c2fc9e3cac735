//! Finds the nearest of a set of cells, again and again while the set changes.
//!
//! A queue pays for each cell that it reaches. A flood is far cheaper per cell, but pays for a few
//! whole blocks however near the target is. So the queue runs until it has cost as much as a flood
//! to the same distance would. If the map has an index, both run only until they have cost as much as
//! looking the targets up there. Look-ups win when the targets are few or far away.

use gridbench_grid::bits::Bits;
use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, Size, dispatch};
use gridbench_index::{Index, NO_WAY};
use gridbench_search::flood::{self, LEAP};
use gridbench_search::methods::{FLOOD, LOOK_UPS, QUEUE};
use gridbench_search::nearest::{self, Found, NearestFlood};
use gridbench_search::queue::Queue;

use super::budget::{Budget, Nanos, OverBudget};
use super::costs;

/// A set of open cells, with one thread's buffers for finding the nearest. Every call must be given
/// the same map.
pub struct Targets {
    tuning: Tuning,
    /// The targets, as the open cells of a grid. Each search keeps a copy in its own layout.
    cells: Grid,
    count: usize,
    /// The targets as a list, for look-ups. One that is removed stays here until the next look-up.
    list: Vec<Pos>,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn NearestFlood>>,
    /// How many distances the last look-up asked the index for. The next is expected to ask as many.
    queries: u64,
}

impl Targets {
    /// Returns a set on a map of `size`. `list` must hold open cells, without repeats.
    pub fn new(size: Size, list: Vec<Pos>, tuning: Tuning) -> Self {
        let mut bits = Bits::zeros(size.cells());
        list.iter().for_each(|&pos| bits.set(size.index(pos), true));
        let cells = Grid::from_bits(size, bits);
        Self { tuning, cells, count: list.len(), list, queue: None, flood: None, queries: 1 }
    }

    /// Returns the targets, as the open cells of a grid.
    #[inline]
    pub fn cells(&self) -> &Grid {
        &self.cells
    }

    /// Replaces the targets by the open cells of `list`, which may have repeats.
    pub fn replace(&mut self, list: &[Pos]) {
        while let Some(pos) = self.list.pop() {
            self.remove(pos);
        }
        for &pos in list {
            if !self.cells.is_open(pos) {
                self.toggle(pos);
                self.list.push(pos);
            }
        }
        self.count = self.list.len();
    }

    /// Removes `pos` from the targets, if it is one.
    pub fn remove(&mut self, pos: Pos) {
        if self.cells.is_open(pos) {
            self.toggle(pos);
            self.count -= 1;
        }
    }

    fn toggle(&mut self, pos: Pos) {
        self.cells.set_open(pos, !self.cells.is_open(pos));
        self.queue.iter_mut().for_each(|queue| queue.toggle(pos));
        self.flood.iter_mut().for_each(|flood| flood.toggle(pos));
    }

    /// Records that the map's cell at `pos` has changed, and removes it from the targets.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.remove(pos);
        self.queue.iter_mut().for_each(|search| search.queue.set_open(pos, is_open));
        self.flood.iter_mut().for_each(|flood| flood.forget(pos));
    }

    /// Returns the target nearest to the open cell `from`, with its distance. Ties go to the first
    /// in reading order. Also returns how much longer the search took than a look-up would have.
    pub fn nearest(&mut self, grid: &Grid, index: Option<&Index>, from: Pos) -> (Found, Nanos) {
        if self.cells.is_open(from) {
            return (Some((from, 0)), 0);
        }
        let count = self.count as u64;
        let price = count * costs::LOOK_UP_TARGET + self.queries.min(count) * costs::INDEX_QUERY;
        let may_look_up = self.tuning.allows(LOOK_UPS);
        let index = index.filter(|_| may_look_up);
        let mut budget = if index.is_some() { Budget::new(price) } else { Budget::UNLIMITED };
        let found = self
            .search(grid, from, &mut budget)
            .unwrap_or_else(|OverBudget| self.look_up(index?, from));
        (found, if may_look_up { budget.spent.saturating_sub(price) } else { 0 })
    }

    /// Searches by the queue and then by the flood, while the `budget` lasts.
    fn search(&mut self, grid: &Grid, from: Pos, budget: &mut Budget) -> Result<Found, OverBudget> {
        let (tuning, visit) = (self.tuning, costs::flood_visit(self.tuning.level));
        if tuning.allows(QUEUE) {
            let leap = match flood::suits(grid) && tuning.allows(FLOOD) {
                true => Budget::new(costs::flood_leap(tuning.level)),
                false => Budget::UNLIMITED,
            };
            let search = self.queue.get_or_insert_with(|| TargetQueue::new(grid, &self.cells));
            let [cells_per_leap, most_cells] =
                [leap, *budget].map(|budget| budget.affords(costs::QUEUE_CELL));
            let outcome = search.nearest(from, cells_per_leap, most_cells);
            budget.spend(search.cells() * costs::QUEUE_CELL);
            tuning.note(QUEUE, search.cells(), outcome.is_ok());
            if tuning.is_explained() {
                search.queue.report();
            }
            if outcome.is_ok() || budget.is_spent() {
                return outcome;
            }
        }
        let new = || dispatch!(tuning.level, simd => nearest::new(simd, grid));
        let flood = self.flood.get_or_insert_with(new);
        let (outcome, visits) = flood.nearest(grid, &self.cells, from, budget.affords(visit));
        budget.spend(visits * visit);
        tuning.note(FLOOD, visits, outcome.is_ok());
        outcome
    }

    /// Finds the nearest target by asking `index`.
    pub fn look_up(&mut self, index: &Index, from: Pos) -> Found {
        self.list.retain(|&pos| self.cells.is_open(pos));
        let found;
        (found, self.queries) = look_up(index, self.cells.size(), from, &self.list);
        self.tuning.note(LOOK_UPS, self.queries, true);
        found
    }

    /// Returns the memory that the set and its buffers hold.
    pub fn bytes(&self) -> usize {
        size_of_val(self.cells.bits().words())
            + self.list.capacity() * size_of::<Pos>()
            + self.queue.as_ref().map_or(0, |search| search.queue.bytes() + search.is_target.len())
            + self.flood.as_ref().map_or(0, |flood| flood.bytes())
    }
}

/// Returns the nearest of `targets` to `from`, and how many distances it asked `index` for.
///
/// No path is shorter than the Manhattan distance. So the target that is nearest by that measure goes
/// first, and its true distance rules out most of the others.
pub(super) fn look_up(index: &Index, size: Size, from: Pos, targets: &[Pos]) -> (Found, u64) {
    let Some(&first) = targets.iter().min_by_key(|pos| pos.manhattan(from)) else {
        return (None, 0);
    };
    let steps_to = |pos: Pos| index.distance(size.index(from) as u32, size.index(pos) as u32);
    let (mut best, mut queries) = ((steps_to(first), first), 1);
    for &pos in targets {
        if pos.manhattan(from) <= best.0 && pos != first {
            (best, queries) = (best.min((steps_to(pos), pos)), queries + 1);
        }
    }
    ((best.0 != NO_WAY).then_some((best.1, best.0)), queries)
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

    /// Finds the nearest target to `from`, which must not be a target itself. It gives up after
    /// `most_cells`, or once a flood would be cheaper: at over `cells_per_leap` for each leap
    /// (8 levels) that a flood would take to get as far.
    fn nearest(
        &mut self,
        from: Pos,
        cells_per_leap: u64,
        most_cells: u64,
    ) -> Result<Found, OverBudget> {
        self.queue.start(from);
        loop {
            let leaps = u64::from(self.queue.level() / LEAP + 1);
            if self.cells() > most_cells.min(cells_per_leap.saturating_mul(leaps)) {
                return Err(OverBudget);
            } else if !self.queue.advance() {
                return Ok(None);
            }
            let frontier = self.queue.frontier().iter().copied();
            if let Some(cell) = frontier.filter(|&cell| self.is_target[cell as usize]).min() {
                return Ok(Some((self.queue.pos(cell), self.queue.level())));
            }
        }
    }

    /// Returns how many cells the search has reached so far.
    fn cells(&self) -> u64 {
        self.queue.reached().len() as u64
    }
}
