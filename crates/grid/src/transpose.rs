//! Swaps the rows and the columns of a grid, 64 x 64 cells at a time.

use crate::Grid;
use crate::bits::Bits;

impl Grid {
    /// Internal: the same cells with rows and columns swapped.
    #[doc(hidden)]
    pub fn transposed(&self) -> Self {
        let (rows, cols) = (self.size().rows() as usize, self.size().cols() as usize);
        let mut bits = Bits::zeros(self.size().cells());
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(top..rows) {
                    *word = self.bits().window(row * cols + left);
                }
                if square != [0; 64] {
                    transpose(&mut square);
                    for (&word, col) in square.iter().zip(left..cols) {
                        bits.insert(col * rows + top, word);
                    }
                }
            }
        }
        Self::from_bits(self.size().turned(), bits)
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
