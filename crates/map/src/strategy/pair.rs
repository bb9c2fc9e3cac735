//! Searches between two cells. It tries a path with one corner, then a dive, and then floods from
//! both ends.
//!
//! A dive is quickest where few detours are needed, and in corridors. Among many small obstacles it
//! handles only a cell or two per row, and floods win although they cover more ground. So the dive
//! runs until it has cost as much as floods are expected to, given the detours so far.

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, dispatch, with_bit_instructions, work};
use gridbench_index::{CLOSED, NO_WAY};
use gridbench_search::bidirectional::{self, Bidirectional};
use gridbench_search::dive::{Dive, Strips};
use gridbench_search::methods::{CORNER, DIVE, FLOOD};
use gridbench_search::{NO_LIMIT, flood};

use super::budget::{Budget, Nanos, OverBudget};
use super::costs;

/// Floods need their ends to be more than this Manhattan distance apart.
const SHORTEST_FLOOD: u32 = 2;

/// One thread's buffers for searches between two open cells. Each is built when it is first needed,
/// so every call must be given the same map.
pub struct Router {
    tuning: Tuning,
    /// What the last search has cost.
    cost: Nanos,
    dive: Option<Dive>,
    /// A clean copy of the map, from which the dive is reset. Distances build it only for their second search.
    strips: Option<Strips>,
    floods: Option<Box<dyn Bidirectional<u32>>>,
    path_floods: Option<Box<dyn Bidirectional<Vec<Pos>>>>,
}

impl Router {
    /// Returns a router that has not searched yet.
    #[inline]
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, cost: 0, dive: None, strips: None, floods: None, path_floods: None }
    }

    /// Records that the map's cell at `pos` has changed, in constant time.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.dive.iter_mut().for_each(|dive| dive.set_open(pos, is_open));
        self.strips.iter_mut().for_each(|strips| strips.set_open(pos, is_open));
        self.floods.iter_mut().for_each(|floods| floods.forget(pos));
        self.path_floods.iter_mut().for_each(|floods| floods.forget(pos));
    }

    /// Returns the memory that the buffers hold.
    pub fn bytes(&self) -> usize {
        self.dive.as_ref().map_or(0, Dive::bytes)
            + self.strips.as_ref().map_or(0, Strips::bytes)
            + self.floods.as_ref().map_or(0, |floods| floods.bytes())
            + self.path_floods.as_ref().map_or(0, |floods| floods.bytes())
    }

    /// Returns how much time the index would have saved on the last search.
    #[inline]
    pub fn cost_over_index(&self) -> Nanos {
        self.cost.saturating_sub(costs::INDEX_QUERY)
    }

    /// Returns the steps between two cells, or `None` if there is no way.
    #[inline]
    pub fn distance(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<u32> {
        self.distance_within(grid, from, to, Budget::UNLIMITED).expect(NO_LIMIT)
    }

    /// Returns a distance unless finding it would cost more than `limit`, and in either case the
    /// search's [`cost_over_index`](Self::cost_over_index).
    #[inline]
    pub fn priced(
        &mut self,
        grid: &Grid,
        from: Pos,
        to: Pos,
        limit: Budget,
    ) -> (Result<Option<u32>, OverBudget>, Nanos) {
        (self.distance_within(grid, from, to, limit), self.cost_over_index())
    }

    fn distance_within(
        &mut self,
        grid: &Grid,
        from: Pos,
        to: Pos,
        mut limit: Budget,
    ) -> Result<Option<u32>, OverBudget> {
        let (tuning, direct) = (self.tuning, from.manhattan(to));
        if tuning.allows(CORNER) && has_path_with_one_corner(grid, from, to) {
            note_corner(tuning, grid, from, to);
            self.cost =
                costs::CORNER_CALL + u64::from(from.row.abs_diff(to.row)) * costs::CORNER_ROW;
            return Ok(Some(direct));
        }
        self.cost = 0;
        let visit = match self.floods {
            Some(_) => costs::flood_visit(tuning.level),
            None => costs::first_flood_visit(tuning.level),
        };
        if let Some(most_rows) = self.dive_budget(grid, direct, visit) {
            let (dive, row_limit) = (self.fresh_dive(grid), limit.affords(costs::DIVE_ROW));
            let most_rows = move |least_steps| most_rows(least_steps).min(row_limit);
            let outcome = with_bit_instructions!(tuning.level, dive.distance(from, to, most_rows));
            self.note_dive(grid, outcome.is_ok());
            limit.spend(self.cost);
            if outcome.is_ok() || limit.is_spent() {
                return outcome;
            }
        }
        let new = || dispatch!(tuning.level, simd => bidirectional::for_distances(simd, grid));
        let floods = self.floods.get_or_insert_with(new);
        let (outcome, visits) = floods.search(grid, [from, to], limit.affords(visit));
        tuning.note(FLOOD, visits, outcome.is_ok());
        self.cost += visits * visit;
        outcome
    }

    /// Returns a shortest path including both its ends, or `None` if there is no way. The path
    /// depends only on the map's cells.
    pub fn path(&mut self, grid: &Grid, from: Pos, to: Pos) -> Option<Vec<Pos>> {
        let tuning = self.tuning;
        let budget = self.dive_budget(grid, from.manhattan(to), costs::PATH_VISIT);
        self.cost = 0;
        // Paths read the strips and not the grid. A column of the grid has each cell in another cache
        // line, which makes short paths slow on a large map.
        let new = || with_bit_instructions!(tuning.level, Strips::new(grid));
        let open = &*self.strips.get_or_insert_with(new);
        if tuning.allows(CORNER)
            && let Some(path) = path_with_one_corner(from, to, |pos| open.is_open(pos))
        {
            note_corner(tuning, grid, from, to);
            return Some(path);
        }
        if let Some(most_rows) = budget {
            let dive = self.dive.get_or_insert_with(|| Dive::new(open.clone()));
            dive.reset(open);
            let outcome =
                with_bit_instructions!(tuning.level, dive.path(open, [from, to], most_rows));
            self.note_dive(grid, outcome.is_ok());
            if let Ok(path) = outcome {
                return path;
            }
        }
        let new = || dispatch!(tuning.level, simd => bidirectional::for_paths(simd, grid));
        let (path, visits) =
            self.path_floods.get_or_insert_with(new).search(grid, [from, to], u64::MAX);
        tuning.note(FLOOD, visits, true);
        self.cost += visits * costs::PATH_VISIT;
        path.expect(NO_LIMIT)
    }

    /// Returns the most rows that a dive may take, as a function of the least distance that is
    /// still possible. Returns `None` if dives are switched off and floods can answer instead.
    /// `direct` is the Manhattan distance, and `visit` is the cost of a flood's visit.
    #[inline]
    fn dive_budget(
        &self,
        grid: &Grid,
        direct: u32,
        visit: Nanos,
    ) -> Option<impl Fn(u32) -> u64 + Copy + use<>> {
        let can_flood = self.tuning.allows(FLOOD) && flood::suits(grid) && direct > SHORTEST_FLOOD;
        (self.tuning.allows(DIVE) || !can_flood).then_some(move |least_steps| {
            let floods = Budget::new(costs::visits_to_meet(direct, least_steps) * visit);
            // A dive that meets no wall takes up to one row per step, so that much is always
            // allowed.
            if can_flood { u64::from(direct) + floods.affords(costs::DIVE_ROW) } else { u64::MAX }
        })
    }

    /// Returns the steps to `goal` from `cell`, and from the cells above, below, left and right of
    /// it, using one search. Each may be [`NO_WAY`] or [`CLOSED`].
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
        self.note_dive(grid, true);
        let side = |side: usize| match found {
            _ if beside[side] == cell => CLOSED,
            Some((steps, is_nearer)) if is_nearer[side] => steps - 1,
            Some((steps, _)) => steps + 1,
            None => NO_WAY,
        };
        [found.map_or(NO_WAY, |(steps, _)| steps), side(0), side(1), side(2), side(3)]
    }

    /// Returns the dive, ready for a search.
    fn fresh_dive(&mut self, grid: &Grid) -> &mut Dive {
        let new = || with_bit_instructions!(self.tuning.level, Strips::new(grid));
        if let Some(dive) = &mut self.dive {
            dive.reset(self.strips.get_or_insert_with(new));
        }
        self.dive.get_or_insert_with(|| Dive::new(new()))
    }

    fn note_dive(&mut self, grid: &Grid, has_finished: bool) {
        let Some(dive) = &self.dive else { return };
        self.cost = costs::CORNER_CALL + costs::DIVE_CALL + dive.flooded_rows() * costs::DIVE_ROW;
        if self.tuning.is_explained() {
            dive.report(self.strips.get_or_insert_with(|| Strips::new(grid)));
            if self.tuning.allows(DIVE) {
                self.tuning.note(DIVE, dive.flooded_rows(), has_finished);
            }
        }
    }
}

