//! Finds the islands one by one, and measures each with a first search.
//!
//! It works on a bit a cell, so an island that cannot matter costs one plain search and no set-up.

use gridbench_grid::bits::{Bits, low_bits};

use super::narrow::log::{Cell, Log};
use crate::{Grid, Pos};

pub(super) struct Scout {
    pub(super) log: Log,
    rows: u32,
    /// The land that no search has reached.
    unseen: Bits,
    /// The words before this one have only lone cells.
    first_word: usize,
    /// The cells in `unseen` from there on.
    pub(super) land: usize,
}

impl Scout {
    fn empty(grid: &Grid, land: usize) -> Self {
        let (log, rows) = (Log::new(grid, land), grid.size().rows());
        // There is a row of water below the last.
        let unseen = Bits::zeros(log.cell(Pos::new(rows + 1, 0)) + 64);
        Self { log, rows, unseen, first_word: 0, land }
    }

    /// A scout for all of `grid`, which has `land` open cells.
    pub(super) fn new(grid: &Grid, land: usize) -> Self {
        let (mut scout, cols) = (Self::empty(grid, land), grid.size().cols());
        for row in 0..scout.rows {
            let start = Pos::new(row, 0);
            let (first, index) = (scout.log.cell(start), grid.size().index(start));
            // The first word is shared with the row above. The others are whole but for the last.
            let head = 64 - first as u32 % 64;
            scout.unseen.words_mut()[first / 64] |= grid.row_word(row, 0) << (first % 64);
            if let Some(rest) = cols.checked_sub(head) {
                let words =
                    &mut scout.unseen.words_mut()[first / 64 + 1..][..rest as usize / 64 + 1];
                for (at, word) in words.iter_mut().enumerate() {
                    *word = grid.bits().window(index + head as usize + 64 * at);
                }
                words[rest as usize / 64] &= low_bits(rest % 64);
            }
        }
        scout
    }

    /// A scout for some islands of `grid`, given as a word for each row.
    pub(super) fn of_rows(grid: &Grid, rows: &[u64]) -> Self {
        let mut scout = Self::empty(grid, rows.iter().map(|row| row.count_ones() as usize).sum());
        (0..)
            .zip(rows)
            .for_each(|(row, &cells)| scout.unseen.insert(scout.log.cell(Pos::new(row, 0)), cells));
        scout
    }

    /// Removes some of the 64 `cells` of a row from `first` on.
    #[inline]
    pub(super) fn remove(&mut self, first: Pos, cells: u64) {
        self.unseen.remove(self.log.cell(first), cells);
    }

    pub(super) fn rows(&self) -> u32 {
        self.rows
    }

    /// Whether the land that is left could hold a path of more than `best` steps.
    #[inline]
    pub(super) fn has_room_for_more_than(&self, best: u32) -> bool {
        self.land > best as usize + 1
    }

    /// The first cell of the next island, unless too little land is left for a path over `best`.
    ///
    /// Such a cell has land to its right or below it. That passes over lone cells a word at a time.
    #[inline]
    pub(super) fn next_island(&mut self, best: u32) -> Option<Cell> {
        while self.has_room_for_more_than(best) {
            self.first_word +=
                self.unseen.words()[self.first_word..].iter().position(|&word| word != 0)?;
            let (word, first) = (self.unseen.words()[self.first_word], 64 * self.first_word);
            let joined = word
                & (self.unseen.window(first + 1) | self.unseen.window(first + self.log.stride()));
            if joined != 0 {
                return Some(first + joined.trailing_zeros() as usize);
            }
            self.land -= word.count_ones() as usize;
            self.first_word += 1;
        }
        None
    }

    /// Searches the island of `source`, and removes it. If it has seen over `cells` and meets a
    /// frontier of `width`, it gives up: the island stays, and this is false.
    #[inline]
    pub(super) fn search(&mut self, source: Cell, cells: usize, width: usize) -> bool {
        let unseen = self.unseen.words_mut();
        let claim = |cell: Cell| {
            let (word, bit) = (unseen.get_mut(cell / 64), 1 << (cell % 64));
            word.filter(|word| **word & bit != 0).map(|word| *word ^= bit).is_some()
        };
        let is_whole =
            self.log.search(source, claim, |_, seen, frontier| seen > cells && frontier >= width);
        if is_whole {
            self.land -= self.log.len();
        } else {
            self.log.cells().for_each(|cell| self.unseen.set(cell, true));
        }
        is_whole
    }
}
