//! The length of an eight-way path.

use std::fmt;

use gridbench_grid::Pos;

/// The two kinds of step as whole numbers of one small unit. `diagonal / straight` is a convergent of √2,
/// so no fraction with a smaller denominator lies between the two. So the units put two paths in the
/// right order, unless their numbers of diagonal steps differ by `straight` or more.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The units of a straight step.
    pub straight: u64,
    /// The units of a diagonal step. Its square must be 1 less than twice that of `straight`.
    pub diagonal: u64,
}

impl Scale {
    /// Returns the units of so many steps.
    #[inline(always)]
    pub fn units(self, straight: u32, diagonal: u32) -> u64 {
        u64::from(straight) * self.straight + u64::from(diagonal) * self.diagonal
    }

    /// Returns the straight and the diagonal steps that have so many `units`.
    #[inline(always)]
    pub fn steps(self, units: u64) -> (u32, u32) {
        let Self { straight, diagonal } = self;
        // `diagonal` squared is -1 modulo `straight`, so this undoes the multiplication by it.
        let diagonals = units % straight * (2 * straight - diagonal) % straight;
        (((units - diagonals * diagonal) / straight) as u32, diagonals as u32)
    }
}

/// The scale of a [`Length`]. Its `straight` is over three times the cells of the largest map.
const SCALE: Scale = Scale { straight: 225_058_681, diagonal: 318_281_039 };

/// A whole number of straight steps, and one of diagonal steps that count √2 each. Lengths compare
/// exactly, however close they are.
///
/// It prints with 8 decimals, unless the format asks for others.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub(super) u64);

impl Length {
    /// Internal: returns the length of so many steps.
    #[doc(hidden)]
    #[inline]
    pub fn new(straight: u32, diagonal: u32) -> Self {
        Self(SCALE.units(straight, diagonal))
    }

    /// Internal: returns the length between two cells when nothing is in the way.
    #[doc(hidden)]
    #[inline]
    pub fn between(a: Pos, b: Pos) -> Self {
        let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        Self::new(rows.abs_diff(cols), rows.min(cols))
    }

    /// Returns the number of straight steps.
    pub fn straight_steps(self) -> u32 {
        SCALE.steps(self.0).0
    }

    /// Returns the number of diagonal steps.
    pub fn diagonal_steps(self) -> u32 {
        SCALE.steps(self.0).1
    }

    /// Returns the length as a number.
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