#[inline]
fn note_corner(tuning: Tuning, grid: &Grid, from: Pos, to: Pos) {
    #[cold]
    fn explain(tuning: Tuning, grid: &Grid, from: Pos, to: Pos) {
        tuning.note(CORNER, from.row.abs_diff(to.row).into(), true);
        work::report_cells(|| {
            path_with_one_corner(from, to, |pos| grid.is_open(pos)).unwrap_or_default()
        });
    }
    if tuning.is_explained() {
        explain(tuning, grid, from, to);
    }
}

/// Returns whether a path with at most one corner is free. If so, no path is shorter.
#[inline]
fn has_path_with_one_corner(grid: &Grid, a: Pos, b: Pos) -> bool {
    is_free_along_and_down(grid, a, b) || is_free_along_and_down(grid, b, a)
}

/// Returns a free path with at most one corner, if there is one.
fn path_with_one_corner(from: Pos, to: Pos, is_open: impl Fn(Pos) -> bool) -> Option<Vec<Pos>> {
    let line = |start: Pos, end: Pos| {
        let heading = (end.row.cmp(&start.row) as i32, end.col.cmp(&start.col) as i32);
        (1..start.manhattan(end) + 1).map(move |steps| start.ahead(heading, steps))
    };
    let cells = |corner: Pos| line(from, corner).chain(line(corner, to));
    let corners = [Pos::new(from.row, to.col), Pos::new(to.row, from.col)];
    let corner =
        corners.into_iter().find(|&corner| is_open(corner) && cells(corner).all(&is_open))?;
    Some(std::iter::once(from).chain(cells(corner)).collect())
}

/// Returns whether the path along the row of `a` and then the column of `b` is free.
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
