//! Hadlock's search, a row of cells at a time.
//!
//! A path's length is the Manhattan distance plus twice its detours, so the search floods
//! everything that needs no further detour before it takes one. Along a row that flood is one
//! addition, whose carry runs from each seed to the end of its stretch of open cells:
//!
//! ```text
//! open     . x x x x . x x        (lowest bit on the left)
//! seeds    . . x . . . . .
//! sum      . x . . . x x x
//! flooded  . . x x x . . .        (sum ^ open | seeds) & open
//! ```
//!
//! The flooded cells seed the next row towards the goal, and so on down: a *dive*. The map is
//! stored in strips 64 cells wide, so a dive reads memory in order.

use std::cmp::Ordering;

use crate::bits::low_bits;
use crate::{Grid, Pos};

/// A map in strips of 64 columns, a word a row, with a closed row above and below each.
#[derive(Clone)]
pub struct Strips {
    height: usize,
    words: Vec<u64>,
}

impl Strips {
    /// The open cells of `grid`.
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        let (size, bits) = (grid.size(), grid.bits());
        let (cols, height) = (size.cols() as usize, size.rows() as usize + 2);
        let mut words = Vec::with_capacity(height * cols.div_ceil(64));
        for left in (0..cols).step_by(64) {
            let on_map = low_bits((cols - left) as u32);
            words.push(0);
            words.extend((0..height - 2).map(|row| bits.window(row * cols + left) & on_map));
            words.push(0);
        }
        Self { height, words }
    }
}

/// Cells of one word that a path can step onto.
#[derive(Clone, Copy, Default)]
struct Seed {
    strip: u32,
    row: u32,
    cells: u64,
}

/// A list whose storage is longer than it is, so that a push can be undone without a branch.
#[derive(Clone, Default)]
struct Seeds {
    slots: Vec<Seed>,
    len: usize,
}

impl Seeds {
    /// Keeps the seed only if it has cells.
    #[inline(always)]
    fn push(&mut self, strip: usize, row: usize, cells: u64) {
        if self.len >= self.slots.len() {
            self.grow();
        }
        self.slots[self.len] = Seed { strip: strip as u32, row: row as u32, cells };
        self.len += usize::from(cells != 0);
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize((2 * self.len).max(32), Seed::default());
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Seed> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }
}

/// A search between two cells of one map.
#[derive(Clone)]
pub struct Dive {
    unseen: Strips,
    direct: Seeds,
    after_detour: Seeds,
    /// The first and the last row that a search has changed.
    touched: (usize, usize),
    flooded_rows: u64,
}

/// A dive gave up.
#[derive(Clone, Copy, Debug)]
pub struct OverBudget;

impl Dive {
    /// A search over `open`.
    pub fn new(open: Strips) -> Self {
        let (direct, after_detour) = Default::default();
        Self { unseen: open, direct, after_detour, touched: (0, 0), flooded_rows: 0 }
    }

    /// Gets ready for another search over the same `open`.
    #[inline]
    pub fn reset(&mut self, open: &Strips) {
        let rows = self.touched.0..=self.touched.1;
        let strips = self.unseen.words.chunks_mut(open.height).zip(open.words.chunks(open.height));
        for (unseen, open) in strips {
            unseen[rows.clone()].copy_from_slice(&open[rows.clone()]);
        }
    }

