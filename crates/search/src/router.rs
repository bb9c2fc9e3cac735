//! The distance between two cells, by whichever search suits the map between them.
//!
//! If a path with one corner is free, it is as short as any can be, and nothing need be built.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So every search starts as a dive, which gives up once it has cost about
//! what the floods will. In lone corridors both are slower than a plain queue, which takes over
//! when either of them finds itself there.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions};

use crate::bidirectional::{self, Bidirectional};
use crate::dive::{Dive, Strips};
use crate::meter::{GaveUp, Meter, UNLIMITED};
use crate::methods::{CORNER, DIVE, FLOOD, QUEUE};
use crate::queue::Queue;
use crate::shape::Shape;
use crate::{cost, flood};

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
/// The words of 64 cells that are sampled to tell a maze.
const MAZE_SAMPLE: usize = 16;
/// Trying the corners costs as much as this many of their rows, however short they are.
const CORNER_ROWS: u64 = 12;

/// One thread's buffers for searches between two cells. Each is built when first needed, so every
/// call must be given the same map.
pub struct Router {
    meter: Meter,
    dive: Option<Dive>,
    /// What a dive is reset from. A lone search never needs it.
    strips: Option<Strips>,
    floods: Option<Box<dyn Bidirectional>>,
    queue: Option<Queue>,
    floods_in_a_row: u32,
    is_maze: Option<bool>,
}

/// The distance, if there is a way; or why it is not known.
type Outcome = Result<Option<u32>, GaveUp>;

impl Router {
    /// A router that has not searched yet.
    #[inline]
    pub fn new(tuning: Tuning) -> Self {
        let (dive, strips, floods, queue, floods_in_a_row, is_maze) = Default::default();
        Self { meter: Meter::new(tuning), dive, strips, floods, queue, floods_in_a_row, is_maze }
    }

