//! The best plain breadth-first search: one queue, with no edge test and no branch per cell.
//!
//! Walls surround the map, so a step is an addition. Whether a neighbour is new is too random to
//! predict, so each one is written to the end of the queue, and the end moves on only if it is new.
//! No distance is stored: the queue is taken a level at a time.

use gridbench_grid::{Grid, Pos, work};

use crate::padded::{self, Padded};

/// A reusable search over one map.
#[derive(Clone)]
pub struct Queue {
    /// The open cells that the search has not reached.
    unseen: Padded,
    /// The cells reached, nearest first, and room for the writes that are not kept.
    queue: Vec<u32>,
    frontier_start: usize,
    reached: usize,
    level: u32,
    /// Where the map lies in a larger one, for [`report`](Self::report).
    origin: Pos,
}

impl Queue {
    /// Returns a search over `grid` that has not started.
    pub fn new(grid: &Grid) -> Self {
        let (unseen, queue) = (Padded::new(grid), vec![0; grid.open_count() + 1]);
        Self { unseen, queue, frontier_start: 0, reached: 0, level: 0, origin: Pos::new(0, 0) }
    }

    /// Says that the map was cut out of a larger one at `origin`, so that its work is drawn there.
    pub fn with_origin(self, origin: Pos) -> Self {
        Self { origin, ..self }
    }

    /// Returns the number of the cell at `pos`. Cells order as their positions do.
    #[inline]
    pub fn cell(&self, pos: Pos) -> u32 {
        self.unseen.cell(pos)
    }

    /// One more than the largest number of a cell.
    pub fn cell_limit(&self) -> usize {
        self.unseen.bytes.len()
    }

    /// Returns the position of `cell`.
    #[inline]
    pub fn pos(&self, cell: u32) -> Pos {
        self.unseen.pos(cell)
    }

    /// Changes the cell at `pos`, which must have been in the opposite state, and ends the last
    /// search.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.undo_search();
        (self.frontier_start, self.reached) = (0, 0);
        let cell = self.cell(pos) as usize;
        self.unseen.bytes[cell] = is_open.into();
        // The queue has a place for each open cell.
        self.queue.resize(if is_open { self.queue.len() + 1 } else { self.queue.len() - 1 }, 0);
    }

    /// Returns the memory that the search holds.
    pub fn bytes(&self) -> usize {
        self.unseen.bytes.len() + self.queue.capacity() * size_of::<u32>()
    }

    #[inline]
    fn undo_search(&mut self) {
        self.queue[..self.reached].iter().for_each(|&cell| self.unseen.bytes[cell as usize] = 1);
    }

    /// Begins a new search, whose frontier is the open cell `source`.
    #[inline]
    pub fn start(&mut self, source: Pos) {
        self.undo_search();
        self.queue[0] = self.cell(source);
        self.unseen.bytes[self.queue[0] as usize] = 0;
        (self.frontier_start, self.reached, self.level) = (0, 1, 0);
    }

    /// Begins a new search from all the `sources`. It resets by copying `open`, which is quicker
    /// than undoing a search that covered the whole map.
    pub fn start_from_all(&mut self, open: &Padded, sources: &[Pos]) {
        self.unseen.bytes.copy_from_slice(&open.bytes);
        (self.frontier_start, self.reached, self.level) = (0, 0, 0);
        for cell in sources.iter().map(|&source| open.cell(source)) {
            self.queue[self.reached] = cell;
            self.reached += usize::from(std::mem::take(&mut self.unseen.bytes[cell as usize]));
        }
    }

    /// Returns the cells at the distance [`level`](Self::level), in no order.
    #[inline]
    pub fn frontier(&self) -> &[u32] {
        &self.queue[self.frontier_start..self.reached]
    }

    /// Returns the distance of the frontier.
    #[inline]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// Returns the cells reached so far, nearest first.
    #[inline]
    pub fn reached(&self) -> &[u32] {
        &self.queue[..self.reached]
    }

    /// Returns whether the search has reached the open `cell`.
    #[inline]
    pub fn has_reached(&self, cell: u32) -> bool {
        self.unseen.bytes[cell as usize] == 0
    }

    /// Moves the frontier out by one step. Returns false if there was nowhere to go.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        self.advance_with(|_| {})
    }

    /// The same, and calls `see` with each cell of the frontier that it leaves.
    #[inline(always)]
    pub fn advance_with(&mut self, mut see: impl FnMut(usize)) -> bool {
        let (unseen, queue) = (&mut self.unseen.bytes[..], &mut self.queue[..]);
        let stride = self.unseen.stride as usize;
        let (frontier_end, mut reached) = (self.reached, self.reached);
        for at in self.frontier_start..frontier_end {
            let cell = queue[at] as usize;
            see(cell);
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                queue[reached] = next as u32;
                reached += usize::from(std::mem::take(&mut unseen[next]));
            }
        }
        (self.frontier_start, self.reached) = (frontier_end, reached);
        self.level += u32::from(reached > frontier_end);
        reached > frontier_end
    }

    /// Reports the search so far as finished [work]. A caller that advances it by itself must call this.
    #[inline]
    pub fn report(&self) {
        if work::is_recording() {
            report(self.reached(), self.unseen.stride, self.origin);
        }
    }

    /// Returns the largest distance from `source` on its island.
    pub fn eccentricity(&mut self, source: Pos) -> u32 {
        self.start(source);
        while self.advance() {}
        self.report();
        self.level
    }

    /// The same, and writes the distance of each cell that it reaches at that cell's number.
    pub fn write_distances(&mut self, source: Pos, distances: &mut [u32]) -> u32 {
        self.start(source);
        while let level = self.level
            && self.advance_with(|cell| distances[cell] = level)
        {}
        self.report();
        self.level
    }

    /// Returns the steps between two open cells, if there is a way.
    #[inline]
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let steps = self.search_between(from, to);
        self.report();
        steps
    }

    /// The search loop of [`distance`](Self::distance). It is never inlined, because the loop compiles
    /// to more instructions when it shares a function with the code that reports work.
    #[inline(never)]
    fn search_between(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let goal = self.cell(to) as usize;
        self.start(from);
        while self.unseen.bytes[goal] == 1 {
            self.advance().then_some(())?;
        }
        Some(self.level)
    }

    /// Returns the nearest `wanted` cell and its distance. Ties go to the first in reading order.
    #[inline]
    pub fn nearest(&mut self, from: Pos, wanted: impl Fn(u32) -> bool) -> Option<(u32, u32)> {
        let found = self.search_for(from, wanted);
        self.report();
        found
    }

    /// The search loop of [`nearest`](Self::nearest). It is never inlined, for the same reason as
    /// [`search_between`](Self::search_between).
    #[inline(never)]
    fn search_for(&mut self, from: Pos, wanted: impl Fn(u32) -> bool) -> Option<(u32, u32)> {
        self.start(from);
        loop {
            if let Some(cell) = self.frontier().iter().copied().filter(|&cell| wanted(cell)).min() {
                break Some((cell, self.level));
            } else if !self.advance() {
                break None;
            }
        }
    }
}

/// Takes values and not the queue, so that a search can keep the queue's fields in registers.
#[cold]
fn report(cells: &[u32], stride: u32, origin: Pos) {
    let cells = cells.iter().map(|&cell| padded::pos(cell, stride));
    work::report_cells(|| cells.map(|pos| Pos::new(origin.row + pos.row, origin.col + pos.col)));
}
