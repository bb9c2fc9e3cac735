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
///
/// That allows half a unit of the coarser number's last digit, plus a billionth of the value, and up to
/// a quarter of a unit more where single precision explains it.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    pub(crate) value: f64,
    places: u8,
    /// How far it may be from what it stands for: about half a unit of its last digit.
    rounding: f64,
    /// Whether it has no point and few digits, and so is taken to have lost only zeros.
    is_short: bool,
}

impl Written {
    /// An exact whole number.
    pub fn whole(value: f64) -> Self {
        Self { value, places: 0, rounding: 0.0, is_short: false }
    }

    pub(crate) fn with_places(value: f64, places: u8) -> Self {
        Self { value, places, rounding: 0.5 * 10f64.powi(-i32::from(places)), is_short: false }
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
        let usual_places = USUAL_DIGITS as f64 - 1.0 - value.abs().max(1.0).log10().floor();
        let is_short = !word.contains('.') && f64::from(places) < usual_places;
        let half_unit = 0.5 * 10f64.powf(if is_short { -usual_places } else { -f64::from(places) });
        // Published lengths have been through single precision, which tips some to the wrong side.
        let rounding = half_unit + (f64::from(f32::EPSILON) * value.abs()).min(half_unit / 2.0);
        Some(Self { value, places: places.clamp(0, u8::MAX.into()) as u8, rounding, is_short })
    }

    /// Its value.
    pub fn value(self) -> f64 {
        self.value
    }

    /// Whether it differs from `right` only because it was printed with too few digits, as `12` is
    /// for 12.004 by `%.4g`.
    pub(crate) fn lacks_only_digits(self, right: Self) -> bool {
        let zeros = self.value.to_string().bytes().rev().take_while(|&it| it == b'0').count();
        let rounding = 0.5 * 10f64.powi(zeros as i32);
        self.is_short && self.value != 0.0 && Self { rounding, ..self } == right
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        let error = RELATIVE_ERROR * self.value.abs().min(other.value.abs());
        let is_near = (self.value - other.value).abs() <= self.rounding.max(other.rounding) + error;
        // However coarse it is, a length is not the -1 that stands for no way.
        is_near
            && (self.value - other.value).is_finite()
            && (self.value == -1.0) == (other.value == -1.0)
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
        assert!(agrees("1.02e+03", 1015.3) && !agrees("1.02e+03", 1014.9));
        assert!(!agrees("1e999", 4.4));
    }

    #[test]
    fn too_few_digits_are_told_from_a_wrong_number() {
        let lacks = |word, value| {
            Written::parse(word).unwrap().lacks_only_digits(Written::with_places(value, 8))
        };
        assert!(lacks("1015", 1015.3) && lacks("12", 12.004) && lacks("1e+03", 1015.3));
        assert!(!lacks("1016", 1015.3) && !lacks("0", 1.0) && !lacks("1.2", 1.26));
    }
}
