//! Numbers that need not be whole, and how far two of them must agree.

use std::fmt;

/// Sums of square roots differ by this share of their size between two right solvers, and in
/// published files, whose √2 may have only ten digits.
const RELATIVE_ERROR: f64 = 1e-9;
/// C and C++ print this many digits by default, and drop the zeros at the end. So 1492.004 is `1492`.
const USUAL_DIGITS: usize = 6;

/// An answer that need not be whole, and is printed with `PLACES` decimals.
///
/// Return it from a variant, alone or in an `Option` or a `Vec`. A program's output and an answer
/// file are held to it as far as their digits go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal<const PLACES: u8>(pub f64);

/// A number with the precision that it is written in. Two are equal if the finer rounds to the other.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    pub(crate) value: f64,
    places: u8,
    /// How far it may be from what it stands for: about half a unit of its last digit.
    rounding: f64,
}

impl Written {
    pub(crate) fn whole(value: f64) -> Self {
        Self { value, places: 0, rounding: 0.0 }
    }

    pub(crate) fn with_places(value: f64, places: u8) -> Self {
        Self { value, places, rounding: 0.5 * 10f64.powi(-i32::from(places)) }
    }

    /// Its digits without the point.
    pub(crate) fn digits(self) -> i64 {
        (self.value * 10f64.powi(self.places.into())).round() as i64
    }

    /// The number that `word` is, such as `3`, `3.41` or `1.2e+06`.
    pub fn parse(word: &str) -> Option<Self> {
        let value: f64 = word.parse().ok()?;
        let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let places = (decimals as i32).saturating_sub(exponent.parse().ok()?);
        // `3` or `1e+06` has lost its zeros, and not its precision.
        let least_places = USUAL_DIGITS as f64 - 1.0 - value.abs().max(1.0).log10().floor();
        let least_places = if word.contains('.') { least_places.min(0.0) } else { least_places };
        let half_unit = 0.5 * 10f64.powf(-f64::from(places).max(least_places));
        // Published lengths have been through single precision, which tips some to the wrong side.
        let rounding = half_unit + (f64::from(f32::EPSILON) * value.abs()).min(half_unit / 2.0);
        Some(Self { value, places: places.clamp(0, u8::MAX.into()) as u8, rounding })
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        let error = RELATIVE_ERROR * self.value.abs().min(other.value.abs());
        let is_near = (self.value - other.value).abs() <= self.rounding.max(other.rounding) + error;
        // However coarse it is, a length is not the -1 that stands for no way.
        is_near && (self.value == -1.0) == (other.value == -1.0)
    }
}

impl fmt::Display for Written {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:.*}", self.places.into(), self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_held_to_the_digits_that_it_has() {
        let agrees = |word, value| Written::parse(word) == Some(Written::with_places(value, 8));
        let root = 2f64.sqrt();
        for word in ["3.41421356", "3.41421", "3.4", "3.414213562373095", "341.4e-2"] {
            assert!(agrees(word, 2.0 + root), "{word}");
        }
        for word in ["3.41421358", "3.42", "3", "3.00", "-1", "nan", "inf", "0e9", "x"] {
            assert!(!agrees(word, 2.0 + root), "{word}");
        }
        assert!(
            agrees("3", 3.0) && agrees("141421", 1e5 * root) && agrees("1.41421e+06", 1e6 * root)
        );
        assert!(agrees("1414.21356200", 1000.0 * root), "as with a short √2");
        assert!(agrees("1492", 1492.00418408) && !agrees("1492", 1492.006));
        assert!(agrees("99.8822", 99.88225099) && !agrees("99.8822", 99.88227));
    }
}
