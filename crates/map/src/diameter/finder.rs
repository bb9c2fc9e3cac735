//! Finds the islands one by one, and measures each with a first search.
//!
//! It keeps only one bit per cell, so a small island costs one plain search and no set-up.

use gridbench_grid::bits::{Bits, low_bits};

use super::Longest;
use super::budgets::FloodThreshold;
use super::queue::order::{Cell, SearchOrder};
use crate::{Grid, Pos};

pub(super) struct IslandFinder {
    /// The last search.
    pub(super) order: SearchOrder,
    rows: u32,
    /// The land that no search has reached.
    unseen: Bits,
    /// The words of `unseen` before this one hold only lone cells, which end no path.
    first_word: usize,
    /// The number of cells in `unseen` from `first_word` on.
    pub(super) land: usize,
}

impl IslandFinder {
    fn empty(grid: &Grid, land: usize) -> Self {
        let (order, rows) = (SearchOrder::new(grid, land), grid.size().rows());
        // There is a row of water below the last.
        let unseen = Bits::zeros(order.cell(Pos::new(rows + 1, 0)) + 64);
        Self { order, rows, unseen, first_word: 0, land }
    }

    /// Returns a finder for all of `grid`, which has `land` open cells.
    pub(super) fn new(grid: &Grid, land: usize) -> Self {
        let (mut finder, cols) = (Self::empty(grid, land), grid.size().cols());
        for row in 0..finder.rows {
            let start = Pos::new(row, 0);
            let (first, index) = (finder.order.cell(start), grid.size().index(start));
            // The first word is shared with the row above. The others are whole but for the last.
            let head = 64 - first as u32 % 64;
            finder.unseen.words_mut()[first / 64] |= grid.row_word(row, 0) << (first % 64);
            if let Some(rest) = cols.checked_sub(head) {
                let words =
                    &mut finder.unseen.words_mut()[first / 64 + 1..][..rest as usize / 64 + 1];
                for (at, word) in words.iter_mut().enumerate() {
                    *word = grid.bits().window(index + head as usize + 64 * at);
                }
                words[rest as usize / 64] &= low_bits(rest % 64);
            }
        }
        finder
    }

    /// Returns a finder for some islands of `grid`, given as a word for each row.
    pub(super) fn of_rows(grid: &Grid, rows: &[u64]) -> Self {
        let mut finder = Self::empty(grid, rows.iter().map(|row| row.count_ones() as usize).sum());
        (0..).zip(rows).for_each(|(row, &cells)| {
            finder.unseen.insert(finder.order.cell(Pos::new(row, 0)), cells)
        });
        finder
    }

    /// Removes the cells whose bits are set in `cells`. Bit 0 is `first`, and the rest follow it.
    #[inline]
    pub(super) fn remove(&mut self, first: Pos, cells: u64) {
        self.unseen.remove(self.order.cell(first), cells);
    }

    pub(super) fn rows(&self) -> u32 {
        self.rows
    }

    /// Returns the first cell of the next island, unless too little land is left to beat `longest`.
    ///
    /// That cell has land to its right or below it. Testing for this skips lone cells a word at a
    /// time.
    #[inline]
    pub(super) fn next_island(&mut self, longest: &Longest) -> Option<Cell> {
        while longest.may_be_beaten_on(self.land) {
            self.first_word +=
                self.unseen.words()[self.first_word..].iter().position(|&word| word != 0)?;
            let (word, first) = (self.unseen.words()[self.first_word], 64 * self.first_word);
            let joined = word
                & (self.unseen.window(first + 1) | self.unseen.window(first + self.order.stride()));
            if joined != 0 {
                return Some(first + joined.trailing_zeros() as usize);
            }
            self.land -= word.count_ones() as usize;
            self.first_word += 1;
        }
        None
    }

    /// Searches the island of `source`, and removes it. If the search meets `threshold`, it stops,
    /// puts the island back, and returns false.
    #[inline]
    pub(super) fn search(&mut self, source: Cell, threshold: FloodThreshold) -> bool {
        let unseen = self.unseen.words_mut();
        let claim = |cell: Cell| {
            let (word, bit) = (unseen.get_mut(cell / 64), 1 << (cell % 64));
            word.filter(|word| **word & bit != 0).map(|word| *word ^= bit).is_some()
        };
        let is_whole =
            self.order.search(source, claim, |_, seen, frontier| threshold.is_met(seen, frontier));
        if is_whole {
            self.land -= self.order.len();
        } else {
            self.order.cells().for_each(|cell| self.unseen.set(cell, true));
        }
        is_whole
    }
}
