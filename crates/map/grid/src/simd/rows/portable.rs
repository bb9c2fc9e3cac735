//! The level that runs anywhere: a row is two 128-bit registers.

use std::array::from_fn;

use super::{RowSimd, SIDE, Wide};
use crate::simd::portable::pair::{self, Pair, between, shl, shr};
use crate::simd::{Portable, cast};

type Row = [Pair; 2];

impl RowSimd for Portable {
    type Row = Row;
    const MAX: u32 = u16::MAX as u32;

    #[inline(always)]
    fn wide(self) -> impl RowSimd {
        Wide(self)
    }

    #[inline(always)]
    fn filled(self, number: u32) -> Row {
        cast([number as u16; SIDE])
    }

    #[inline(always)]
    fn row(self, numbers: [u16; SIDE]) -> Row {
        cast(numbers)
    }

    #[inline(always)]
    fn numbers(self, row: Row) -> [u16; SIDE] {
        cast(row)
    }

    #[inline(always)]
    fn row_of_bytes(self, bytes: &[u8; SIDE]) -> Row {
        self.row(from_fn(|at| bytes[at].into()))
    }

    #[inline(always)]
    fn row_above(self, values: &[u32; SIDE], base: u32) -> Row {
        // Cap before subtracting. For WebAssembly's vectors, Rust 1.96 compiles a last `min(65535)` to
        // an instruction that takes its input as signed, and so turns `u32::MAX` into 0.
        let top = base.saturating_add(u16::MAX.into());
        self.row(from_fn(|at| values[at].min(top).saturating_sub(base) as u16))
    }

    #[inline(always)]
    fn lower_to_row(self, values: &mut [u32; SIDE], base: u32, row: Row) {
        // Widen `u16::MAX` to `u32::MAX`, and cap it so that adding the base gives that again.
        let high = self.equal_rows(row, self.row([u16::MAX; SIDE]));
        let mut quarters: [Pair; 4] = cast(*values);
        for (at, quarter) in quarters.iter_mut().enumerate() {
            let above = zip(row[at / 2], high[at / 2])[at % 2];
            let new = pair::add_32(pair::min_32(above, cast([!base; 4])), cast([base; 4]));
            *quarter = pair::min_32(*quarter, new);
        }
        *values = cast(quarters);
    }

    #[inline(always)]
    fn add_rows(self, a: Row, b: Row) -> Row {
        [pair::add_16(a[0], b[0]), pair::add_16(a[1], b[1])]
    }

    #[inline(always)]
    fn multiply_rows(self, a: Row, b: Row) -> Row {
        [pair::multiply_16(a[0], b[0]), pair::multiply_16(a[1], b[1])]
    }

    #[inline(always)]
    fn min_rows(self, a: Row, b: Row) -> Row {
        [pair::min_16(a[0], b[0]), pair::min_16(a[1], b[1])]
    }

    #[inline(always)]
    fn max_rows(self, a: Row, b: Row) -> Row {
        [pair::max_16(a[0], b[0]), pair::max_16(a[1], b[1])]
    }

    #[inline(always)]
    fn xor_rows(self, a: Row, b: Row) -> Row {
        [pair::xor(a[0], b[0]), pair::xor(a[1], b[1])]
    }

    #[inline(always)]
    fn equal_rows(self, a: Row, b: Row) -> Row {
        [pair::equal_16(a[0], b[0]), pair::equal_16(a[1], b[1])]
    }

    #[inline(always)]
    fn least_beside(self, [low, high]: Row) -> Row {
        let max = cast([u16::MAX; 8]);
        let (before, middle, after) = (between(max, low), between(low, high), between(high, max));
        let beside = |before, own, after| {
            let left = pair::or(shl(own, 16), shr(before, 48));
            pair::min_16(left, pair::or(shr(own, 16), shl(after, 48)))
        };
        [beside(before, low, middle), beside(middle, high, after)]
    }

    #[inline(always)]
    fn least(self, [low, high]: Row) -> u32 {
        cast::<_, [u16; 8]>(pair::min_16(low, high)).into_iter().fold(u16::MAX, u16::min).into()
    }

    #[inline(always)]
    fn is_zero(self, [low, high]: Row) -> bool {
        cast::<_, u128>(pair::or(low, high)) == 0
    }

    #[inline(always)]
    fn transpose(self, rows: &[Row; SIDE], columns: &mut [Row; SIDE]) {
        for quarter in 0..4 {
            // Interleaving its two halves three times transposes a square of 8 x 8.
            let (down, across) = (quarter / 2, quarter % 2);
            let mut square: [Pair; 8] = from_fn(|at| rows[8 * down + at][across]);
            for _ in 0..3 {
                let old = square;
                for at in 0..4 {
                    [square[2 * at], square[2 * at + 1]] = zip(old[at], old[at + 4]);
                }
            }
            for (column, numbers) in columns[8 * across..].iter_mut().zip(square) {
                column[down] = numbers;
            }
        }
    }
}

/// The 16-bit numbers of `a` and `b` in turn.
#[inline(always)]
fn zip(a: Pair, b: Pair) -> [Pair; 2] {
    [pair::zip_low_16(a, b), pair::zip_high_16(a, b)]
}
