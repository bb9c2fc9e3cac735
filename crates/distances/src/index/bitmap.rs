//! Sets of cells, a bit a cell in reading order.

use gridbench_grid::bits::{low_bits, ones};
use gridbench_grid::{Grid, Size};

/// Some cells of a map. Rows have no padding, so a thin map costs no more than a square one.
#[derive(Clone)]
pub(super) struct Bitmap {
    pub(super) size: Size,
    /// Followed by at least one word of zeros.
    pub(super) words: Vec<u64>,
}

impl Bitmap {
    pub(super) fn empty(size: Size) -> Self {
        Self { size, words: vec![0; size.cells() / 64 + 2] }
    }

    pub(super) fn open_cells(grid: &Grid) -> Self {
        Self { size: grid.size(), words: grid.bits().words().to_vec() }
    }

    /// The 64 cells from `cell` on. Those past the end of the map are 0.
    #[inline(always)]
    pub(super) fn window(&self, cell: usize) -> u64 {
        let Some(&[low, high]) = self.words.get(cell / 64..cell / 64 + 2) else { return 0 };
        ((u128::from(high) << 64 | u128::from(low)) >> (cell % 64)) as u64
    }

    /// Adds `cell + i` for each bit `i` of `cells`.
    #[inline(always)]
    pub(super) fn insert(&mut self, cell: usize, cells: u64) {
        let shifted = u128::from(cells) << (cell % 64);
        self.words[cell / 64] |= shifted as u64;
        self.words[cell / 64 + 1] |= (shifted >> 64) as u64;
    }

    /// The first cell of the stretch that holds `cell`, within its row.
    #[inline(always)]
    pub(super) fn run_start(&self, cell: u32) -> u32 {
        let (mut word, row_start) = (cell / 64, cell - cell % self.size.cols());
        let mut gaps = !self.words[word as usize] & low_bits(cell % 64);
        while gaps == 0 && word * 64 > row_start {
            word -= 1;
            gaps = !self.words[word as usize];
        }
        row_start.max(word * 64 + 64 - gaps.leading_zeros())
    }

    /// Removes the cells from `first` to `last`.
    #[inline(always)]
    pub(super) fn remove(&mut self, first: usize, last: usize) {
        for word in first / 64..last / 64 + 1 {
            let before = first.saturating_sub(word * 64) as u32;
            self.words[word] &= low_bits(before) | !low_bits((last + 1 - word * 64) as u32);
        }
    }

    /// The cells, in reading order.
    #[inline(always)]
    pub(super) fn cells(&self) -> impl Iterator<Item = u32> {
        let words = self.words.iter().zip(0..);
        words.flat_map(|(&word, at)| ones(word).map(move |bit| at * 64 + bit))
    }

    /// The first cell and the last cell of each stretch of cells within a row.
    #[inline(always)]
    pub(super) fn run_ends(&self) -> (Self, Self) {
        // First the cells that have their left neighbour in the set.
        let mut joined = self.clone();
        for (joined, pair) in joined.words[1..].iter_mut().zip(self.words.windows(2)) {
            *joined &= pair[1] << 1 | pair[0] >> 63;
        }
        joined.words[0] &= self.words[0] << 1;
        for cell in (0..self.size.cells()).step_by(self.size.cols() as usize) {
            joined.words[cell / 64] &= !(1 << (cell % 64));
        }
        let mut lasts = self.clone();
        for (last, pair) in lasts.words.iter_mut().zip(joined.words.windows(2)) {
            *last &= !(pair[0] >> 1 | pair[1] << 63);
        }
        joined.words.iter_mut().zip(&self.words).for_each(|(first, cells)| *first ^= cells);
        (joined, lasts)
    }

    /// The same cells with rows and columns swapped.
    #[inline(always)]
    pub(super) fn transposed(&self) -> Self {
        let (rows, cols) = (self.size.rows() as usize, self.size.cols() as usize);
        let mut turned = Self::empty(self.size.turned());
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(top..rows) {
                    *word = self.window(row * cols + left);
                }
                transpose(&mut square);
                for (&word, col) in square.iter().zip(left..cols) {
                    turned.insert(col * rows + top, word);
                }
            }
        }
        turned
    }
}

/// Swaps the two off-diagonal quarters, then those of each quarter, and so on.
#[inline(always)]
fn transpose(square: &mut [u64; 64]) {
    let mut low = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low ^= low << side;
        for rows in square.chunks_exact_mut(2 * side) {
            let (uppers, lowers) = rows.split_at_mut(side);
            for (upper, lower) in uppers.iter_mut().zip(lowers) {
                let swapped = (*upper >> side ^ *lower) & low;
                *upper ^= swapped << side;
                *lower ^= swapped;
            }
        }
    }
}
