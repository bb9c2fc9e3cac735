//! Rows of 30-bit numbers, for steps that are too large for 16 bits.
//!
//! A row is two halves of eight lanes. Sums, minima, maxima and the operations that move numbers
//! between lanes have code for each CPU, in `Halves`. The rest are plain loops, which the compiler
//! turns into vector instructions.

use std::array::from_fn;

use super::{RowSimd, SIDE};
use crate::simd::{Pod, Portable, cast};

/// The operations on rows of 30-bit numbers, with the instructions of `S`. The spare bits keep a sum
/// of two lanes, or of a lane and a base, from overflowing.
#[derive(Clone, Copy)]
pub struct Wide<S>(pub(super) S);

const MAX: u32 = u32::MAX >> 2;

/// The operations on half a row that differ between CPUs.
pub trait Halves: Copy {
    /// Eight 32-bit numbers.
    type Half: Pod;

    fn add(self, a: Self::Half, b: Self::Half) -> Self::Half;
    fn min(self, a: Self::Half, b: Self::Half) -> Self::Half;
    fn max(self, a: Self::Half, b: Self::Half) -> Self::Half;
    /// Returns the last lane of `a` followed by the first seven of `b`, and the last seven of `a`
    /// followed by the first of `b`.
    fn straddling(self, a: Self::Half, b: Self::Half) -> [Self::Half; 2];
    fn transposed(self, square: [Self::Half; 8]) -> [Self::Half; 8];
}

impl Halves for Portable {
    type Half = [u32; 8];

    #[inline(always)]
    fn add(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        from_fn(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn min(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        // The numbers are below 2^31, and SSE2 can compare only signed ones.
        from_fn(|lane| (a[lane] as i32).min(b[lane] as i32) as u32)
    }

    #[inline(always)]
    fn max(self, a: [u32; 8], b: [u32; 8]) -> [u32; 8] {
        from_fn(|lane| (a[lane] as i32).max(b[lane] as i32) as u32)
    }

    #[inline(always)]
    fn straddling(self, a: [u32; 8], b: [u32; 8]) -> [[u32; 8]; 2] {
        let both: [u32; SIDE] = cast([a, b]);
        [from_fn(|lane| both[lane + 7]), from_fn(|lane| both[lane + 1])]
    }

    #[inline(always)]
    fn transposed(self, square: [[u32; 8]; 8]) -> [[u32; 8]; 8] {
        from_fn(|col| from_fn(|row| square[row][col]))
    }
}

/// Applies `operation` to each pair of lanes.
#[inline(always)]
fn by_lane<Row: Pod>(a: Row, b: Row, operation: impl Fn(u32, u32) -> u32) -> Row {
    let (mut a, b): ([u32; SIDE], [u32; SIDE]) = (cast(a), cast(b));
    for lane in 0..SIDE {
        a[lane] = operation(a[lane], b[lane]);
    }
    cast(a)
}

impl<S: Halves> RowSimd for Wide<S> {
    type Row = [S::Half; 2];
    const MAX: u32 = MAX;

    #[inline(always)]
    fn wide(self) -> impl RowSimd {
        self
    }

    #[inline(always)]
    fn filled(self, number: u32) -> Self::Row {
        cast([number; SIDE])
    }

    #[inline(always)]
    fn row(self, numbers: [u16; SIDE]) -> Self::Row {
        cast::<[u32; SIDE], _>(from_fn(|lane| numbers[lane].into()))
    }

    #[inline(always)]
    fn numbers(self, row: Self::Row) -> [u16; SIDE] {
        let row: [u32; SIDE] = cast(row);
        from_fn(|lane| row[lane] as u16)
    }

    #[inline(always)]
    fn row_of_bytes(self, bytes: &[u8; SIDE]) -> Self::Row {
        cast::<[u32; SIDE], _>(from_fn(|lane| bytes[lane].into()))
    }

    #[inline(always)]
    fn row_above(self, values: &[u32; SIDE], base: u32) -> Self::Row {
        by_lane(cast(*values), self.filled(base), |value, base| (value.max(base) - base).min(MAX))
    }

    #[inline(always)]
    fn lower_to_row(self, values: &mut [u32; SIDE], base: u32, row: Self::Row) {
        *values = by_lane(*values, cast(row), |value, above| {
            value.min((base + above) | if above == MAX { u32::MAX } else { 0 })
        });
    }

    #[inline(always)]
    fn add_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        self.min_rows([self.0.add(a[0], b[0]), self.0.add(a[1], b[1])], self.filled(MAX))
    }

    #[inline(always)]
    fn multiply_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        by_lane(a, b, u32::wrapping_mul)
    }

    #[inline(always)]
    fn min_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        [self.0.min(a[0], b[0]), self.0.min(a[1], b[1])]
    }

    #[inline(always)]
    fn max_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        [self.0.max(a[0], b[0]), self.0.max(a[1], b[1])]
    }

    #[inline(always)]
    fn xor_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        by_lane(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn equal_rows(self, a: Self::Row, b: Self::Row) -> Self::Row {
        by_lane(a, b, |a, b| if a == b { MAX } else { 0 })
    }

    #[inline(always)]
    fn least_beside(self, [low, high]: Self::Row) -> Self::Row {
        let ([beyond, _], simd) = (self.filled(MAX), self.0);
        let [left_of_low, _] = simd.straddling(beyond, low);
        let [left_of_high, right_of_low] = simd.straddling(low, high);
        let [_, right_of_high] = simd.straddling(high, beyond);
        self.min_rows([left_of_low, left_of_high], [right_of_low, right_of_high])
    }

    #[inline(always)]
    fn least(self, row: Self::Row) -> u32 {
        cast::<_, [u32; 8]>(self.0.min(row[0], row[1])).into_iter().fold(MAX, u32::min)
    }

    #[inline(always)]
    fn is_zero(self, row: Self::Row) -> bool {
        cast::<_, [u64; 4]>(self.0.max(row[0], row[1])) == [0; 4]
    }

    #[inline(always)]
    fn transpose(self, rows: &[Self::Row; SIDE], columns: &mut [Self::Row; SIDE]) {
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let square = self.0.transposed(from_fn(|row| rows[8 * down + row][across]));
            for (column, half) in columns[8 * across..].iter_mut().zip(square) {
                column[down] = half;
            }
        }
    }
}
