//! The distance between two cells, by whichever search suits the map between them.
//!
//! If a path with one corner is free, it is as short as any can be, and nothing need be built.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So every search starts as a dive, which gives up once it has cost about
//! what the floods will. In lone corridors both are slower than a plain queue, which takes over
//! when either of them finds itself there.

use crate::blocks::{self, Blocks};
use crate::search::bidirectional::{Bidirectional, Stopped};
use crate::search::dive::{Dive, Strips};
use crate::search::pace::{CELL_COST, OverBudget, ROW_COST, visit_cost};
use crate::search::padded::PaddedQueue;
use crate::simd::{Simd, SimdLevel};
use crate::{Grid, Pos, dispatch, vectorized};

/// After this many dives in a row gave up, only one search in as many still tries one.
const FUTILE_DIVES: u32 = 6;
/// Up to this Manhattan distance a dive may not flood many rows, so it is always worth a try.
const NEAR: u32 = 8;
/// Floods cover an area: for a distance `d` they take about `d * d` visits over this.
const SQUARE_STEPS_A_VISIT: u64 = 900;
/// Floods take about this many visits, however small the map.
const LEAST_VISITS: u64 = 16;
/// A dive that floods fewer rows than this for each detour is in a lone corridor.
const ROWS_A_DETOUR: u64 = 4;
/// A level of the queue costs as much as this many cells.
const LEVEL_CELLS: u64 = 2;
/// What the strips, the blocks and the queue cost to build, for 64 cells.
const STRIPS_COST: u64 = 3;
const BLOCKS_COST: u64 = 7;
const QUEUE_COST: u64 = 24;
/// What finding a free corner costs, besides the cells on the way.
const CORNER_COST: u64 = 12;
/// What starting and ending a search costs, however short.
const CALL_COST: u64 = 70;

/// One thread's buffers for searches between two cells of one map. Each is built when first needed.
pub struct Router<'a> {
    grid: &'a Grid,
    level: SimdLevel,
    dive: Option<Dive>,
    /// What a dive is reset from. A lone search never needs it.
    strips: Option<Strips>,
    floods: Option<Box<dyn Floods + Send>>,
    queue: Option<PaddedQueue>,
    floods_in_a_row: u32,
    is_maze: bool,
    spent: u64,
}

/// [`Bidirectional`] at any SIMD level.
trait Floods {
    /// Also gives the visits.
    fn run(
        &mut self,
        ends: (Pos, Pos),
        most_visits: u64,
        least_pace: u64,
    ) -> (Result<Option<u32>, Stopped>, u64);
}

impl<S: Simd> Floods for Bidirectional<S> {
    fn run(
        &mut self,
        (a, b): (Pos, Pos),
        most_visits: u64,
        least_pace: u64,
    ) -> (Result<Option<u32>, Stopped>, u64) {
        (vectorized!(self.simd(), self.distance(a, b, most_visits, least_pace)), self.visits())
    }
}

impl<'a> Router<'a> {
    /// A router that has not searched yet.
    #[inline]
    pub fn new(grid: &'a Grid, level: SimdLevel) -> Self {
        Self {
            grid,
            level,
            dive: None,
            strips: None,
            floods: None,
            queue: None,
            floods_in_a_row: 0,
            is_maze: false,
            spent: 0,
        }
    }

    /// Says whether the map is all lone corridors that wind, so that no dive or flood need find out.
    pub fn expect_maze(&mut self, is_maze: bool) {
        self.is_maze = is_maze;
    }

    /// The [cost](super::pace) of all its searches so far, without that of building the buffers.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// What the buffers that are not built yet would cost.
    #[inline]
    pub fn setup_cost(&self) -> u64 {
        let blocks = if self.floods.is_some() { 0 } else { self.words() * BLOCKS_COST };
        self.strips_cost() + blocks
    }

    fn strips_cost(&self) -> u64 {
        if self.dive.is_some() { 0 } else { self.words() * STRIPS_COST }
    }

    fn words(&self) -> u64 {
        self.grid.size().cells() as u64 / 64
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        self.distance_within(from, to, u64::MAX).expect("no search costs that much")
    }

    /// The same, unless it costs more than about `budget`.
    pub fn distance_within(
        &mut self,
        from: Pos,
        to: Pos,
        budget: u64,
    ) -> Result<Option<u32>, OverBudget> {
        let limit = self.spent.saturating_add(budget);
        let steps = from.manhattan(to);
        if budget == 0 {
            self.spent += 1;
            return Err(OverBudget);
        } else if steps < 2
            || has_free_corner(self.grid, from, to)
            || has_free_corner(self.grid, to, from)
        {
            self.spent += CORNER_COST + u64::from(from.row.abs_diff(to.row) + steps / 64);
            return Ok(Some(steps));
        }
        let least = CALL_COST
            + ROW_COST * u64::from(from.row.abs_diff(to.row).min(from.col.abs_diff(to.col)));
        // The strips may serve further searches, so they count by half.
        if least + self.strips_cost() / 2 > budget {
            self.spent += least;
            return Err(OverBudget);
        }
        self.spent += CALL_COST;
        if self.is_maze && steps > NEAR && budget > self.words() * QUEUE_COST {
            return self.queue(from, to, limit);
        }
        let most_by_queue = self.grid.size().cells() as u64 * CELL_COST;
        let mut is_wide =
            blocks::suit(self.grid) && most_by_queue > LEAST_VISITS * visit_cost(self.level);
        let is_futile = self.floods_in_a_row >= FUTILE_DIVES && steps > NEAR;
        if !is_futile || self.floods_in_a_row.is_multiple_of(FUTILE_DIVES) {
            match self.dive(from, to, limit) {
                Ok(steps) => {
                    self.floods_in_a_row = 0;
                    return Ok(steps);
                }
                Err(_) if self.spent >= limit => return Err(OverBudget),
                Err(rows_a_detour) => is_wide &= rows_a_detour >= ROWS_A_DETOUR,
            }
        }
        if is_wide {
            self.floods_in_a_row += 1;
            match self.flood(from, to, limit) {
                Ok(steps) => return Ok(steps),
                Err(Stopped::OverBudget) => return Err(OverBudget),
                Err(Stopped::TooSlow) => {}
            }
        }
        self.queue(from, to, limit)
    }

