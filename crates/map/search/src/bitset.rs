//! Breadth-first search with the frontier as a bit set.
//!
//! With a wall between rows, one step in every direction is four shifts of the whole set:
//! `next = (f << 1 | f >> 1 | f << stride | f >> stride) & unseen`. A level costs a pass over the
//! words between the frontier's first and last cell, however few of them hold one.

use std::ops::Range;

use bitvec::prelude::{BitVec, Lsb0};
use gridbench_grid::{Grid, Pos};

/// A set of the cells of one [`Wave`].
pub type CellSet = BitVec<usize, Lsb0>;

const WORD: usize = usize::BITS as usize;

/// A reusable search over one map.
pub struct Wave {
    stride: usize,
    /// Zero words before and after the map, so that no shift reads out of bounds.
    margin: usize,
    open: CellSet,
    unseen: CellSet,
    frontier: CellSet,
    next: CellSet,
    /// The words of `frontier` that may be non-zero.
    live: Range<usize>,
    level: u32,
}

impl Wave {
    /// A search over `grid` that has not started.
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.size().cols() as usize + 1;
        let margin = stride / WORD + 1;
        let words = (grid.size().rows() as usize * stride).div_ceil(WORD) + 2 * margin;
        let empty = || CellSet::repeat(false, words * WORD);
        let (open, unseen, frontier, next) = (empty(), empty(), empty(), empty());
        let mut wave = Self { stride, margin, open, unseen, frontier, next, live: 0..0, level: 0 };
        wave.open = wave.set_of(grid.open_cells());
        wave
    }

    /// The bit of `pos` in a [`CellSet`].
    pub fn bit(&self, pos: Pos) -> usize {
        self.margin * WORD + pos.row as usize * self.stride + pos.col as usize
    }

    /// The set of `cells`.
    pub fn set_of(&self, cells: impl Iterator<Item = Pos>) -> CellSet {
        let mut set = CellSet::repeat(false, self.open.len());
        let words = set.as_raw_mut_slice();
        cells.map(|pos| self.bit(pos)).for_each(|bit| words[bit / WORD] |= 1 << (bit % WORD));
        set
    }

    fn start(&mut self, source: Pos) {
        let bit = self.bit(source);
        self.unseen.as_raw_mut_slice().copy_from_slice(self.open.as_raw_slice());
        self.unseen.set(bit, false);
        self.frontier.as_raw_mut_slice()[self.live.clone()].fill(0);
        self.frontier.set(bit, true);
        (self.live, self.level) = (bit / WORD..bit / WORD + 1, 0);
    }

    /// Moves the frontier out by one step; false if there was nowhere to go.
    fn advance(&mut self) -> bool {
        // `bitvec` shifts in place, a pass for each; its raw words let one pass do all four.
        let frontier = self.frontier.as_raw_mut_slice();
        let (unseen, next) = (self.unseen.as_raw_mut_slice(), self.next.as_raw_mut_slice());
        let (words, bits) = (self.stride / WORD, (self.stride % WORD) as u32);
        let first = (self.live.start - self.margin).max(self.margin);
        let end = (self.live.end + self.margin).min(frontier.len() - self.margin);
        for at in first..end {
            let sideways = shifted_up(frontier, at, 1) | shifted_down(frontier, at, 1);
            let vertical =
                shifted_up(frontier, at - words, bits) | shifted_down(frontier, at + words, bits);
            next[at] = (sideways | vertical) & unseen[at];
            unseen[at] ^= next[at];
        }
        frontier[self.live.clone()].fill(0);
        let Some(first) = (first..end).find(|&at| next[at] != 0) else { return false };
        let last = (first..end).rfind(|&at| next[at] != 0).unwrap_or(first);
        std::mem::swap(&mut self.frontier, &mut self.next);
        (self.live, self.level) = (first..last + 1, self.level + 1);
        true
    }

    /// The largest distance from `source` on its island.
    pub fn eccentricity(&mut self, source: Pos) -> u32 {
        self.start(source);
        while self.advance() {}
        self.level
    }

    /// The steps between two open cells, if there is a way.
    pub fn distance(&mut self, from: Pos, goal: Pos) -> Option<u32> {
        self.start(from);
        while !self.frontier[self.bit(goal)] {
            self.advance().then_some(())?;
        }
        Some(self.level)
    }

    /// The nearest of `wanted` and its distance. Of equals, the first in reading order.
    pub fn nearest(&mut self, from: Pos, wanted: &CellSet) -> Option<(Pos, u32)> {
        self.start(from);
        loop {
            let hits = |at: usize| self.frontier.as_raw_slice()[at] & wanted.as_raw_slice()[at];
            if let Some(at) = self.live.clone().find(|&at| hits(at) != 0) {
                let cell = (at - self.margin) * WORD + hits(at).trailing_zeros() as usize;
                let pos = Pos::new((cell / self.stride) as u32, (cell % self.stride) as u32);
                return Some((pos, self.level));
            }
            self.advance().then_some(())?;
        }
    }
}

fn shifted_up(words: &[usize], at: usize, bits: u32) -> usize {
    words[at] << bits | words[at - 1].unbounded_shr(usize::BITS - bits)
}

fn shifted_down(words: &[usize], at: usize, bits: u32) -> usize {
    words[at] >> bits | words[at + 1].unbounded_shl(usize::BITS - bits)
}