    /// The steps between two open cells, if there is a way. Call [`reset`](Self::reset) after it.
    ///
    /// `budget` turns a lower bound on the distance into the rows that may be flooded by then.
    #[inline(always)]
    pub fn distance(
        &mut self,
        a: Pos,
        b: Pos,
        budget: impl Fn(u32) -> u64,
    ) -> Result<Option<u32>, OverBudget> {
        // A carry runs only to the right, so let most of the search go that way.
        let (from, goal) = if a.col <= b.col { (a, b) } else { (b, a) };
        let (goal_strip, goal_row) = (goal.col as usize / 64, goal.row as usize + 1);
        let (goal_word, goal_cell) =
            (goal_strip * self.unseen.height + goal_row, 1 << (goal.col % 64));
        let up_to_goal = low_bits(goal.col % 64 + 1);
        (self.direct.len, self.after_detour.len, self.touched) = (0, 0, (goal_row, goal_row));
        self.direct.push(from.col as usize / 64, from.row as usize + 1, 1 << (from.col % 64));
        let mut steps = from.manhattan(goal);
        self.flooded_rows = 0;
        while self.direct.len > 0 {
            let budget = budget(steps);
            while let Some(seed) = self.direct.pop() {
                if self.flooded_rows > budget {
                    return Err(OverBudget);
                }
                match (seed.strip as usize).cmp(&goal_strip) {
                    Ordering::Less => self.dive(seed, goal_row, u64::MAX, 0),
                    Ordering::Greater => self.dive(seed, goal_row, 0, u64::MAX),
                    Ordering::Equal => {
                        self.dive(seed, goal_row, up_to_goal, !(up_to_goal >> 1));
                        if self.unseen.words[goal_word] & goal_cell == 0 {
                            return Ok(Some(steps));
                        }
                    }
                }
            }
            // Many of the seeds were flooded after they were noted.
            let Strips { height, words } = &self.unseen;
            for seed in &self.after_detour.slots[..std::mem::take(&mut self.after_detour.len)] {
                let (strip, row) = (seed.strip as usize, seed.row as usize);
                self.direct.push(strip, row, seed.cells & words[strip * height + row]);
            }
            steps += 2;
        }
        Ok(None)
    }

    /// Floods from `seed` towards the goal within one strip, and notes where else to go on.
    ///
    /// `left` is the strip's cells in the goal's column or left of it; `right` likewise.
    #[inline(always)]
    fn dive(&mut self, seed: Seed, goal_row: usize, left: u64, right: u64) {
        let Self { unseen: Strips { height, words }, direct, after_detour, touched, flooded_rows } =
            self;
        let (strip, mut row) = (seed.strip as usize, seed.row as usize);
        *touched = (touched.0.min(row), touched.1.max(row));
        let step = if row < goal_row { 1 } else { -1 };
        let top = strip * *height;
        let mut seeds = seed.cells & words[top + row];
        while seeds != 0 {
            let open = words[top + row];
            let flooded =
                flood_right(seeds & left, open & left) | flood_left(seeds & right, open & right);
            words[top + row] = open ^ flooded;

            let (behind, ahead) = (row.wrapping_add_signed(-step), row.wrapping_add_signed(step));
            after_detour.push(
                strip,
                row,
                ((flooded & left) >> 1 | (flooded & right) << 1) & (open ^ flooded),
            );
            after_detour.push(strip, behind, flooded & words[top + behind]);
            if flooded & 1 != 0 && strip > 0 {
                let seeds = if left & 1 == 0 { &mut *direct } else { &mut *after_detour };
                seeds.push(strip - 1, row, words[top - *height + row] & 1 << 63);
            }
            if let Some(next) = words.get(top + *height + row).filter(|_| flooded >> 63 != 0) {
                let seeds = if right >> 63 == 0 { &mut *direct } else { &mut *after_detour };
                seeds.push(strip + 1, row, next & 1);
            }

            seeds = flooded & words[top + ahead];
            if row == goal_row {
                after_detour.push(strip, ahead, seeds);
                break;
            }
            row = ahead;
        }
        *flooded_rows += 1 + row.abs_diff(seed.row as usize) as u64;
    }
}

/// The `seeds` and the `open` cells that they reach by stepping to higher bits.
#[inline(always)]
fn flood_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open | seeds) & open
}

/// The same towards lower bits, where no carry runs: strides of 1, 2, 4 and so on.
#[inline(always)]
fn flood_left(mut seeds: u64, mut open: u64) -> u64 {
    for stride in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> stride & open;
        open &= open >> stride;
    }
    seeds
}
