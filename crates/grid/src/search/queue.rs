//! Breadth-first search over a queue, one level at a time.
//!
//! Rows are stored with a wall between them, so a step is an addition and needs no edge test. A new
//! search resets only the cells that the last one reached.

use crate::{Grid, Pos};

pub(super) const UNSEEN: u32 = u32::MAX;
const WALL: u32 = u32::MAX - 1;

/// A cell's place in one [`Queue`]. Cells order as their positions do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub(super) u32);

impl Cell {
    /// An index below [`Queue::cell_limit`], for tables that the caller keeps.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A reusable search over one map.
#[derive(Clone)]
pub struct Queue {
    pub(super) stride: u32,
    pub(super) distances: Vec<u32>,
    pub(super) reached: Vec<Cell>,
    frontier_start: usize,
    level: u32,
}

impl Queue {
    /// A search over `grid` that has not started.
    pub fn new(grid: &Grid) -> Self {
        let (rows, cols) = (grid.size().rows(), grid.size().cols());
        let mut distances = Vec::with_capacity(rows as usize * (cols as usize + 1));
        for row in 0..rows {
            for word in 0..cols.div_ceil(64) {
                let (open, count) = (grid.row_word(row, word), (cols - word * 64).min(64));
                distances.extend((0..count).map(|bit| WALL | (open >> bit & 1) as u32));
            }
            distances.push(WALL);
        }
        Self { stride: cols + 1, distances, reached: Vec::new(), frontier_start: 0, level: 0 }
    }

    /// The cell at `pos`.
    #[inline]
    pub fn cell(&self, pos: Pos) -> Cell {
        Cell(pos.row * self.stride + pos.col)
    }

    /// The position of `cell`.
    #[inline]
    pub fn pos(&self, cell: Cell) -> Pos {
        Pos::new(cell.0 / self.stride, cell.0 % self.stride)
    }

    /// One more than the largest [`Cell::index`].
    pub fn cell_limit(&self) -> usize {
        self.distances.len()
    }

    #[inline]
    pub(super) fn reset(&mut self) {
        for cell in self.reached.drain(..) {
            self.distances[cell.index()] = UNSEEN;
        }
        (self.frontier_start, self.level) = (0, 0);
    }

    /// Begins a new search, whose frontier is the open cell `source`.
    #[inline]
    pub fn start(&mut self, source: Cell) {
        self.reset();
        self.distances[source.index()] = 0;
        self.reached.push(source);
    }

    /// Moves the frontier out by one step. If there is nowhere to go, it stays and this is false.
    #[inline]
    pub fn advance(&mut self) -> bool {
        let frontier_end = self.reached.len();
        for at in self.frontier_start..frontier_end {
            for next in self.around(self.reached[at]) {
                if let Some(distance @ &mut UNSEEN) = self.distances.get_mut(next.index()) {
                    *distance = self.level + 1;
                    self.reached.push(next);
                }
            }
        }
        let moved = self.reached.len() > frontier_end;
        if moved {
            (self.frontier_start, self.level) = (frontier_end, self.level + 1);
        }
        moved
    }

    /// Up, left, right and down. A step off the top or the bottom is out of bounds.
    #[inline]
    pub(super) fn around(&self, Cell(cell): Cell) -> [Cell; 4] {
        [cell.wrapping_sub(self.stride), cell.wrapping_sub(1), cell + 1, cell + self.stride]
            .map(Cell)
    }

    /// Searches the whole island of `source`, and gives the largest distance.
    pub fn eccentricity(&mut self, source: Cell) -> u32 {
        self.start(source);
        while self.advance() {}
        self.level
    }

    /// Searches from `source` until the frontier holds a `wanted` cell, and gives the first of
    /// those in reading order.
    #[inline]
    pub fn nearest(&mut self, source: Cell, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        self.start(source);
        loop {
            let found = self.frontier().iter().copied().filter(|&cell| wanted(cell)).min();
            if found.is_some() || !self.advance() {
                return found;
            }
        }
    }

    /// The distance of the frontier.
    #[inline]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The farthest cells reached so far.
    #[inline]
    pub fn frontier(&self) -> &[Cell] {
        &self.reached[self.frontier_start..]
    }

    /// The cells reached so far, nearest first.
    #[inline]
    pub fn reached(&self) -> &[Cell] {
        &self.reached
    }

    /// The distance of `cell`, if it has been reached.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<u32> {
        self.distances.get(cell.index()).copied().filter(|&distance| distance < WALL)
    }

    /// A shortest path from the source to the reached cell `goal`, both included.
    ///
    /// It keeps its direction where it can, so that a picture of it has few corners.
    pub fn path_to(&self, goal: Cell) -> Vec<Pos> {
        let (mut cell, mut heading, mut path) = (goal, 0, vec![self.pos(goal)]);
        for distance in (0..self.distance(goal).expect("the goal was reached")).rev() {
            let around = self.around(cell);
            heading = [heading, 0, 1, 2, 3]
                .into_iter()
                .find(|&side| self.distance(around[side]) == Some(distance))
                .expect("a reached cell has a neighbour one step nearer");
            cell = around[heading];
            path.push(self.pos(cell));
        }
        path.reverse();
        path
    }
}
