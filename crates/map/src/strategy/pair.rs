//! One distance: a path with one corner, else a dive, else floods from both ends.
//!
//! A dive is quickest where few detours are needed, and in corridors. Among many small obstacles it
//! handles a cell or two a row, and floods win although they cover more. So the dive goes on until it
//! has cost as much as floods would for the distance that it has proved.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions};
use gridbench_index::{CLOSED, NO_WAY};
use gridbench_search::bidirectional::{self, Bidirectional};
use gridbench_search::dive::{Dive, Strips};
use gridbench_search::flood;
use gridbench_search::methods::{CORNER, DIVE, FLOOD};

use super::costs::{DIVE_ROW, SEARCH_CALL};

/// Floods cover an area, so a distance `d` takes about `d * d / SQUARE_STEPS_A_VISIT` visits.
const SQUARE_STEPS_A_VISIT: u64 = 1400;
/// The visits that floods make at any distance.
const FIRST_VISITS: u64 = 4;
/// Floods need a Manhattan distance of more than this between their ends.
const SHORTEST_FLOOD: u32 = 2;

/// One thread's buffers for searches between two open cells. Each is built when first needed, so
/// every call must be given the same map.
pub struct Router {
    tuning: Tuning,
    /// The nanoseconds of all its searches so far.
    pub spent: u64,
    dive: Option<Dive>,
    /// A clean copy of the map, to reset the dive from. It is built for the second search.
    strips: Option<Strips>,
    floods: Option<Box<dyn Bidirectional>>,
}

impl Router {
    /// A router that has not searched yet.
    #[inline]
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, spent: 0, dive: None, strips: None, floods: None }
    }

    /// The steps between two cells, if there is a way.
    pub fn distance(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
        let (tuning, direct) = (self.tuning, from.manhattan(to));
        self.spent += SEARCH_CALL;
        if tuning.allows(CORNER) && has_path_with_one_corner(grid, from, to) {
            tuning.note(CORNER, from.row.abs_diff(to.row).into(), true);
            return Some(direct);
        }
        let can_flood = tuning.allows(FLOOD) && flood::suits(grid) && direct > SHORTEST_FLOOD;
        let visit = flood::visit_cost(tuning.level);
        if tuning.allows(DIVE) || !can_flood {
            let most_rows = |at_least: u32| match can_flood {
                true => u64::from(direct) + flood_visits(at_least) * visit / DIVE_ROW,
                false => u64::MAX,
            };
            let dive = self.fresh_dive(grid);
            let outcome = with_bit_instructions!(tuning.level, dive.distance(from, to, most_rows));
            self.charge_dive(outcome.is_ok());
            if let Ok(steps) = outcome {
                return steps;
            }
        }
        let new = || dispatch!(tuning.level, simd => bidirectional::new(simd, grid));
        let (steps, visits) = self.floods.get_or_insert_with(new).distance(grid, [from, to]);
        tuning.note(FLOOD, visits, true);
        self.spent += visits * visit;
        steps
    }

    /// A shortest path between two cells, with both of them, if there is a way.
    pub fn path(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let (level, dive) = (self.tuning.level, self.fresh_dive(grid));
        let path = with_bit_instructions!(level, dive.path(grid, from, to));
        self.spent += SEARCH_CALL;
        self.charge_dive(true);
        path
    }

    /// The steps to `goal` from `cell`, and from the cells above, below, left and right of it, by one
    /// search. Each may be [`NO_WAY`], or [`CLOSED`].
    pub fn around(&mut self, grid: &Grid, cell @ Pos { row, col }: Pos, goal: Pos) -> [u32; 5] {
        let beside = [
            (row.wrapping_sub(1), col),
            (row + 1, col),
            (row, col.wrapping_sub(1)),
            (row, col + 1),
        ]
        .map(|(row, col)| {
            Some(Pos::new(row, col)).filter(|&pos| grid.is_open(pos)).unwrap_or(cell)
        });
        let (level, dive) = (self.tuning.level, self.fresh_dive(grid));
        let found = with_bit_instructions!(level, dive.around(cell, beside, goal));
        self.spent += SEARCH_CALL;
        self.charge_dive(true);
        let side = |side: usize| match found {
            _ if beside[side] == cell => CLOSED,
            Some((steps, is_nearer)) if is_nearer[side] => steps - 1,
            Some((steps, _)) => steps + 1,
            None => NO_WAY,
        };
        [found.map_or(NO_WAY, |(steps, _)| steps), side(0), side(1), side(2), side(3)]
    }

    /// The dive, ready for a search. A clean copy of the strips is built only when the dive is reused.
    fn fresh_dive(&mut self, grid: &Grid) -> &mut Dive {
        let new = || with_bit_instructions!(self.tuning.level, Strips::new(grid));
        if let Some(dive) = &mut self.dive {
            dive.reset(self.strips.get_or_insert_with(new));
        }
        self.dive.get_or_insert_with(|| Dive::new(new()))
    }

    fn charge_dive(&mut self, has_finished: bool) {
        let rows = self.dive.as_ref().map_or(0, Dive::flooded_rows);
        self.spent += rows * DIVE_ROW;
        if self.tuning.allows(DIVE) {
            self.tuning.note(DIVE, rows, has_finished);
        }
    }
}

/// The visits that floods from both ends make to meet over `steps` steps.
#[inline]
fn flood_visits(steps: u32) -> u64 {
    FIRST_VISITS + u64::from(steps).pow(2) / SQUARE_STEPS_A_VISIT
}

/// Whether a path with at most one corner is free. If so, none is shorter.
#[inline]
pub(super) fn has_path_with_one_corner(grid: &Grid, a: Pos, b: Pos) -> bool {
    is_free_along_and_down(grid, a, b) || is_free_along_and_down(grid, b, a)
}

/// Whether the path along the row of `a` and then the column of `b` is free.
#[inline]
fn is_free_along_and_down(grid: &Grid, a: Pos, b: Pos) -> bool {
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
