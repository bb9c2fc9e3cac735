//! The best plain breadth-first search: one queue, with no edge test and no branch for a cell.
//!
//! Walls surround the map, so a step is an addition. Whether a neighbour is new is too random to
//! predict, so each one is written to the end of the queue, and the end moves on only if it is new.
//! No distance is stored: the queue is taken a level at a time.

use crate::{Grid, Pos};

/// A reusable search over one map.
pub struct PaddedQueue {
    stride: usize,
    /// 1 for an open cell that the search has not reached, and else 0.
    unseen: Vec<u8>,
    /// The cells reached, nearest first, and room for the writes that are not kept.
    queue: Vec<u32>,
    frontier_start: usize,
    reached: usize,
    level: u32,
}

impl PaddedQueue {
    /// A search over `grid` that has not started.
    pub fn new(grid: &Grid) -> Self {
        let (stride, unseen) = (grid.size().cols() as usize + 1, padded_cells(grid));
        let queue = vec![0; grid.open_count() + 1];
        Self { stride, unseen, queue, frontier_start: 0, reached: 0, level: 0 }
    }

    /// The number of the cell at `pos`. Cells order as their positions do.
    #[inline]
    pub fn cell(&self, pos: Pos) -> u32 {
        (pos.row + 1) * self.stride as u32 + pos.col
    }

    /// One more than the largest number of a cell.
    pub fn cell_limit(&self) -> usize {
        self.unseen.len()
    }

    /// The position of `cell`.
    #[inline]
    pub fn pos(&self, cell: u32) -> Pos {
        Pos::new(cell / self.stride as u32 - 1, cell % self.stride as u32)
    }

    /// Begins a new search, whose frontier is the open cell `source`.
    #[inline]
    pub fn start(&mut self, source: Pos) {
        self.queue[..self.reached].iter().for_each(|&cell| self.unseen[cell as usize] = 1);
        self.queue[0] = self.cell(source);
        self.unseen[self.queue[0] as usize] = 0;
        (self.frontier_start, self.reached, self.level) = (0, 1, 0);
    }

    /// The cells at the distance [`level`](Self::level), in no order.
    #[inline]
    pub fn frontier(&self) -> &[u32] {
        &self.queue[self.frontier_start..self.reached]
    }

    /// The distance of the frontier.
    #[inline]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The cells reached so far, nearest first.
    #[inline]
    pub fn reached(&self) -> &[u32] {
        &self.queue[..self.reached]
    }

    /// Whether the search has reached the open `cell`.
    #[inline]
    pub fn has_reached(&self, cell: u32) -> bool {
        self.unseen[cell as usize] == 0
    }

    /// Moves the frontier out by one step; false if there was nowhere to go.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        let (unseen, queue, stride) = (&mut self.unseen[..], &mut self.queue[..], self.stride);
        let (frontier_end, mut reached) = (self.reached, self.reached);
        for at in self.frontier_start..frontier_end {
            let cell = queue[at] as usize;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                queue[reached] = next as u32;
                reached += usize::from(std::mem::take(&mut unseen[next]));
            }
        }
        (self.frontier_start, self.reached) = (frontier_end, reached);
        self.level += u32::from(reached > frontier_end);
        reached > frontier_end
    }

    /// The largest distance from `source` on its island.
    pub fn eccentricity(&mut self, source: Pos) -> u32 {
        self.start(source);
        while self.advance() {}
        self.level
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, to: Pos) -> Option<u32> {
        let goal = self.cell(to) as usize;
        self.start(from);
        while self.unseen[goal] == 1 {
            self.advance().then_some(())?;
        }
        Some(self.level)
    }

    /// The nearest `wanted` cell and its distance. Of equals, the first in reading order.
    #[inline]
    pub fn nearest(&mut self, from: Pos, wanted: impl Fn(u32) -> bool) -> Option<(u32, u32)> {
        self.start(from);
        loop {
            if let Some(cell) = self.frontier().iter().copied().filter(|&cell| wanted(cell)).min() {
                return Some((cell, self.level));
            }
            self.advance().then_some(())?;
        }
    }
}

/// A byte for each cell, 1 if it is open, with a wall after each row and a row of them at either end.
pub fn padded_cells(grid: &Grid) -> Vec<u8> {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let stride = cols as usize + 1;
    let mut cells = vec![0; (rows as usize + 2) * stride + 8];
    // Eight cells a write. The last of a row runs over, with walls that the next row replaces.
    for row in 0..rows {
        let mut first = (row as usize + 1) * stride;
        for word in 0..cols.div_ceil(64) {
            let (open, bytes) = (grid.row_word(row, word), (cols - 64 * word).div_ceil(8));
            for eight in open.to_le_bytes().into_iter().take(bytes as usize) {
                cells[first..first + 8].copy_from_slice(&bits_as_bytes(eight));
                first += 8;
            }
        }
    }
    cells
}

/// Byte `i` is bit `i` of `bits`.
#[inline]
fn bits_as_bytes(bits: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    ((((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7F * ONES) >> 7 & ONES).to_le_bytes()
}
