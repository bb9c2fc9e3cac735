//! A table of the distances to one goal, filled only as far as it is asked.

use std::hint::select_unpredictable;

use gridbench_grid::{Grid, Pos};

use crate::padded::Padded;

const WALL: u16 = 0;
const UNSEEN: u16 = u16::MAX;
/// Entries have only 16 bits, so an entry that is neither `WALL` nor `UNSEEN` holds
/// `1 + distance % LAP`. The quotient `distance / LAP` is kept apart, in `Table::laps`.
const LAP: u32 = u16::MAX as u32 - 1;

/// A breadth-first search that stops at each answer, and goes on from there for the next.
#[derive(Clone)]
pub struct Table {
    /// Adding this to a cell gives the cell below it. The layout is that of [`Padded`].
    stride: usize,
    entries: Vec<u16>,
    /// For each cell, its distance divided by [`LAP`]. This stays empty until some cell is that far
    /// away.
    laps: Vec<u16>,
    frontier: Vec<u32>,
    next: Vec<u32>,
    level: u32,
}

impl Table {
    /// Returns a table for the open cell `goal`, with no other filled in.
    pub fn new(grid: &Grid, goal: Pos) -> Self {
        let open = Padded::new(grid);
        let mut entries: Vec<_> =
            open.bytes.iter().map(|&open| u16::from(open) * UNSEEN + WALL).collect();
        entries[open.cell(goal) as usize] = 1;
        let (stride, frontier) = (open.stride as usize, vec![open.cell(goal)]);
        Self { stride, entries, laps: Vec::new(), frontier, next: Vec::new(), level: 0 }
    }

    /// Returns the steps to the goal from the open cell at `pos`, if there is a way.
    #[inline]
    pub fn distance(&mut self, pos: Pos) -> Option<u32> {
        let cell = (pos.row as usize + 1) * self.stride + pos.col as usize;
        if self.entries[cell] == UNSEEN {
            self.fill(cell)?;
        }
        let laps = self.laps.get(cell).map_or(0, |&laps| laps.into());
        Some(u32::from(self.entries[cell]) - 1 + laps * LAP)
    }

    /// Fills level after level, until `wanted` has its distance or the island ends.
    fn fill(&mut self, wanted: usize) -> Option<()> {
        let (entries, stride) = (&mut self.entries[..], self.stride);
        while entries[wanted] == UNSEEN {
            if self.frontier.is_empty() {
                return None;
            }
            self.level += 1;
            self.next.resize(4 * self.frontier.len(), 0);
            let (next, entry, mut count) = (&mut self.next[..], (self.level % LAP + 1) as u16, 0);
            // As in `queue`, each neighbour is written down, and counted only if it is new.
            for cell in self.frontier.iter().map(|&cell| cell as usize) {
                for beside in [cell - stride, cell - 1, cell + 1, cell + stride] {
                    let is_new = entries[beside] == UNSEEN;
                    entries[beside] = select_unpredictable(is_new, entry, entries[beside]);
                    next[count] = beside as u32;
                    count += usize::from(is_new);
                }
            }
            self.next.truncate(count);
            std::mem::swap(&mut self.frontier, &mut self.next);
            if self.level >= LAP {
                self.laps.resize(entries.len(), 0);
                self.frontier
                    .iter()
                    .for_each(|&cell| self.laps[cell as usize] = (self.level / LAP) as u16);
            }
        }
        Some(())
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        2 * (self.entries.capacity() + self.laps.capacity())
            + 4 * (self.frontier.capacity() + self.next.capacity())
    }
}
