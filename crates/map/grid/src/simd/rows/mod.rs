//! Vectors of sixteen 16-bit numbers: the rows of a square tile.
//!
//! A row is one AVX2 register, which the AVX-512 level uses too.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

/// The numbers in a row, and the rows in a tile.
pub const SIDE: usize = 16;

/// The operations on rows. As with [`Simd`](super::Simd), callers must be `#[inline(always)]`.
pub trait RowSimd: Copy {
    /// Sixteen numbers.
    type Row: Copy;

    /// The row that holds `numbers`.
    fn row(self, numbers: [u16; SIDE]) -> Self::Row;
    /// The numbers of `row`.
    fn numbers(self, row: Self::Row) -> [u16; SIDE];
    /// The row that holds `bytes`.
    fn row_of_bytes(self, bytes: &[u8; SIDE]) -> Self::Row;
    /// How far each of `values` is above `base`, held between 0 and `u16::MAX`. The base must be
    /// below 2^31.
    fn row_above(self, values: &[u32; SIDE], base: u32) -> Self::Row;
    /// Lowers each of `values` to `base` plus its lane of `row`, unless that lane is `u16::MAX`.
    fn lower_to_row(self, values: &mut [u32; SIDE], base: u32, row: Self::Row);

    /// The sum in each lane, which stops at `u16::MAX`.
    fn add_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// The product in each lane, which wraps.
    fn multiply_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// The lesser in each lane.
    fn min_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// The greater in each lane.
    fn max_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// `a ^ b`.
    fn xor_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// `u16::MAX` in each lane where `a` and `b` are equal, and 0 elsewhere.
    fn equal_rows(self, a: Self::Row, b: Self::Row) -> Self::Row;
    /// For each lane, the lesser of the lanes on its two sides. An end has only one.
    fn least_beside(self, row: Self::Row) -> Self::Row;
    /// The least of all lanes.
    fn least(self, row: Self::Row) -> u16;
    /// Whether every lane is 0.
    fn is_zero(self, row: Self::Row) -> bool;
    /// Writes the columns of a tile.
    fn transpose(self, rows: &[Self::Row; SIDE], columns: &mut [Self::Row; SIDE]);
}