    /// A shortest path between two open cells, with both of them, if there is a way.
    pub fn path(&mut self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let Self { grid, level, .. } = *self;
        let dive = self.fresh_dive();
        let path = dispatch!(level, dive.path(grid, from, to));
        self.spent += CALL_COST + ROW_COST * dive.flooded_rows();
        path
    }

    /// Dives until `spent` reaches `limit`, or until another search would have been done. Then it
    /// gives the rows that it flooded for each detour.
    fn dive(&mut self, from: Pos, to: Pos, limit: u64) -> Result<Option<u32>, u64> {
        let Self { grid, level, .. } = *self;
        let (cells, direct) = (grid.size().cells() as u64, u64::from(from.manhattan(to)));
        let setup = if self.floods.is_some() || self.queue.is_some() {
            0
        } else {
            self.words() * BLOCKS_COST
        };
        let (visit, most) = (visit_cost(level), limit.saturating_sub(self.spent));
        let budget = |at_least: u32| {
            // A path that winds much more than this does not have the floods cover a disc.
            let steps = u64::from(at_least).min(32 + 3 * direct / 2);
            let others =
                ((2 + steps * steps / SQUARE_STEPS_A_VISIT) * visit).min(cells * CELL_COST / 8);
            (steps.min(cells / 32) * ROW_COST + others + setup).min(most) / ROW_COST
        };
        let dive = self.fresh_dive();
        let result = dispatch!(level, dive.distance(from, to, budget));
        let (rows, detours) = (dive.flooded_rows(), dive.detours());
        self.spent += ROW_COST * rows;
        result.map_err(|OverBudget| rows / (u64::from(detours) + 1))
    }

    fn flood(&mut self, from: Pos, to: Pos, limit: u64) -> Result<Option<u32>, Stopped> {
        let Self { grid, level, .. } = *self;
        let floods = self.floods.get_or_insert_with(|| {
            dispatch!(level, simd => Box::new(Bidirectional::new(Blocks::new(simd, grid))) as Box<dyn Floods + Send>)
        });
        // The queue searches from one end, and covers a few times the cells.
        let visit = visit_cost(level);
        let (result, visits) = floods.run(
            (from, to),
            limit.saturating_sub(self.spent) / visit,
            visit / (4 * CELL_COST),
        );
        self.spent += visits * visit;
        result
    }

    fn queue(&mut self, from: Pos, to: Pos, limit: u64) -> Result<Option<u32>, OverBudget> {
        let queue = self.queue.get_or_insert_with(|| PaddedQueue::new(self.grid));
        let (goal, budget) = (queue.cell(to), limit.saturating_sub(self.spent));
        // In a corridor each cell waits for the one before, so the levels count too.
        let cost = |queue: &PaddedQueue| {
            (queue.reached().len() as u64 + LEVEL_CELLS * u64::from(queue.level())) * CELL_COST
        };
        queue.start(from);
        let result = loop {
            if queue.has_reached(goal) {
                break Ok(Some(queue.level()));
            } else if cost(queue) > budget {
                break Err(OverBudget);
            } else if !queue.advance() {
                break Ok(None);
            }
        };
        self.spent += cost(queue);
        result
    }

    fn fresh_dive(&mut self) -> &mut Dive {
        let Self { grid, level, .. } = *self;
        let new = || dispatch!(level, Strips::new(grid));
        if let Some(dive) = &mut self.dive {
            dive.reset(self.strips.get_or_insert_with(new));
        }
        self.dive.get_or_insert_with(|| Dive::new(new()))
    }
}

/// Whether the path along the row of `a` and then the column of `b` is free.
#[inline]
fn has_free_corner(grid: &Grid, a: Pos, b: Pos) -> bool {
    let (size, bits) = (grid.size(), grid.bits());
    let (left, right) = (a.col.min(b.col), a.col.max(b.col));
    let is_free_from = |col: u32| {
        bits.window(size.index(Pos::new(a.row, col))).trailing_ones() >= (right + 1 - col).min(64)
    };
    if !(left..right + 1).step_by(64).all(is_free_from) {
        return false;
    }
    let [mut cell, last] =
        [a.row.min(b.row), a.row.max(b.row)].map(|row| size.index(Pos::new(row, b.col)));
    // The bounds check also ends the loop, at most a word late.
    let words = &bits.words()[..=last / 64];
    while words.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1) {
        cell += size.cols() as usize;
    }
    cell > last
}
