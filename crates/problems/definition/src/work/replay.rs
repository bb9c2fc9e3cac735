//! Works out the cells of a search that was reported only as a ball.

use gridbench_core::work::WHOLE_ISLAND;
use gridbench_core::{Grid, Pos};

/// A plain breadth-first search. It shares no code with the kernels whose work it counts.
#[derive(Default)]
pub(super) struct Replay {
    /// For each cell, the number of the last search that reached it.
    last_search: Vec<u32>,
    searches: u32,
    queue: Vec<Pos>,
    /// For each cell, the size of its island if a search has covered that, and else 0.
    island_sizes: Vec<u32>,
    /// The cells of all its searches so far.
    pub(super) cells: u64,
}

impl Replay {
    /// Returns the cells within `radius` steps of `source`, nearest first.
    pub(super) fn ball(&mut self, grid: &Grid, source: Pos, radius: u32) -> &[Pos] {
        let Self { last_search, searches, queue, .. } = self;
        let size = grid.size();
        last_search.resize(size.cells(), 0);
        *searches += 1;
        last_search[size.index(source)] = *searches;
        queue.clear();
        queue.push(source);
        let (mut frontier, mut level) = (0..1, 0);
        while level < radius && !frontier.is_empty() {
            for at in frontier.clone() {
                for next in grid.open_neighbours(queue[at]) {
                    if std::mem::replace(&mut last_search[size.index(next)], *searches) != *searches
                    {
                        queue.push(next);
                    }
                }
            }
            (frontier, level) = (frontier.end..queue.len(), level + 1);
        }
        self.cells += self.queue.len() as u64;
        &self.queue
    }

    /// Returns the number of those cells. Each island is searched whole only once.
    pub(super) fn count(&mut self, grid: &Grid, source: Pos, radius: u32) -> u64 {
        if radius != WHOLE_ISLAND {
            return self.ball(grid, source, radius).len() as u64;
        }
        let size = grid.size();
        self.island_sizes.resize(size.cells(), 0);
        if self.island_sizes[size.index(source)] == 0 {
            let cells = self.ball(grid, source, radius).len() as u32;
            self.queue.iter().for_each(|&pos| self.island_sizes[size.index(pos)] = cells);
        }
        self.island_sizes[size.index(source)].into()
    }
}
