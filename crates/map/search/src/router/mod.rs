//! The distance between two cells, by whichever search suits the map between them.
//!
//! If a path with one corner is free, it is as short as any can be, and nothing need be built.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So a search normally starts as a dive, which gives up once it has cost
//! about what the floods will. In lone corridors both are slower than a plain queue, which goes
//! first in a maze, and takes over when either finds itself in one. `choices` has those rules.

mod choices;

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions};

use self::choices::{Pair, Search};
use crate::bidirectional::{self, Bidirectional};
use crate::dive::{Dive, Strips};
use crate::meter::{GaveUp, Meter, UNLIMITED};
use crate::methods::{CORNER, DIVE, FLOOD, QUEUE};
use crate::queue::Queue;
use crate::shape::Shape;
use crate::{cost, flood};

/// The words of 64 cells that are sampled to tell winding corridors, which rules most maps out.
const WINDING_SAMPLE: usize = 8;
/// The same to tell whether they are a maze. With 12, the noise in the count of loops hid 5 mazes of 8.
const MAZE_SAMPLE: usize = 96;
/// Each level of a queue search is charged as this many extra cells, because in a corridor the CPU
/// must finish one cell before it can start the next.
const LEVEL_CELLS: u64 = 2;

/// One thread's buffers for searches between two cells. Each is built when first needed, so every
/// call must be given the same map.
pub struct Router {
    meter: Meter,
    dive: Option<Dive>,
    /// A clean copy of the map, to reset the dive from. It is built for the second search.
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

    /// The same, but gives up after about `budget` nanoseconds.
    pub fn distance_within(&mut self, grid: &Grid, from: Pos, to: Pos, budget: u64) -> Outcome {
        let limit = self.spent().saturating_add(budget);
        if budget == 0 {
            // Callers recognise a search that gave up by its nonzero cost.
            self.meter.spent += 1;
            return Err(GaveUp::OverBudget);
        }
        self.corner(grid, from, to).or_else(|_| self.search(grid, [from, to], budget, limit))
    }

    /// Runs one search after another, until one finishes or `spent` reaches `limit`.
    fn search(&mut self, grid: &Grid, ends: [Pos; 2], budget: u64, limit: u64) -> Outcome {
        let ([from, to], tuning) = (ends, self.meter.tuning);
        let pair = Pair {
            cells: grid.size().cells() as u64,
            has_room_for_blocks: flood::suits(grid),
            is_repeated: self.floods.is_some() || self.queue.is_some(),
            direct: from.manhattan(to).into(),
            visit: cost::FLOOD_VISIT.at(tuning.level),
        };
        let least_rows = from.row.abs_diff(to.row).min(from.col.abs_diff(to.col));
        let least = cost::SEARCH_CALL + cost::DIVE_ROW * u64::from(least_rows);
        // Later searches may reuse the strips, so only half their cost counts against the budget.
        let strips = if self.dive.is_some() { 0 } else { pair.setup(cost::DIVE_SETUP) };
        if least + strips / 2 > budget {
            self.meter.spent += least;
            return Err(GaveUp::OverBudget);
        }
        self.meter.spent += cost::SEARCH_CALL;

        let is_maze = pair.may_start_with_queue(budget) && self.is_maze(grid);
        let mut search = pair.first_search(is_maze, self.floods_in_a_row);
        if search == Search::Dive && !tuning.allows(DIVE) {
            search = pair.wide_search();
        } else if search == Search::Dive {
            let setup = if pair.is_repeated { 0 } else { pair.setup(cost::FLOOD_SETUP) };
            search = match self.dive(grid, ends, limit, Some((pair, setup))) {
                Ok(steps) => {
                    self.floods_in_a_row = 0;
                    return Ok(steps);
                }
                Err(_) if self.spent() >= limit => return Err(GaveUp::OverBudget),
                Err((rows, detours)) => pair.after_dive(rows, detours),
            };
        }
        if search == Search::Flood {
            self.floods_in_a_row += 1;
            match self.flood(grid, ends, limit, pair) {
                Err(GaveUp::Unsuited) => {}
                outcome => return outcome,
            }
        }
        match tuning.allows(QUEUE) {
            true => self.queue(grid, ends, limit),
            false => self.dive(grid, ends, limit, None).map_err(|_| GaveUp::OverBudget),
        }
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
        *self.is_maze.get_or_insert_with(|| {
            with_bit_instructions!(level, {
                Shape::sample(grid, WINDING_SAMPLE).is_winding()
                    && Shape::sample(grid, MAZE_SAMPLE).is_maze()
            })
        })
    }

    #[inline]
    fn corner(&mut self, grid: &Grid, from: Pos, to: Pos) -> Outcome {
        let steps = from.manhattan(to);
        let outcome = self.meter.attempt(CORNER, cost::CORNER_ROW, UNLIMITED, |_| {
            // The work is one read per cell of the column, and one per 64 cells of the row.
            let rows = u64::from(from.row.abs_diff(to.row) + steps / 64);
            match steps < 2 || has_free_corner(grid, from, to) || has_free_corner(grid, to, from) {
                true => (Ok(Some(steps)), rows),
                false => (Err(GaveUp::Unsuited), 0),
            }
        });
        self.meter.spent += if outcome.is_ok() { cost::CORNER_CALL } else { 0 };
        outcome
    }

    /// Dives until `spent` reaches `limit`. `next` is the pair and the set-up cost of a search that
    /// could take over, and caps the dive at about that search's cost. The error holds the rows
    /// flooded and the detours taken.
    fn dive(
        &mut self,
        grid: &Grid,
        [from, to]: [Pos; 2],
        limit: u64,
        next: Option<(Pair, u64)>,
    ) -> Result<Option<u32>, (u64, u64)> {
        let (tuning, left) = (self.meter.tuning, limit.saturating_sub(self.spent()));
        let dive = fresh_dive(&mut self.dive, &mut self.strips, grid, tuning);
        let outcome = self.meter.attempt(DIVE, cost::DIVE_ROW, left, |most| {
            let rows = |at_least: u32| {
                next.map_or(most, |(pair, setup)| pair.dive_rows(at_least.into(), setup).min(most))
            };
            let outcome = with_bit_instructions!(tuning.level, dive.distance(from, to, rows));
            (outcome, dive.flooded_rows())
        });
        outcome.map_err(|_| (dive.flooded_rows(), dive.detours().into()))
    }

    fn flood(&mut self, grid: &Grid, ends: [Pos; 2], limit: u64, pair: Pair) -> Outcome {
        let (level, left) = (self.meter.tuning.level, limit.saturating_sub(self.spent()));
        self.meter.attempt(FLOOD, pair.visit, left, |most_visits| {
            let new = || dispatch!(level, simd => bidirectional::new(simd, grid));
            self.floods.get_or_insert_with(new).distance(grid, ends, most_visits, pair.least_pace())
        })
    }

    fn queue(&mut self, grid: &Grid, [from, to]: [Pos; 2], limit: u64) -> Outcome {
        let left = limit.saturating_sub(self.spent());
        let queue = self.queue.get_or_insert_with(|| Queue::new(grid));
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

/// The dive, ready for a search. A clean copy of the strips is built only when the dive is reused.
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
    // The slice ends with the word of `last`, so its bounds check doubles as the loop's end test.
    let words = &bits.words()[..=last / 64];
    while words.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1) {
        cell += size.cols() as usize;
    }
    cell > last
}
