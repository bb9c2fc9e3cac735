//! The distance between two cells, by whichever search suits the map between them.
//!
//! If a path with one corner is free, it is as short as any can be, and nothing need be built.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So every search starts as a dive, which gives up once it has cost about
//! what the floods will. Floods that find themselves in lone corridors hand the search back.

use crate::blocks::{self, Blocks};
use crate::search::bidirectional::{Bidirectional, Stopped};
use crate::search::dive::{Dive, Strips};
use crate::search::pace::{OverBudget, ROW_COST, visit_cost};
use crate::simd::{Simd, SimdLevel};
use crate::{Grid, Pos, dispatch, vectorized};

/// After this many dives in a row gave up, only one search in as many still tries one.
const FUTILE_DIVES: u32 = 6;
/// Floods cover an area: for a distance `d` they take about `d * d` visits over this.
const SQUARE_STEPS_A_VISIT: u64 = 800;
/// What finding a free corner costs, besides the cells on the way.
const CORNER_COST: u64 = 8;
/// What starting and ending a search costs, however short.
const CALL_COST: u64 = 50;

/// One thread's buffers for searches between two cells of one map. Each is built when first needed.
pub struct Router<'a> {
    grid: &'a Grid,
    level: SimdLevel,
    dive: Option<Dive>,
    /// What a dive is reset from. A lone search never needs it.
    strips: Option<Strips>,
    floods: Option<Box<dyn Floods + Send>>,
    floods_in_a_row: u32,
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
        Self { grid, level, dive: None, strips: None, floods: None, floods_in_a_row: 0, spent: 0 }
    }

    /// The [cost](super::pace) of all its searches so far, without that of building the buffers.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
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
        let (limit, visit) = (self.spent.saturating_add(budget), visit_cost(self.level));
        let steps = from.manhattan(to);
        if steps < 2 || has_free_corner(self.grid, from, to) || has_free_corner(self.grid, to, from)
        {
            self.spent += CORNER_COST + u64::from(from.row.abs_diff(to.row) + steps / 64);
            return Ok(Some(steps));
        }
        self.spent += CALL_COST;
        if !blocks::suit(self.grid) {
            return self.dive(from, to, limit, None);
        }
        // A dive that may not flood many rows is always worth a try.
        let is_futile = self.floods_in_a_row >= FUTILE_DIVES && steps > 16;
        if (!is_futile || self.floods_in_a_row.is_multiple_of(FUTILE_DIVES))
            && let Ok(steps) = self.dive(from, to, limit, Some(visit))
        {
            self.floods_in_a_row = 0;
            return Ok(steps);
        } else if self.spent >= limit {
            return Err(OverBudget);
        }
        self.floods_in_a_row += 1;
        let Self { grid, level, .. } = *self;
        let floods = self.floods.get_or_insert_with(|| {
            dispatch!(level, simd => Box::new(Bidirectional::new(Blocks::new(simd, grid))) as Box<dyn Floods + Send>)
        });
        // A dive takes about a row for a cell of corridor, and covers twice the cells of the floods.
        let (result, visits) =
            floods.run((from, to), (limit - self.spent) / visit, visit / (2 * ROW_COST));
        self.spent += visits * visit;
        match result {
            Ok(steps) => Ok(steps),
            Err(Stopped::OverBudget) => Err(OverBudget),
            Err(Stopped::TooSlow) => {
                self.floods_in_a_row = 0;
                self.dive(from, to, limit, None)
            }
        }
    }

    /// A shortest path between two open cells, with both of them, if there is a way.
    pub fn path(&mut self, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let Self { grid, level, .. } = *self;
        let dive = self.fresh_dive();
        let path = dispatch!(level, dive.path(grid, from, to));
        self.spent += CALL_COST + ROW_COST * dive.flooded_rows();
        path
    }

    /// Dives until `spent` reaches `limit`, or until floods with a `visit` cost would have been done.
    fn dive(
        &mut self,
        from: Pos,
        to: Pos,
        limit: u64,
        visit: Option<u64>,
    ) -> Result<Option<u32>, OverBudget> {
        let (level, most_rows) = (self.level, limit.saturating_sub(self.spent) / ROW_COST);
        // Building the blocks costs about a row for every 64 cells.
        let setup = if self.floods.is_some() { 0 } else { self.grid.size().cells() as u64 / 64 };
        let (setup, rows_a_visit) = visit.map_or((u64::MAX, 0), |visit| (setup, visit / ROW_COST));
        let budget = |at_least: u32| {
            let steps = u64::from(at_least);
            let floods = (2 + steps * steps / SQUARE_STEPS_A_VISIT) * rows_a_visit;
            (steps + floods).saturating_add(setup).min(most_rows)
        };
        let dive = self.fresh_dive();
        let result = dispatch!(level, dive.distance(from, to, budget));
        self.spent += ROW_COST * dive.flooded_rows();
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
    (left..right + 1).step_by(64).all(is_free_from)
        && (a.row.min(b.row)..a.row.max(b.row) + 1)
            .all(|row| bits.get(size.index(Pos::new(row, b.col))))
}
