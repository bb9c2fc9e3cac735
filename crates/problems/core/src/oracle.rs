//! The textbook breadth-first search of the `naive` variants.
//!
//! No other variant calls it, so a fault in a kernel cannot hide in the oracle too.

use crate::{Grid, Pos, work};

const UNSEEN: u32 = u32::MAX;

/// A search over one map, which resets every cell each time.
pub struct Bfs {
    rows: u32,
    cols: u32,
    open: Vec<bool>,
    distances: Vec<u32>,
    queue: Vec<Pos>,
}

impl Bfs {
    /// A search over `grid`.
    pub fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let mut open = vec![false; size.cells()];
        grid.bits().ones().for_each(|index| open[index] = true);
        Self {
            rows: size.rows(),
            cols: size.cols(),
            open,
            distances: vec![UNSEEN; size.cells()],
            queue: vec![Pos::new(0, 0); grid.open_count()],
        }
    }

    /// Calls `stop` with each cell and its distance, nearest first, until it returns true.
    /// Returns the distance at which it did.
    #[inline]
    pub fn search(&mut self, source: Pos, stop: impl FnMut(Pos, u32) -> bool) -> Option<u32> {
        let distance = self.spread(source, stop);
        work::report_cells(|| {
            let reached = self.distances.iter().filter(|&&distance| distance != UNSEEN).count();
            self.queue[..reached].iter().copied()
        });
        distance
    }

    // Inlined into the taxi's loop, it runs out of registers and takes 9% more instructions.
    #[inline(never)]
    fn spread(&mut self, source: Pos, mut stop: impl FnMut(Pos, u32) -> bool) -> Option<u32> {
        let (rows, cols) = (self.rows, self.cols);
        let (open, queue) = (&self.open[..], &mut self.queue[..]);
        let distances = &mut self.distances[..open.len()];
        let index = |pos: Pos| (pos.row * cols + pos.col) as usize;
        distances.fill(UNSEEN);
        distances[index(source)] = 0;
        queue[0] = source;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let pos = queue[head];
            head += 1;
            let distance = distances[index(pos)];
            if stop(pos, distance) {
                return Some(distance);
            }
            let mut visit = |next: Pos| {
                if open[index(next)] && distances[index(next)] == UNSEEN {
                    distances[index(next)] = distance + 1;
                    queue[tail] = next;
                    tail += 1;
                }
            };
            let Pos { row, col } = pos;
            if row > 0 {
                visit(Pos::new(row - 1, col));
            }
            if col > 0 {
                visit(Pos::new(row, col - 1));
            }
            if col + 1 < cols {
                visit(Pos::new(row, col + 1));
            }
            if row + 1 < rows {
                visit(Pos::new(row + 1, col));
            }
        }
        None
    }
}
