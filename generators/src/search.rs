//! The search that generators use. No variant shares it, so a fault in one cannot hide the inputs
//! that would show it.

use std::collections::VecDeque;

use gridbench_grid::{Grid, Pos};

/// Internal: a breadth-first search, a level at a time.
pub struct Levels<'a> {
    grid: &'a Grid,
    unseen: Grid,
    reached: Vec<Pos>,
    frontier_start: usize,
    level: u32,
}

impl<'a> Levels<'a> {
    /// A search over `grid` that has not started.
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, unseen: grid.clone(), reached: Vec::new(), frontier_start: 0, level: 0 }
    }

    /// Begins a new search from the open cell `source`.
    pub fn start(&mut self, source: Pos) {
        self.reached.drain(..).for_each(|pos| self.unseen.set_open(pos, true));
        self.go_on_from(source);
    }

    /// As [`start`](Self::start), but what was reached before stays seen.
    fn go_on_from(&mut self, source: Pos) {
        self.reached.clear();
        self.unseen.set_open(source, false);
        self.reached.push(source);
        (self.frontier_start, self.level) = (0, 0);
    }

    /// Moves the frontier out by one step. If there is nowhere to go, it stays and this is false.
    pub fn advance(&mut self) -> bool {
        let frontier_end = self.reached.len();
        for at in self.frontier_start..frontier_end {
            for next in self.grid.size().neighbours(self.reached[at]) {
                if self.unseen.is_open(next) {
                    self.unseen.set_open(next, false);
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

    /// The farthest cells reached so far.
    pub fn frontier(&self) -> &[Pos] {
        &self.reached[self.frontier_start..]
    }

    /// The nearest `wanted` cell and its distance. Of equals, the first in reading order.
    pub fn nearest(&mut self, source: Pos, wanted: impl Fn(Pos) -> bool) -> Option<(Pos, u32)> {
        self.start(source);
        loop {
            if let Some(found) = self.frontier().iter().copied().filter(|&it| wanted(it)).min() {
                return Some((found, self.level));
            }
            self.advance().then_some(())?;
        }
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        self.start(from);
        while self.unseen.is_open(to) {
            self.advance().then_some(())?;
        }
        Some(self.level)
    }
}

/// Internal: the cells of the largest island in reading order. Of equals, the one that starts
/// first.
pub fn largest_island(grid: &Grid) -> Vec<Pos> {
    let (mut search, mut largest) = (Levels::new(grid), Vec::new());
    for pos in grid.open_cells() {
        if search.unseen.is_open(pos) {
            search.go_on_from(pos);
            while search.advance() {}
            if search.reached.len() > largest.len() {
                std::mem::swap(&mut search.reached, &mut largest);
            }
        }
    }
    // Sorting through the map takes linear time.
    largest.drain(..).for_each(|pos| search.unseen.set_open(pos, true));
    largest.extend(search.unseen.open_cells());
    largest
}

/// Opens `cells`, and for each a way to the first that goes through the fewest walls.
pub(crate) fn join(grid: &mut Grid, cells: &[Pos]) {
    const NONE: u32 = u32::MAX;
    let (size, Some(&first)) = (grid.size(), cells.first()) else { return };
    cells.iter().for_each(|&pos| grid.set_open(pos, true));
    // A step costs what its cell does, so the first way to a cell is its cheapest.
    let (mut came_from, mut queue) = (vec![NONE; size.cells()], VecDeque::from([first]));
    came_from[size.index(first)] = size.index(first) as u32;
    while let Some(pos) = queue.pop_front() {
        for next in size.neighbours(pos) {
            if came_from[size.index(next)] == NONE {
                came_from[size.index(next)] = size.index(pos) as u32;
                if grid.is_open(next) { queue.push_front(next) } else { queue.push_back(next) }
            }
        }
    }
    for mut at in cells.iter().map(|&pos| size.index(pos)) {
        while came_from[at] != NONE {
            grid.set_open(size.pos(at), true);
            at = std::mem::replace(&mut came_from[at], NONE) as usize;
        }
    }
}
