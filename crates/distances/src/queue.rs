//! Breadth-first search a cell at a time, for where a flood would gain too few cells at a visit.
//!
//! A cell is one byte, and walls surround the map. Whether a neighbour is new is too random to branch
//! on, so each is written to the queue, and counted only if it is.

use gridbench_grid::{Grid, Pos};

/// The bit of a cell that is open, and that the search has not reached.
const UNSEEN: u8 = 1;
/// The bit of a cell that is looked for.
const TARGET: u8 = 2;

/// A reusable search over one map.
pub(crate) struct ByteQueue {
    cols: usize,
    cells: Vec<u8>,
    /// The cells reached, nearest first. It is longer than `reached`, so that a push needs no branch.
    queue: Vec<u32>,
    reached: usize,
    /// A fill leaves its cells seen, because it keeps no list of them.
    has_filled: bool,
}

impl ByteQueue {
    pub(crate) fn new(grid: &Grid) -> Self {
        let mut queue = Self {
            cols: grid.size().cols() as usize,
            cells: Vec::new(),
            queue: Vec::new(),
            reached: 0,
            has_filled: false,
        };
        queue.cells = vec![0; (grid.size().rows() as usize + 2) * queue.stride() + 64];
        queue.open(grid);
        queue
    }

    /// Marks every open cell as unseen, and none as a target.
    fn open(&mut self, grid: &Grid) {
        /// The bytes of each set of eight cells.
        const SPREAD: [[u8; 8]; 256] = {
            let (mut bytes, mut at) = ([[0; 8]; 256], 0);
            while at < 256 * 8 {
                bytes[at / 8][at % 8] = ((at / 8) >> (at % 8)) as u8 & UNSEEN;
                at += 1;
            }
            bytes
        };
        for row in 0..grid.size().rows() {
            for word in 0..grid.size().cols().div_ceil(64) {
                let first = self.cell(Pos::new(row, 64 * word));
                let bytes =
                    grid.row_word(row, word).to_le_bytes().map(|it| SPREAD[usize::from(it)]);
                self.cells[first..first + 64].copy_from_slice(bytes.as_flattened());
            }
        }
    }

    fn stride(&self) -> usize {
        self.cols + 1
    }

    fn cell(&self, pos: Pos) -> usize {
        (pos.row as usize + 1) * self.stride() + pos.col as usize
    }

    fn pos(&self, cell: u32) -> Pos {
        Pos::new(cell / self.stride() as u32 - 1, cell % self.stride() as u32)
    }

    /// Makes `pos` a target if it is none, and else no longer one.
    pub(crate) fn toggle(&mut self, pos: Pos) {
        let cell = self.cell(pos);
        self.cells[cell] ^= TARGET;
    }

    /// The cells that the last search reached.
    pub(crate) fn reached(&self) -> usize {
        self.reached
    }

    /// Searches level by level. After each, it asks `go_on` with the level, the targets on it in
    /// reading order, and the cells reached. False if it ran out of cells first.
    #[inline(always)]
    pub(crate) fn search(
        &mut self,
        from: Pos,
        mut go_on: impl FnMut(u32, &mut dyn Iterator<Item = Pos>, usize) -> bool,
    ) -> bool {
        let (stride, source) = (self.stride(), self.cell(from));
        self.make_room(1);
        (self.queue[0], self.reached) = (source as u32, 1);
        self.cells[source] &= !UNSEEN;
        let (mut start, mut seen) = (0, self.cells[source]);
        let mut level = 0;
        let has_stopped = loop {
            let end = self.reached;
            if seen & TARGET != 0 {
                self.queue[start..end].sort_unstable();
            }
            let frontier = self.queue[start..if seen & TARGET != 0 { end } else { start }].iter();
            let mut targets = frontier
                .filter(|&&cell| self.cells[cell as usize] & TARGET != 0)
                .map(|&cell| self.pos(cell));
            if start == end || !go_on(level, &mut targets, end) {
                break start < end;
            }
            self.make_room(end + 4 * (end - start));
            let (cells, queue, mut reached) = (&mut self.cells[..], &mut self.queue[..], end);
            seen = 0;
            for at in start..end {
                let cell = queue[at] as usize;
                for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    let state = cells[next];
                    (cells[next], queue[reached]) = (state & !UNSEEN, next as u32);
                    reached += usize::from(state & UNSEEN);
                    seen |= state;
                }
            }
            (start, self.reached, level) = (end, reached, level + 1);
        };
        self.queue[..self.reached].iter().for_each(|&cell| self.cells[cell as usize] |= UNSEEN);
        has_stopped
    }

    fn make_room(&mut self, entries: usize) {
        if self.queue.len() <= entries {
            self.queue.resize(2 * entries + 64, 0);
        }
    }

    /// Writes to `field` the distance of each cell that `sources` reach. There must be no targets.
    pub(crate) fn fill(&mut self, grid: &Grid, sources: &[Pos], field: &mut [u32]) {
        if std::mem::replace(&mut self.has_filled, true) {
            self.open(grid);
        }
        // Entries hold their distance, so no level has to end, and their place in the field.
        let mut ring = vec![[0u32; 3]; (2 * sources.len() + 256).next_power_of_two()];
        let (stride, cols, mut head, mut tail) = (self.stride() as u32, self.cols as u32, 0, 0);
        for &source in sources {
            let cell = self.cell(source);
            ring[tail] = [cell as u32, grid.size().index(source) as u32, 0];
            tail += usize::from(std::mem::take(&mut self.cells[cell]));
        }
        let (cells, back) = (&mut self.cells[..], u32::wrapping_neg);
        while head < tail {
            if tail + 4 > ring.len() {
                ring.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                ring.resize(ring.len().max(4 * tail), [0; 3]);
            }
            let [cell, place, distance] = ring[head];
            head += 1;
            field[place as usize] = distance;
            let (slots, mut added) = (&mut ring[tail..tail + 4], 0);
            for (step, in_field) in
                [(back(stride), back(cols)), (back(1), back(1)), (1, 1), (stride, cols)]
            {
                let next = cell.wrapping_add(step);
                slots[added % 4] = [next, place.wrapping_add(in_field), distance + 1];
                added += usize::from(std::mem::take(&mut cells[next as usize]));
            }
            tail += added;
        }
    }
}
