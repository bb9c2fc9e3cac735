//! Vectors of sixteen numbers: the rows of a square tile.
//!
//! With 16-bit numbers a row is one AVX2 register, which the AVX-512 level uses too. [`Wide`] rows
//! hold 30-bit numbers in two registers, and take about twice as long.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod wide;

pub use self::wide::Wide;

/// The numbers in a row, and the rows in a tile.
pub const SIDE: usize = 16;

/// The operations on rows. As with [`Simd`](super::Simd), callers must be `#[inline(always)]`.
pub trait RowSimd: Copy {
    /// Sixteen numbers. Each place in a row is called a lane.
    type Row: Copy;
    /// The largest number that a lane can hold. It is one less than a power of two.
    const MAX: u32;

    /// Returns the operations on 30-bit numbers, for the same CPU.
    fn wide(self) -> impl RowSimd;

    /// Returns the row that has `number` in every lane.
    fn filled(self, number: u32) -> Self::Row;
    /// Returns the row that holds `numbers`.
    fn row(self, numbers: [u16; SIDE]) -> Self::Row;
    /// Returns the low 16 bits of each lane.
    fn numbers(self, row: Self::Row) -> [u16; SIDE];
    /// Returns the row that holds `bytes`.
    fn row_of_bytes(self, bytes: &[u8; SIDE]) -> Self::Row;
    /// Returns how far each of `values` is above `base`, clamped between 0 and `MAX`. The base must
    /// be below 2^31.
    fn row_above(self, values: &[u32; SIDE], base: u32) -> Self::Row;
    /// Lowers each of `values` to `base` plus its lane of `row`, unless that lane is `MAX`.
    fn lower_to_row(self, values: &mut [u32; SIDE], base: u32, row: Self::Row);

    /// Returns the sum in each lane, or `MAX` if that is less.
    fn add_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns the product in each lane, which must not exceed `MAX`.
    fn multiply_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns the lesser number in each lane.
    fn min_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns the greater number in each lane.
    fn max_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns `a ^ b`.
    fn xor_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns `MAX` in each lane where `a` and `b` are equal, and 0 elsewhere.
    fn equal_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// Returns, for each lane, the lesser of the lanes on its two sides. An end has only one.
    fn least_beside(self, row: Self::Row) -> Self::Row;
    /// Returns the least of all lanes.
    fn least(self, row: Self::Row) -> u32;
    /// Returns whether every lane is 0.
    fn is_zero(self, row: Self::Row) -> bool;
    /// Writes the columns of a tile.
    fn transpose(self, rows: &[Self::Row; SIDE], columns: &mut [Self::Row; SIDE]);
}
