//! Breadth-first search, cell by cell, that keeps its whole queue and writes no distance.
//!
//! The queue lists an island by distance, so a ball around the source is a prefix of it. An entry
//! also holds the step that reached its cell, and the lowest bit of its distance. That is the whole
//! search tree with its depths, in four bytes per cell.
//!
//! `gridbench_search::queue` is not used here because of memory. It would need 6 more bytes per
//! cell to hold the same facts, and the diameter may take only 12 in all.

use gridbench_grid::work;

use crate::{Grid, Pos};

/// A cell's index in reading order, with water after each row. A step off the top or the
/// bottom gives an index that is out of bounds.
pub(crate) type Cell = usize;

/// From the highest bit down: a cell, two bits for the step to it, and its distance modulo 2.
#[derive(Clone, Copy)]
pub(crate) struct Entry(u32);

impl Entry {
    #[inline]
    pub(crate) fn cell(self) -> Cell {
        self.0 as usize >> 3
    }

    /// How much this cell's distance differs from `distance`, given that it is by 0 or 1.
    #[inline]
    fn steps_from(self, distance: u32) -> u32 {
        (self.0 ^ distance) & 1
    }
}

/// The queue's first size, in entries. It is enough if all large islands go to floods.
const FIRST_ENTRIES: usize = 1024;

/// The cells of the last search, in the order in which it reached them.
pub(crate) struct SearchOrder {
    stride: usize,
    /// Each [`Entry`], as plain `u32`s so that the allocator can zero them. The first `len` are in
    /// use.
    entries: Vec<u32>,
    len: usize,
    /// The most entries that a search can need.
    land: usize,
    eccentricity: u32,
}

impl SearchOrder {
    /// Returns an empty order for `grid`, which has `land` open cells.
    pub(crate) fn new(grid: &Grid, land: usize) -> Self {
        // A frontier runs along diagonals. If the stride were within 1 of a large power of two, all
        // its cells would compete for a few sets of the cache. So a long stride is rounded up to an
        // odd number of cache lines, each of 16 states.
        let stride = match grid.size().cols() as usize + 1 {
            short @ ..256 => short,
            long => (long - 16).next_multiple_of(32) + 16,
        };
        Self {
            stride,
            entries: vec![0; land.clamp(1, FIRST_ENTRIES)],
            len: 0,
            land,
            eccentricity: 0,
        }
    }

    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn cell(&self, pos: Pos) -> Cell {
        pos.row as usize * self.stride + pos.col as usize
    }

    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        Pos::new(cell as u32 / self.stride as u32, cell as u32 % self.stride as u32)
    }

    #[inline]
    fn steps(&self) -> [usize; 4] {
        [self.stride.wrapping_neg(), usize::MAX, 1, self.stride]
    }

    /// Searches from `source`. `claim` says whether a cell is unseen land, and marks it as seen.
    ///
    /// Before each level it calls `gives_up` with the frontier's distance, the number of cells seen
    /// and the number in the frontier. The result is true if the search reached the whole island.
    #[inline]
    pub(crate) fn search(
        &mut self,
        source: Cell,
        mut claim: impl FnMut(Cell) -> bool,
        gives_up: impl Fn(u32, usize, usize) -> bool,
    ) -> bool {
        let steps = self.steps();
        claim(source);
        self.entries[0] = (source as u32) << 3;
        let (mut start, mut end, mut distance) = (0, 1, 0);
        let mut entries = &mut self.entries[..];
        while start < end && !gives_up(distance, end, end - start) {
            if entries.len() < self.land.min(end + 4 * (end - start)) {
                entries = grow(&mut self.entries, self.land);
            }
            distance += 1;
            let frontier = start..end;
            start = end;
            for at in frontier {
                let cell = Entry(entries[at]).cell();
                for (side, step) in (0..).zip(steps) {
                    let next = cell.wrapping_add(step);
                    if claim(next) {
                        entries[end] = (next as u32) << 3 | side << 1 | distance & 1;
                        end += 1;
                    }
                }
            }
        }
        (self.len, self.eccentricity) = (end, distance - u32::from(start == end));
        work::report_cells(|| self.cells().map(|cell| self.pos(cell)));
        start == end
    }

    pub(crate) fn source(&self) -> Cell {
        Entry(self.entries[0]).cell()
    }

    /// Returns the number of cells reached.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn entries(&self) -> impl DoubleEndedIterator<Item = Entry> {
        self.entries[..self.len].iter().map(|&entry| Entry(entry))
    }

    pub(crate) fn eccentricity(&self) -> u32 {
        self.eccentricity
    }

    /// Returns the cells reached, nearest first.
    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.entries().map(Entry::cell)
    }

    /// Returns the cells and their distances, nearest first.
    #[inline]
    pub(crate) fn outwards(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.entries().scan(0, |distance, entry| {
            *distance += entry.steps_from(*distance);
            Some((entry.cell(), *distance))
        })
    }

    /// Returns the entries and their distances, farthest first.
    #[inline]
    pub(crate) fn inwards(&self) -> impl Iterator<Item = (Entry, u32)> {
        self.entries().rev().scan(self.eccentricity, |distance, entry| {
            *distance -= entry.steps_from(*distance);
            Some((entry, *distance))
        })
    }

    /// Returns the cell from which the search reached `entry`, which is not the source.
    #[inline]
    pub(crate) fn parent(&self, entry: Entry) -> Cell {
        entry.cell().wrapping_sub(self.steps()[entry.0 as usize >> 1 & 3])
    }
}

/// Grows to the full size at once. Doubling would hold 1.5 times that size during its last copy.
#[cold]
fn grow(entries: &mut Vec<u32>, land: usize) -> &mut [u32] {
    let first = std::mem::replace(entries, vec![0; land]);
    entries[..first.len()].copy_from_slice(&first);
    entries
}
