//! The path to the reachable cell that is closest to a goal, which may be a wall or cut off.
//!
//! The *candidates* are the open cells closest to the goal, and a search from the start aims at them.
//! If they lie in a closed room, that search would have to cover the whole map to find out. So a
//! flood fill spreads from the candidates meanwhile. If the flood runs out of cells without meeting
//! the start, the room is ruled out, and the next closest cells become the candidates.
//!
//! This is not the usual [`Budget`](crate::strategy::budget::Budget) rule, because the price of
//! neither side is known. The two take turns, and the one that finishes first decides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};
use std::ops::{ControlFlow, Range};

use super::query::{Query, TOO_FAR};
use super::{InvalidInput, Terrain};
use crate::Pos;
use crate::strategy::budget::Nanos;
use crate::strategy::costs::{TERRAIN_RUN, TERRAIN_TILE};

/// The flood first runs once the search has cost this much, so a short path never pays for it.
const FIRST_TURN: Nanos = 4 * TERRAIN_TILE;
/// In each turn, the flood may spend enough for a room of this many rows.
const ROOM_ROWS: u64 = 64;
/// It may also spend the time of the search so far, divided by this. That bounds what it adds to a
/// long path whose candidates can be reached.
const SEARCH_PER_FLOOD: u64 = 8;
/// The cells that one vector comparison tests, in about a nanosecond.
const CELLS_PER_CHUNK: usize = 16;

