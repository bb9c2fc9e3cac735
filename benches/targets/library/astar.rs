//! The baseline of a game's frames: A* on a binary heap, with buffers that are kept between searches.
//! It shares no code with the library, and finds only the length of a path.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbench_problems::{Grid, Pos};

/// The length of a straight step. Lengths are integers, so that equal paths compare as equal.
const STRAIGHT: u64 = 1 << 32;
const DIAGONAL: u64 = (STRAIGHT as f64 * std::f64::consts::SQRT_2) as u64;
const HEADINGS: [(i32, i32); 8] =
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Returns the length of a shortest path between two cells of a map without walls.
pub fn length(from: Pos, to: Pos, has_diagonals: bool) -> u64 {
    let (rows, cols) = (u64::from(from.row.abs_diff(to.row)), u64::from(from.col.abs_diff(to.col)));
    let diagonals = if has_diagonals { rows.min(cols) } else { 0 };
    diagonals * DIAGONAL + (rows + cols - 2 * diagonals) * STRAIGHT
}

pub struct AStar {
    grid: Grid,
    has_diagonals: bool,
    /// For each cell, the last search that reached it and the shortest way that it found.
    reached: Vec<(u32, u64)>,
    searches: u32,
    /// The estimated total and the estimated rest. Among equal totals, the cell nearest the goal is first.
    heap: BinaryHeap<Reverse<(u64, u64, Pos)>>,
}

impl AStar {
    pub fn new(grid: Grid, has_diagonals: bool) -> Self {
        let reached = vec![(0, 0); grid.size().cells()];
        Self { grid, has_diagonals, reached, searches: 0, heap: BinaryHeap::new() }
    }

    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.grid.set_open(pos, is_open);
    }

    /// Returns the length of a shortest path, in the unit of [`length`], or `None` if there is no way.
    pub fn length(&mut self, from: Pos, to: Pos) -> Option<u64> {
        let (size, headings) = (self.grid.size(), if self.has_diagonals { 8 } else { 4 });
        self.searches += 1;
        self.heap.clear();
        self.reach(from, 0, to);
        while let Some(Reverse((total, rest, pos))) = self.heap.pop() {
            let so_far = total - rest;
            if pos == to {
                return Some(so_far);
            } else if so_far > self.reached[size.index(pos)].1 {
                continue;
            }
            for &(down, right) in &HEADINGS[..headings] {
                let is_open = |heading| self.grid.is_open(pos.ahead(heading, 1));
                let is_straight = down == 0 || right == 0;
                if is_open((down, right))
                    && (is_straight || is_open((down, 0)) && is_open((0, right)))
                {
                    let step = if is_straight { STRAIGHT } else { DIAGONAL };
                    self.reach(pos.ahead((down, right), 1), so_far + step, to);
                }
            }
        }
        None
    }

    #[inline]
    fn reach(&mut self, pos: Pos, so_far: u64, goal: Pos) {
        let known = &mut self.reached[self.grid.size().index(pos)];
        if known.0 != self.searches || so_far < known.1 {
            *known = (self.searches, so_far);
            let rest = length(pos, goal, self.has_diagonals);
            self.heap.push(Reverse((so_far + rest, rest, pos)));
        }
    }
}