    /// The [cost] of all its searches so far, without that of building the buffers.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.meter.spent
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
        self.distance_within(grid, from, to, UNLIMITED).expect("no search costs that much")
    }

    /// The same, unless it costs more than about `budget`.
    pub fn distance_within(&mut self, grid: &Grid, from: Pos, to: Pos, budget: u64) -> Outcome {
        let (tuning, limit) = (self.meter.tuning, self.spent().saturating_add(budget));
        let (steps, rows) = (from.manhattan(to), from.row.abs_diff(to.row));
        if budget == 0 {
            self.meter.spent += 1;
            return Err(GaveUp::OverBudget);
        }
        let corner = self.meter.attempt(CORNER, 1, UNLIMITED, |_| {
            match steps < 2 || has_free_corner(grid, from, to) || has_free_corner(grid, to, from) {
                true => (Ok(Some(steps)), CORNER_ROWS + u64::from(rows + steps / 64)),
                false => (Err(GaveUp::Unsuited), 0),
            }
        });
        if corner.is_ok() {
            return corner;
        }
        let least_rows = u64::from(rows.min(from.col.abs_diff(to.col)));
        let least = cost::SEARCH_CALL + cost::DIVE_ROW * least_rows;
        // The strips may serve further searches, so they count by half.
        let strips = if self.dive.is_some() { 0 } else { words(grid) * cost::DIVE_SETUP };
        if least + strips / 2 > budget {
            self.meter.spent += least;
            return Err(GaveUp::OverBudget);
        }
        self.meter.spent += cost::SEARCH_CALL;
        if !tuning.allows(QUEUE) {
            return self.dive(grid, from, to, limit, false).map_err(|_| GaveUp::OverBudget);
        } else if steps > NEAR && budget > words(grid) * cost::QUEUE_SETUP && self.is_maze(grid) {
            return self.queue(grid, from, to, limit);
        }
        let most_by_queue = grid.size().cells() as u64 * cost::QUEUE_CELL;
        let mut is_wide = steps > 2
            && flood::suits(grid)
            && most_by_queue > LEAST_VISITS * cost::FLOOD_VISIT.at(tuning.level);
        let is_futile = self.floods_in_a_row >= FUTILE_DIVES && steps > NEAR;
        if tuning.allows(DIVE) && (!is_futile || self.floods_in_a_row.is_multiple_of(FUTILE_DIVES))
        {
            match self.dive(grid, from, to, limit, true) {
                Ok(steps) => {
                    self.floods_in_a_row = 0;
                    return Ok(steps);
                }
                Err(_) if self.spent() >= limit => return Err(GaveUp::OverBudget),
                Err(rows_a_detour) => is_wide &= rows_a_detour >= ROWS_A_DETOUR,
            }
        }
        if is_wide {
            self.floods_in_a_row += 1;
            match self.flood(grid, from, to, limit) {
                Err(GaveUp::Unsuited) => {}
                outcome => return outcome,
            }
        }
        self.queue(grid, from, to, limit)
    }

    /// A shortest path between two open cells, with both of them, if there is a way.
    pub fn path(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let level = self.meter.tuning.level;
        let dive = fresh_dive(&mut self.dive, &mut self.strips, grid, self.meter.tuning);
        let path = with_bit_instructions!(level, dive.path(grid, from, to));
        self.meter.spent += cost::SEARCH_CALL + cost::DIVE_ROW * dive.flooded_rows();
        path
    }

    fn is_maze(&mut self, grid: &Grid) -> bool {
        let level = self.meter.tuning.level;
        let sample = || with_bit_instructions!(level, Shape::sample(grid, MAZE_SAMPLE).is_maze());
        *self.is_maze.get_or_insert_with(sample)
    }

    /// Dives until `spent` reaches `limit` or, if it `may_yield`, until another search would have
    /// been done. Then it gives the rows that it flooded for each detour.
    fn dive(
        &mut self,
        grid: &Grid,
        from: Pos,
        to: Pos,
        limit: u64,
        may_yield: bool,
    ) -> Result<Option<u32>, u64> {
        let (tuning, left) = (self.meter.tuning, limit.saturating_sub(self.spent()));
        let (cells, direct) = (grid.size().cells() as u64, u64::from(from.manhattan(to)));
        let is_set_up = self.floods.is_some() || self.queue.is_some();
        let setup = if is_set_up { 0 } else { words(grid) * cost::FLOOD_SETUP };
        let visit = cost::FLOOD_VISIT.at(tuning.level);
        let patience = |at_least: u32| {
            // A path that winds much more than this does not have the floods cover a disc.
            let steps = u64::from(at_least).min(32 + 3 * direct / 2);
            let floods = (2 + steps * steps / SQUARE_STEPS_A_VISIT) * visit;
            let others = floods.min(cells * cost::QUEUE_CELL / 8);
            steps.min(cells / 32) + (others + setup) / cost::DIVE_ROW
        };
        let dive = fresh_dive(&mut self.dive, &mut self.strips, grid, tuning);
        let outcome = self.meter.attempt(DIVE, cost::DIVE_ROW, left, |most| {
            let rows = |at_least| if may_yield { patience(at_least).min(most) } else { most };
            let outcome = with_bit_instructions!(tuning.level, dive.distance(from, to, rows));
            (outcome, dive.flooded_rows())
        });
        outcome.map_err(|_| dive.flooded_rows() / (u64::from(dive.detours()) + 1))
    }

    fn flood(&mut self, grid: &Grid, from: Pos, to: Pos, limit: u64) -> Outcome {
        let (level, left) = (self.meter.tuning.level, limit.saturating_sub(self.spent()));
        let visit = cost::FLOOD_VISIT.at(level);
        self.meter.attempt(FLOOD, visit, left, |most_visits| {
            let new = || dispatch!(level, simd => bidirectional::new(simd, grid));
            // The queue searches from one end, and covers a few times the cells.
            let least_pace = visit / (4 * cost::QUEUE_CELL);
            self.floods.get_or_insert_with(new).distance(grid, [from, to], most_visits, least_pace)
        })
    }

    fn queue(&mut self, grid: &Grid, from: Pos, to: Pos, limit: u64) -> Outcome {
        let left = limit.saturating_sub(self.spent());
        let queue = self.queue.get_or_insert_with(|| Queue::new(grid));
        // In a corridor each cell waits for the one before, so the levels count too.
        let work =
            |queue: &Queue| queue.reached().len() as u64 + LEVEL_CELLS * u64::from(queue.level());
        self.meter.attempt(QUEUE, cost::QUEUE_CELL, left, |most| {
            let goal = queue.cell(to);
            queue.start(from);
            let outcome = loop {
                if queue.has_reached(goal) {
                    break Ok(Some(queue.level()));
                } else if work(queue) > most {
                    break Err(GaveUp::OverBudget);
                } else if !queue.advance() {
                    break Ok(None);
                }
            };
            (outcome, work(queue))
        })
    }
}

fn words(grid: &Grid) -> u64 {
    grid.size().cells() as u64 / 64
}

fn fresh_dive<'a>(
    dive: &'a mut Option<Dive>,
    strips: &mut Option<Strips>,
    grid: &Grid,
    tuning: Tuning,
) -> &'a mut Dive {
    let new = || with_bit_instructions!(tuning.level, Strips::new(grid));
    if let Some(dive) = dive {
        dive.reset(strips.get_or_insert_with(new));
    }
    dive.get_or_insert_with(|| Dive::new(new()))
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
