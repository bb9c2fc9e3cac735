//! Finds the islands one by one, and measures each with a first search.
//!
//! It works on a bit a cell, so an island that cannot matter costs one plain search and no set-up.

use super::narrow::log::{Cell, Log};
use crate::{Grid, Pos};

pub(super) struct Scout {
    pub(super) log: Log,
    rows: u32,
    /// The land that no search has reached.
    unseen: Vec<u64>,
    /// The words before this one are empty.
    first_word: usize,
    /// The cells in `unseen`.
    pub(super) land: usize,
}

impl Scout {
    pub(super) fn new(grid: &Grid, land: usize) -> Self {
        let (log, size) = (Log::new(grid, land), grid.size());
        let unseen = vec![0; log.cell(Pos::new(size.rows(), 0)) / 64 + 2];
        let mut scout = Self { log, rows: size.rows(), unseen, first_word: 0, land };
        for row in 0..size.rows() {
            for word in 0..size.cols().div_ceil(64) {
                scout.toggle(Pos::new(row, 64 * word), grid.row_word(row, word));
            }
        }
        scout
    }

    /// Toggles 64 `cells` of a row, from `first` on.
    #[inline]
    pub(super) fn toggle(&mut self, first: Pos, cells: u64) {
        let first = self.log.cell(first);
        let (words, cells) =
            (&mut self.unseen[first / 64..][..2], u128::from(cells) << (first % 64));
        words[0] ^= cells as u64;
        words[1] ^= (cells >> 64) as u64;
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
    #[inline]
    pub(super) fn next_island(&mut self, best: u32) -> Option<Cell> {
        if !self.has_room_for_more_than(best) {
            return None;
        }
        self.first_word += self.unseen[self.first_word..].iter().position(|&word| word != 0)?;
        Some(64 * self.first_word + self.unseen[self.first_word].trailing_zeros() as usize)
    }

    /// Searches the island of `source`, and removes it. If it has seen over `cells` and meets a
    /// frontier of `width`, it gives up: the island stays, and this is false.
    #[inline]
    pub(super) fn search(&mut self, source: Cell, cells: usize, width: usize) -> bool {
        let unseen = &mut self.unseen[..];
        let claim = |cell: Cell| {
            let (word, bit) = (unseen.get_mut(cell / 64), 1 << (cell % 64));
            word.filter(|word| **word & bit != 0).map(|word| *word ^= bit).is_some()
        };
        let is_whole =
            self.log.search(source, claim, |seen, frontier| seen > cells && frontier >= width);
        if is_whole {
            self.land -= self.log.len();
        } else {
            self.log.cells().for_each(|cell| self.unseen[cell / 64] |= 1 << (cell % 64));
        }
        is_whole
    }
}
