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
//! A *seed* is a cell where the flood enters a row. The flooded cells are the seeds of the next row
//! towards the goal, and so on until a wall stops them. That sequence of rows is a *dive*. The map
//! is stored in strips that are 64 cells wide, so a dive reads memory in order.

use std::cmp::Ordering;
use std::ops::Range;

use gridbench_grid::bits::{low_bits, ones};
use gridbench_grid::{Grid, Pos, work};

use crate::OverBudget;

/// A map with fewer columns than this is turned on its side, or its strip would be mostly empty.
const NARROW: u32 = 12;

/// A map in strips of 64 columns, a word per row, with a closed row above and below each.
#[derive(Clone)]
pub struct Strips {
    height: usize,
    words: Vec<u64>,
    is_turned: bool,
}

impl Strips {
    /// Returns the open cells of `grid`.
    #[inline(always)]
    pub fn new(grid: &Grid) -> Self {
        let is_turned = grid.size().cols() < NARROW && grid.size().rows() > 64;
        let turned = is_turned.then(|| grid.transposed());
        let grid = turned.as_ref().unwrap_or(grid);
        let (cols, height) = (grid.size().cols() as usize, grid.size().rows() as usize + 2);
        let mut words = vec![0; height * cols.div_ceil(64)];
        for (strip, left) in words.chunks_exact_mut(height).zip((0..cols).step_by(64)) {
            let (on_map, mut first) = (low_bits((cols - left) as u32), left);
            for word in &mut strip[1..height - 1] {
                (*word, first) = (grid.bits().window(first) & on_map, first + cols);
            }
        }
        Self { height, words, is_turned }
    }

    /// Returns whether `pos` is open. It may lie one step off the map.
    #[inline(always)]
    pub fn is_open(&self, pos: Pos) -> bool {
        let (word, bit) = self.locate(pos);
        self.words.get(word).is_some_and(|word| word >> bit & 1 == 1)
    }

    /// Opens or closes one cell.
    #[inline]
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        let (word, bit) = self.locate(pos);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(is_open) << bit;
    }

    /// Returns the memory that the strips hold.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }

    /// Converts a position on the map to one on the strips, or back.
    #[inline(always)]
    fn turn(&self, pos: Pos) -> Pos {
        if self.is_turned { Pos::new(pos.col, pos.row) } else { pos }
    }

    /// Returns the word and the bit of a position on the map.
    #[inline(always)]
    fn locate(&self, pos: Pos) -> (usize, u32) {
        let Pos { row, col } = self.turn(pos);
        let strip_start = (col as usize / 64).saturating_mul(self.height);
        (strip_start.saturating_add(row.wrapping_add(1) as usize), col % 64)
    }
}

/// Cells of one word that a path can step onto.
#[derive(Clone, Copy, Default)]
struct Seed {
    strip: u32,
    row: u32,
    cells: u64,
}

/// A stack with spare slots after its end, so that a push can write first and then count the seed
/// or not, without a branch.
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
    /// The seeds that need no further detour, and those that need one more.
    direct: Seeds,
    after_detour: Seeds,
    /// The ends of the last search, on the strips.
    ends: [Pos; 2],
    flooded_rows: u64,
    detours: u32,
    /// For paths: of the flooded cells, those that took an odd number of detours.
    odd: Vec<u64>,
}

impl Dive {
    /// Returns a search over `open`.
    pub fn new(open: Strips) -> Self {
        let (direct, after_detour, odd) = Default::default();
        Self {
            unseen: open,
            direct,
            after_detour,
            ends: [Pos::new(0, 0); 2],
            flooded_rows: 0,
            detours: 0,
            odd,
        }
    }

    /// Prepares for another search, by restoring the words that the last one changed from `open`.
    #[inline]
    pub fn reset(&mut self, open: &Strips) {
        for words in Self::touched_words(self.ends, self.detours, open) {
            self.unseen.words[words.clone()].copy_from_slice(&open.words[words]);
        }
    }

    /// Returns, for each strip, the words that a search may have changed. Each step out of the box
    /// around its `ends` is a detour, so it stayed within `detours` cells of that box.
    #[inline]
    fn touched_words(
        [a, b]: [Pos; 2],
        detours: u32,
        open: &Strips,
    ) -> impl Iterator<Item = Range<usize>> {
        let span = |a: u32, b: u32| {
            (a.min(b).saturating_sub(detours) as usize, (a.max(b) + detours) as usize)
        };
        let ((top, bottom), (left, right)) = (span(a.row, b.row), span(a.col, b.col));
        let strips = open.words.len() / open.height;
        (left / 64..strips.min(right / 64 + 1)).map(move |strip| {
            let first = strip * open.height + 1;
            first + top..first + (bottom + 1).min(open.height - 2)
        })
    }

