//! The nearest of a set of cells, again and again while the set changes.
//!
//! A flood costs a few visits however near the target is, and gains little in a lone corridor. A queue
//! costs each cell. Either search hands over to the other when it sees that it is the wrong one, and
//! the next search begins with the one that would have suited the last few.

use std::sync::Arc;

use gridbench_grid::bits::Bits;
use gridbench_grid::blocks::{self, Blocks};
use gridbench_grid::search::flood::{FloodOver, LEAP};
use gridbench_grid::search::pace::{CELL_COST, OverBudget, Pace, visit_cost};
use gridbench_grid::search::padded::PaddedQueue;
use gridbench_grid::simd::{Simd, SimdLevel};
use gridbench_grid::{Grid, Pos, dispatch, vectorized};

/// About the visits of one leap of a small flood.
const VISITS_A_LEAP: u64 = 3;
/// The visits of a flood before its pace is first judged.
const FIRST_LOOK: u64 = 24;
/// A target within this distance is found sooner by the queue.
const NEAR: u32 = 3;
/// The count of searches that favour the queue stops here. From half of it, the queue goes first.
const MOST_FAVOUR: u32 = 8;

/// A set of open cells on one map, with one thread's buffers for finding the nearest.
pub struct Targets<'a> {
    grid: &'a Grid,
    level: SimdLevel,
    /// A bit a cell. The searches have copies in their own layouts, made when first needed.
    cells: Bits,
    queue: Option<TargetQueue>,
    flood: Option<Box<dyn TargetFlood + Send>>,
    favour: u32,
    spent: u64,
}

impl<'a> Targets<'a> {
    /// No targets on `grid`.
    pub fn new(grid: &'a Grid, level: SimdLevel) -> Self {
        Self::of(grid, level, Bits::zeros(grid.size().cells()))
    }

    /// These `cells` of `grid`.
    pub fn of(grid: &'a Grid, level: SimdLevel, cells: Bits) -> Self {
        Self { grid, level, cells, queue: None, flood: None, favour: 0, spent: 0 }
    }

    /// The [cost](gridbench_grid::search::pace) of all searches so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether `pos` is a target.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.cells.get(self.grid.size().index(pos))
    }

    /// Adds the open cell `pos`, or removes it.
    pub fn set(&mut self, pos: Pos, is_target: bool) {
        if self.contains(pos) != is_target {
            self.cells.set(self.grid.size().index(pos), is_target);
            self.queue.iter_mut().for_each(|queue| queue.toggle(pos));
            self.flood.iter_mut().for_each(|flood| flood.toggle(pos));
        }
    }

    /// The target nearest to the open cell `from`, and its distance. Of equals, the first in reading
    /// order.
    pub fn nearest(&mut self, from: Pos) -> Option<(Pos, u32)> {
        if self.contains(from) {
            return Some((from, 0));
        } else if !blocks::suit(self.grid) {
            return self.by_queue(from, u64::MAX).unwrap_or(None);
        }
        let visit = visit_cost(self.level);
        if 2 * self.favour >= MOST_FAVOUR
            && let Ok(found) = self.by_queue(from, VISITS_A_LEAP * visit)
        {
            self.favour = MOST_FAVOUR.min(self.favour + 1);
            return found;
        }
        let Ok(found) = self.by_flood(from, visit) else {
            self.favour = MOST_FAVOUR;
            return self.by_queue(from, u64::MAX).unwrap_or(None);
        };
        let is_near = found.is_some_and(|(_, steps)| steps <= NEAR);
        self.favour = if is_near { self.favour + 1 } else { self.favour.saturating_sub(2) };
        found
    }

    /// The targets nearest to `from`, in the order of [`nearest`](Self::nearest). It stops after the
    /// distance at which it has `count` of them, or has cost `budget`.
    pub fn ranked(&mut self, from: Pos, count: usize, budget: u64) -> Vec<(Pos, u32)> {
        let (mut ranked, search) = (Vec::new(), self.queue());
        search.queue.start(from);
        loop {
            let (queue, known) = (&search.queue, ranked.len());
            ranked.extend(search.found().map(|cell| (queue.pos(cell), queue.level())));
            ranked[known..].sort_unstable();
            if ranked.len() >= count || search.cost() >= budget || !search.queue.advance() {
                self.spent += search.cost();
                return ranked;
            }
        }
    }

    /// Gives up if it costs more than `leap_cost` for each leap that a flood would have begun.
    fn by_queue(&mut self, from: Pos, leap_cost: u64) -> Result<Option<(Pos, u32)>, OverBudget> {
        let search = self.queue();
        search.queue.start(from);
        let found = loop {
            if search.cost() > leap_cost.saturating_mul((search.queue.level() / LEAP + 1).into()) {
                break Err(OverBudget);
            } else if !search.queue.advance() {
                break Ok(None);
            } else if let Some(cell) = search.found().min() {
                break Ok(Some((search.queue.pos(cell), search.queue.level())));
            }
        };
        self.spent += search.cost();
        found
    }

    fn by_flood(&mut self, from: Pos, visit: u64) -> Result<Option<(Pos, u32)>, OverBudget> {
        let Self { grid, level, ref cells, .. } = *self;
        let flood = self.flood.get_or_insert_with(|| {
            let mut flood: Box<dyn TargetFlood + Send> = dispatch!(level, simd => {
                let open = Arc::new(Blocks::new(simd, grid));
                Box::new(Floods { targets: open.emptied(), flood: FloodOver::new(open) }) as _
            });
            positions(grid, cells).for_each(|pos| flood.toggle(pos));
            flood
        });
        // Starting again with the queue must be worth the cells that it covers twice.
        let (found, visits) = flood.nearest(from, visit / CELL_COST / 3);
        self.spent += visits * visit;
        found
    }

    fn queue(&mut self) -> &mut TargetQueue {
        self.queue.get_or_insert_with(|| {
            let queue = PaddedQueue::new(self.grid);
            let mut search = TargetQueue { is_target: vec![false; queue.cell_limit()], queue };
            positions(self.grid, &self.cells).for_each(|pos| search.toggle(pos));
            search
        })
    }
}

