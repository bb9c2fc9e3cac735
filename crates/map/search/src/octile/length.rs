//! The length of an eight-way path.

use std::fmt;

use gridbench_grid::Pos;

/// `DIAGONAL / STRAIGHT` is a convergent of √2, so no fraction with a smaller denominator lies
/// between the two. Two paths are therefore ordered rightly unless their diagonal steps differ by
/// `STRAIGHT`, which is over three times the cells of the largest map.
const STRAIGHT: u64 = 225_058_681;
const DIAGONAL: u64 = 318_281_039;

/// A whole number of straight steps, and one of diagonal steps that count √2 each. Lengths compare
/// exactly, however close they are.
///
/// It prints with 8 decimals, unless the format asks for others.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub(super) u64);

impl Length {
    /// Internal: the length of so many steps.
    #[doc(hidden)]
    #[inline]
    pub fn new(straight: u32, diagonal: u32) -> Self {
        Self(u64::from(straight) * STRAIGHT + u64::from(diagonal) * DIAGONAL)
    }

    /// Internal: the length between two cells when nothing is in the way.
    #[doc(hidden)]
    #[inline]
    pub fn between(a: Pos, b: Pos) -> Self {
        let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        Self::new(rows.abs_diff(cols), rows.min(cols))
    }

    /// The number of straight steps.
    pub fn straight_steps(self) -> u32 {
        ((self.0 - u64::from(self.diagonal_steps()) * DIAGONAL) / STRAIGHT) as u32
    }

    /// The number of diagonal steps.
    pub fn diagonal_steps(self) -> u32 {
        // `DIAGONAL` squared is -1 modulo `STRAIGHT`, so this undoes the multiplication by it.
        (self.0 % STRAIGHT * (2 * STRAIGHT - DIAGONAL) % STRAIGHT) as u32
    }

    /// The length as a number.
    #[inline]
    pub fn to_f64(self) -> f64 {
        let diagonal = f64::from(self.diagonal_steps()) * std::f64::consts::SQRT_2;
        f64::from(self.straight_steps()) + diagonal
    }
}

impl std::ops::Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = out.precision().unwrap_or(8);
        out.pad_integral(true, "", &format!("{:.decimals$}", self.to_f64()))
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} + {}√2", self.straight_steps(), self.diagonal_steps())
    }
}