    /// Reports the last search as [work]: the cells that it took from the `open` ones.
    pub fn report(&self, open: &Strips) {
        let source = open.turn(self.ends[0]);
        let cells_of = |word: usize| {
            let (strip, row) = ((word / open.height) as u32, (word % open.height) as u32 - 1);
            let flooded = open.words[word] ^ self.unseen.words[word];
            ones(flooded).map(move |bit| open.turn(Pos::new(row, 64 * strip + bit)))
        };
        work::report_numbered_cells(|| {
            let cells = Self::touched_words(self.ends, self.detours, open).flatten();
            cells.flat_map(cells_of).map(|pos| (pos.manhattan(source).into(), pos))
        });
    }

    /// Opens or closes one cell. The strips that [`reset`](Self::reset) gets need the same change.
    #[inline]
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.unseen.set_open(pos, is_open);
    }

    /// Returns the memory that the search holds.
    pub fn bytes(&self) -> usize {
        let seeds = self.direct.slots.capacity() + self.after_detour.slots.capacity();
        self.unseen.bytes() + size_of_val(&self.odd[..]) + seeds * size_of::<Seed>()
    }

    /// Returns the rows that the last search flooded, which measures its work.
    #[inline]
    pub fn flooded_rows(&self) -> u64 {
        self.flooded_rows
    }

    /// Returns the steps between two open cells, if there is a way. Call [`reset`](Self::reset)
    /// after it.
    ///
    /// `budget` maps the current lower bound on the distance to the most rows that may be flooded.
    #[inline(always)]
    pub fn distance(
        &mut self,
        a: Pos,
        b: Pos,
        budget: impl Fn(u32) -> u64,
    ) -> Result<Option<u32>, OverBudget> {
        let (from, goal) = self.left_to_right(a, b);
        self.search::<false, false>(from, goal, budget)
    }

    /// Returns the steps to `goal` from `cell`, and for each of the open cells `beside` it, whether
    /// that is nearer. Call [`reset`](Self::reset) after it.
    ///
    /// A nearer neighbour takes no more detours than the cell itself, and a farther one takes more.
    /// So the search starts at the goal, and floods everything that takes that many.
    #[inline(always)]
    pub fn around(&mut self, cell: Pos, beside: [Pos; 4], goal: Pos) -> Option<(u32, [bool; 4])> {
        let steps = self.search::<false, true>(goal, cell, |_| u64::MAX).ok()??;
        Some((
            steps,
            beside
                .map(|pos| self.unseen.locate(pos))
                .map(|(word, bit)| self.unseen.words[word] >> bit & 1 == 0),
        ))
    }

    /// Returns a shortest path between two open cells, including both, or `None` if there is no
    /// way. The path goes straight on where it can. `budget` is as for
    /// [`distance`](Self::distance). Call [`reset`](Self::reset) after it.
    ///
    /// The path is traced back from the goal. The remaining steps tell how many detours the
    /// previous cell must have taken. A flooded neighbour took that many or one more, so one stored
    /// bit per cell, the parity of its detours, tells the two apart.
    #[inline(always)]
    pub fn path(
        &mut self,
        open: &Strips,
        [a, b]: [Pos; 2],
        budget: impl Fn(u32) -> u64,
    ) -> Result<Option<Vec<Pos>>, OverBudget> {
        let (from, goal) = self.left_to_right(a, b);
        if self.odd.is_empty() {
            self.odd = vec![0; self.unseen.words.len()];
        }
        let Some(steps) = self.search::<true, false>(from, goal, budget)? else { return Ok(None) };
        let direct = from.manhattan(goal);
        let (mut pos, mut heading, mut path) = (goal, (-1, 0), vec![from; steps as usize + 1]);
        for steps_left in (0..steps).rev() {
            path[steps_left as usize + 1] = pos;
            let mut turns = [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter();
            loop {
                let cell = pos.ahead(heading, 1);
                if open.is_open(cell)
                    && self.has_taken(
                        cell,
                        (steps_left + cell.manhattan(goal)).wrapping_sub(direct) / 2,
                    )
                {
                    break;
                }
                heading = turns.next().expect("a flooded cell came from one");
            }
            pos = pos.ahead(heading, 1);
        }
        if from != a {
            path.reverse();
        }
        Ok(Some(path))
    }

    /// Returns whether the open `cell` was flooded after a number of detours with the parity of
    /// `detours`.
    #[inline(always)]
    fn has_taken(&self, cell: Pos, detours: u32) -> bool {
        let (word, bit) = self.unseen.locate(cell);
        (self.unseen.words[word] >> bit | self.odd[word] >> bit ^ u64::from(detours)) & 1 == 0
    }

    /// Puts the left end first. A carry runs only to the right, so that is the cheap direction.
    #[inline(always)]
    fn left_to_right(&self, a: Pos, b: Pos) -> (Pos, Pos) {
        if self.unseen.turn(a).col <= self.unseen.turn(b).col { (a, b) } else { (b, a) }
    }

    /// With `TRACE` it keeps what a path needs. With `WHOLE_ROUND` it does not stop at the goal,
    /// but after all the cells that take as many detours.
    #[inline(always)]
    fn search<const TRACE: bool, const WHOLE_ROUND: bool>(
        &mut self,
        from: Pos,
        goal: Pos,
        budget: impl Fn(u32) -> u64,
    ) -> Result<Option<u32>, OverBudget> {
        let (from, goal) = (self.unseen.turn(from), self.unseen.turn(goal));
        let (goal_strip, goal_row) = (goal.col as usize / 64, goal.row as usize + 1);
        let (goal_word, goal_cell) =
            (goal_strip * self.unseen.height + goal_row, 1 << (goal.col % 64));
        let up_to_goal = low_bits(goal.col % 64 + 1);
        (self.direct.len, self.after_detour.len) = (0, 0);
        (self.ends, self.detours) = ([from, goal], 0);
        self.direct.push(from.col as usize / 64, from.row as usize + 1, 1 << (from.col % 64));
        let (mut steps, mut parity) = (from.manhattan(goal), 0);
        self.flooded_rows = 0;
        while self.direct.len > 0 {
            let budget = budget(steps);
            while let Some(seed) = self.direct.pop() {
                if self.flooded_rows > budget {
                    return Err(OverBudget);
                }
                match (seed.strip as usize).cmp(&goal_strip) {
                    Ordering::Less => self.dive::<TRACE>(seed, goal_row, parity, u64::MAX, 0),
                    Ordering::Greater => self.dive::<TRACE>(seed, goal_row, parity, 0, u64::MAX),
                    Ordering::Equal => {
                        self.dive::<TRACE>(seed, goal_row, parity, up_to_goal, !(up_to_goal >> 1));
                        if !WHOLE_ROUND && self.unseen.words[goal_word] & goal_cell == 0 {
                            return Ok(Some(steps));
                        }
                    }
                }
            }
            if WHOLE_ROUND && self.unseen.words[goal_word] & goal_cell == 0 {
                return Ok(Some(steps));
            }
            // The next round has one more detour. Seeds that were flooded meanwhile are dropped.
            let Strips { height, words, .. } = &self.unseen;
            for seed in &self.after_detour.slots[..std::mem::take(&mut self.after_detour.len)] {
                let (strip, row) = (seed.strip as usize, seed.row as usize);
                self.direct.push(strip, row, seed.cells & words[strip * height + row]);
            }
            (steps, parity, self.detours) = (steps + 2, !parity, self.detours + 1);
        }
        Ok(None)
    }

    /// Floods from `seed` towards the goal within one strip, and notes where else to go on.
    ///
    /// `left` masks the strip's cells in or left of the goal's column, and `right` those in or
    /// right of it. `parity` is all ones after an odd number of detours.
    #[inline(always)]
    fn dive<const TRACE: bool>(
        &mut self,
        seed: Seed,
        goal_row: usize,
        parity: u64,
        left: u64,
        right: u64,
    ) {
        let Self {
            unseen: Strips { height, words, .. },
            direct,
            after_detour,
            flooded_rows,
            odd,
            ..
        } = self;
        let (strip, mut row) = (seed.strip as usize, seed.row as usize);
        let step = if row < goal_row { 1 } else { -1 };
        let top = strip * *height;
        let mut seeds = seed.cells & words[top + row];
        while seeds != 0 {
            let open = words[top + row];
            let flooded =
                flood_right(seeds & left, open & left) | flood_left(seeds & right, open & right);
            words[top + row] = open ^ flooded;
            if TRACE {
                odd[top + row] = odd[top + row] & !flooded | parity & flooded;
            }

            // Steps away from the goal, along the row or back to the one before, wait for a detour.
            let (behind, ahead) = (row.wrapping_add_signed(-step), row.wrapping_add_signed(step));
            after_detour.push(
                strip,
                row,
                ((flooded & left) >> 1 | (flooded & right) << 1) & (open ^ flooded),
            );
            after_detour.push(strip, behind, flooded & words[top + behind]);
            // A flood that touches a side of the strip goes on in the strip beside it.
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

/// Returns the `seeds` and the `open` cells that they reach by stepping to higher bits.
#[inline(always)]
fn flood_right(seeds: u64, open: u64) -> u64 {
    (open.wrapping_add(seeds) ^ open | seeds) & open
}

/// Does the same towards lower bits. A carry cannot run that way, so this takes strides of 1, 2, 4
/// and so on.
#[inline(always)]
fn flood_left(mut seeds: u64, mut open: u64) -> u64 {
    for stride in [1, 2, 4, 8, 16, 32] {
        seeds |= seeds >> stride & open;
        open &= open >> stride;
    }
    seeds
}