struct TargetQueue {
    queue: PaddedQueue,
    is_target: Vec<bool>,
}

impl TargetQueue {
    fn toggle(&mut self, pos: Pos) {
        self.is_target[self.queue.cell(pos) as usize] ^= true;
    }

    /// The targets on the frontier.
    fn found(&self) -> impl Iterator<Item = u32> {
        self.queue.frontier().iter().copied().filter(|&cell| self.is_target[cell as usize])
    }

    /// Of the search so far. Looking at each cell is half as much again.
    fn cost(&self) -> u64 {
        self.queue.reached().len() as u64 * CELL_COST * 3 / 2
    }
}

fn positions(grid: &Grid, cells: &Bits) -> impl Iterator<Item = Pos> {
    cells.ones().map(|cell| grid.size().pos(cell))
}

/// [`Floods`] at any SIMD level.
trait TargetFlood {
    fn toggle(&mut self, pos: Pos);
    /// Gives up if it gains fewer than `least_pace` cells at a visit. Also gives the visits.
    fn nearest(
        &mut self,
        from: Pos,
        least_pace: u64,
    ) -> (Result<Option<(Pos, u32)>, OverBudget>, u64);
}

struct Floods<S: Simd> {
    flood: FloodOver<S, Arc<Blocks<S>>>,
    targets: Blocks<S>,
}

impl<S: Simd> TargetFlood for Floods<S> {
    fn toggle(&mut self, pos: Pos) {
        self.targets.toggle(pos);
    }

    fn nearest(
        &mut self,
        from: Pos,
        least_pace: u64,
    ) -> (Result<Option<(Pos, u32)>, OverBudget>, u64) {
        let (Self { flood, targets }, mut pace) = (self, Pace::new(FIRST_LOOK));
        let found = vectorized!(targets.simd, {
            flood.start(from);
            while !flood.active().is_empty() {
                if let Some((steps, pos)) = flood.advance_to(&*targets) {
                    return Ok(Some((pos, steps)));
                } else if pace.look(flood).is_some_and(|pace| pace < least_pace) {
                    return Err(OverBudget);
                }
            }
            Ok(None)
        });
        (found, flood.visits())
    }
}