/// See [`Terrain::path_to_closest`]. Both cells are on the map.
pub fn path(terrain: &Terrain, start: Pos, goal: Pos) -> Result<Vec<Pos>, InvalidInput> {
    let sources = first_cells(terrain, start);
    let mut flood = Flood::new(terrain, start, goal, &sources);
    let (mut spent, mut next_turn) = (0, FIRST_TURN);
    let (field, candidates) = loop {
        let (candidates, mut is_ruled_out) = (flood.candidates.clone(), false);
        if candidates.is_empty() {
            return Ok(vec![start]);
        }
        let query = Query { targets: &candidates, ..terrain.query(&sources) };
        let field = query.search_while(&mut |cost| {
            spent += cost;
            if spent >= next_turn {
                next_turn = 2 * spent;
                is_ruled_out = flood.spread(ROOM_ROWS * TERRAIN_RUN + spent / SEARCH_PER_FLOOD);
            }
            if is_ruled_out { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if !is_ruled_out {
            break (field, candidates);
        }
    };

    // If the search reached no candidate, then it reached every cell that it could.
    let rank = |&(pos, total): &(Pos, u32)| (squared_distance(pos, goal), total, pos);
    let reached = candidates.iter().filter_map(|&pos| Some((pos, field.get(pos)?)));
    let end = reached.min_by_key(rank).or_else(|| field.reached().min_by_key(rank));
    let Some((end, _)) = end.filter(|end| rank(end) < rank(&(start, 0))) else {
        return Ok(vec![start]);
    };
    let mut path = terrain.path_along(&field, end)?.expect("a cell that is reached has a path");
    if path[0] != start {
        path.insert(0, start);
    }
    Ok(path)
}

/// Returns the cells at which the search begins, with their totals. For a start on a wall, those are
/// the cells one step away.
fn first_cells(terrain: &Terrain, start: Pos) -> Vec<(Pos, u32)> {
    if terrain.cost(start) != 0 {
        return vec![(start, 0)];
    }
    let mut cells = Vec::new();
    terrain.costs.for_each_step(start, terrain.moves, |next, cost, factor| {
        cells.push((next, u32::from(cost).saturating_mul(factor).min(TOO_FAR)));
    });
    cells
}

fn squared_distance(a: Pos, b: Pos) -> u64 {
    u64::from(a.row.abs_diff(b.row)).pow(2) + u64::from(a.col.abs_diff(b.col)).pow(2)
}

/// The candidates, and a flood fill from them. It fills a *run* at a time: a stretch of open cells in
/// one row, from wall to wall.
struct Flood<'a> {
    terrain: &'a Terrain,
    goal: Pos,
    sources: &'a [(Pos, u32)],
    /// The squared distance of the start. Staying there beats any cell that is no closer.
    start_distance: u64,
    /// The cells to consider next, closest first. For each row near the goal it holds one cell on
    /// either side of the goal's column, and each moves outwards as cells are ruled out.
    cursors: BinaryHeap<Reverse<(u64, Pos)>>,
    /// The number of rows above the goal, and below it, that have been given cursors.
    rows_begun: u32,
    /// Open cells that are equally close to the goal. All closer ones are known to be out of reach.
    candidates: Vec<Pos>,
    /// The last cell of each run that is filled, and its first column.
    filled: BTreeMap<Pos, u32>,
    /// Stretches of a row, whose open cells are still to be filled.
    waiting: VecDeque<(u32, Range<u32>)>,
    has_met_start: bool,
}

impl<'a> Flood<'a> {
    fn new(terrain: &'a Terrain, start: Pos, goal: Pos, sources: &'a [(Pos, u32)]) -> Self {
        let mut flood = Self {
            terrain,
            goal,
            sources,
            start_distance: squared_distance(start, goal),
            cursors: BinaryHeap::new(),
            rows_begun: 0,
            candidates: Vec::new(),
            filled: BTreeMap::new(),
            waiting: VecDeque::new(),
            has_met_start: false,
        };
        flood.choose_candidates();
        flood
    }

    /// Spreads for about `allowance`, and returns whether that ruled the candidates out.
    fn spread(&mut self, allowance: Nanos) -> bool {
        let (mut spent, mut is_ruled_out) = (0, false);
        while spent < allowance && !self.has_met_start && !self.candidates.is_empty() {
            if let Some((row, cols)) = self.waiting.pop_front() {
                spent += self.fill_runs(row, cols);
            } else {
                self.choose_candidates();
                is_ruled_out = true;
            }
        }
        is_ruled_out
    }

    /// Fills each run that has a cell among the `cols` of `row`, and returns the cost of that.
    fn fill_runs(&mut self, row: u32, mut cols: Range<u32>) -> Nanos {
        let (cells, size, mut cost) = (self.terrain.costs.row(row), self.terrain.size(), 0);
        // A step that cuts corners also reaches the cells diagonally beyond the ends of a run.
        let overhang = u32::from(self.terrain.moves.cuts_corners());
        while let Some(col) = cols.find(|&col| cells[col as usize] != 0) {
            if let Some(run) = self.filled_run(Pos::new(row, col)) {
                cols.start = run.end;
                continue;
            }
            let run = run_around(cells, col as usize);
            self.filled.insert(Pos::new(row, run.end - 1), run.start);
            self.has_met_start |= self
                .sources
                .iter()
                .any(|(source, _)| source.row == row && run.contains(&source.col));
            let beside = run.start.saturating_sub(overhang)..(run.end + overhang).min(size.cols());
            let next_rows = [row.wrapping_sub(1), row + 1].into_iter();
            self.waiting.extend(
                next_rows.filter(|&row| row < size.rows()).map(|row| (row, beside.clone())),
            );
            cost += TERRAIN_RUN + (run.len() / CELLS_PER_CHUNK) as Nanos;
            cols.start = run.end;
        }
        cost
    }

    /// Returns the columns of the run that holds `pos`, if that run is filled.
    fn filled_run(&self, pos: Pos) -> Option<Range<u32>> {
        let (last, &first) = self.filled.range(pos..).next()?;
        (last.row == pos.row && first <= pos.col).then_some(first..last.col + 1)
    }

    /// Chooses the closest open cells that are not filled, and starts the flood from them.
    fn choose_candidates(&mut self) {
        self.candidates.clear();
        let (goal, mut limit) = (self.goal, self.start_distance);
        loop {
            let next = self.cursors.peek().map_or(u64::MAX, |&Reverse((distance, _))| distance);
            let next_row = u64::from(self.rows_begun).pow(2);
            if next.min(next_row) >= limit {
                return;
            } else if next_row <= next {
                self.begin_rows();
                continue;
            }
            let Reverse((distance, pos)) = self.cursors.pop().expect("it was just seen");
            if self.terrain.cost(pos) != 0 && self.filled_run(pos).is_none() {
                self.candidates.push(pos);
                self.waiting.push_back((pos.row, pos.col..pos.col + 1));
                limit = distance + 1;
            }
            let passed = self.filled_run(pos).unwrap_or(pos.col..pos.col + 1);
            match pos.col < goal.col {
                true => self.add_cursor_before(pos.row, passed.start),
                false => self.add_cursor_from(pos.row, passed.end),
            }
        }
    }

    /// Gives cursors to the next row above the goal, and to the next below it.
    fn begin_rows(&mut self) {
        let (goal, away) = (self.goal, self.rows_begun);
        let rows = [goal.row + away, goal.row.wrapping_sub(away)];
        for &row in &rows[..if away == 0 { 1 } else { 2 }] {
            if row < self.terrain.size().rows() {
                self.add_cursor_before(row, goal.col);
                self.add_cursor_from(row, goal.col);
            }
        }
        self.rows_begun += 1;
    }

    /// Adds a cursor left of `col`. It skips up to a chunk of walls, and may rest on a wall.
    fn add_cursor_before(&mut self, row: u32, col: u32) {
        let cols = col.saturating_sub(CELLS_PER_CHUNK as u32)..col;
        self.add_cursor(row, cols.rev());
    }

    /// Adds a cursor at or right of `col`, in the same way.
    fn add_cursor_from(&mut self, row: u32, col: u32) {
        self.add_cursor(row, col..(col + CELLS_PER_CHUNK as u32).min(self.terrain.size().cols()));
    }

    fn add_cursor(&mut self, row: u32, mut cols: impl DoubleEndedIterator<Item = u32> + Clone) {
        let cells = self.terrain.costs.row(row);
        let first_open = cols.clone().find(|&col| cells[col as usize] != 0);
        if let Some(col) = first_open.or_else(|| cols.next_back()) {
            let pos = Pos::new(row, col);
            self.cursors.push(Reverse((squared_distance(pos, self.goal), pos)));
        }
    }
}

/// Returns the columns of the run around the open cell at `col`.
fn run_around(cells: &[u8], col: usize) -> Range<u32> {
    // Without an early exit, the test of a chunk compiles to one vector comparison.
    let is_open =
        |chunk: &&[u8; CELLS_PER_CHUNK]| chunk.iter().fold(true, |all, &cost| all & (cost != 0));
    let (before, after) = cells.split_at(col);
    let start =
        col - CELLS_PER_CHUNK * before.as_rchunks().1.iter().rev().take_while(is_open).count();
    let end = col + CELLS_PER_CHUNK * after.as_chunks().0.iter().take_while(is_open).count();
    let start = start - cells[..start].iter().rev().take_while(|&&cost| cost != 0).count();
    let end = end + cells[end..].iter().take_while(|&&cost| cost != 0).count();
    start as u32..end as u32
}
