//! Swaps the rows and the columns of a grid, 64 x 64 cells at a time.

use crate::Grid;
use crate::bits::Bits;

impl Grid {
    /// Internal: the same cells with rows and columns swapped.
    #[doc(hidden)]
    pub fn transposed(&self) -> Self {
        let (rows, cols) = (self.size().rows() as usize, self.size().cols() as usize);
        Self::from_bits(self.size().turned(), self.bits().transposed(rows, cols))
    }
}

impl Bits {
    /// Reads the bits as `rows` rows of `cols`, and returns them column by column.
    #[inline(always)]
    pub fn transposed(&self, rows: usize, cols: usize) -> Self {
        if rows.min(cols) == 1 {
            return self.clone();
        }
        let mut bits = Bits::zeros(rows * cols);
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(top..rows) {
                    *word = self.window(row * cols + left);
                }
                if square != [0; 64] {
                    transpose(&mut square);
                    for (&word, col) in square.iter().zip(left..cols) {
                        bits.insert(col * rows + top, word);
                    }
                }
            }
        }
        bits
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

#[cfg(test)]
mod tests {
    use crate::{Grid, Pos, Size};

    #[test]
    fn every_cell_swaps_its_row_and_column() {
        let is_open = |row: u32, col: u32| (row * 131 + col).wrapping_mul(0x9E37_79B9) >> 31 == 1;
        for (rows, cols) in [1, 2, 33, 64, 200]
            .into_iter()
            .flat_map(|rows| [1, 2, 3, 4, 5, 64, 70].map(|cols| (rows, cols)))
        {
            let grid = Grid::from_fn(Size::of(rows, cols), |Pos { row, col }| is_open(row, col));
            let turned = Grid::from_fn(Size::of(cols, rows), |Pos { row, col }| is_open(col, row));
            assert_eq!(grid.transposed(), turned, "{rows} x {cols}");
        }
    }
}
