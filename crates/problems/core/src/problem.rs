//! A problem whose answer is one number, as programs that want only answers see it.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use crate::{Grid, ParseError, Variant};

/// A problem, named by the type of its input. Every value of that type is valid.
///
/// `Display` writes the judge's format and `FromStr` reads it. Only gridbench implements it.
pub trait Problem:
    Sealed + Clone + Eq + fmt::Debug + fmt::Display + FromStr<Err = ParseError> + Send + Sync + 'static
{
    /// The name on the command line.
    const NAME: &'static str;

    /// Every variant, from `naive`, the oracle, to `tuned`, the default.
    const VARIANTS: &'static [Variant<Self>];

    /// Reads an input to its end.
    fn read(source: impl Read) -> Result<Self, ParseError>;

    /// The map.
    fn grid(&self) -> &Grid;

    /// Whether the input keeps to the limits and guarantees of the contest's statement.
    fn suits_judge(&self) -> bool;

    /// The answer, by the `tuned` variant.
    fn solve(&self) -> Answer;

    /// The variant called `name`.
    fn variant(name: &str) -> Option<&'static Variant<Self>> {
        Self::VARIANTS.iter().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }
}

/// Keeps [`Problem`] open to new methods.
pub trait Sealed {}

/// An answer. It prints as the judge wants it, with -1 for [`Answer::NoWay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// Steps, cows or fuel.
    Value(u64),
    /// The task cannot be done.
    NoWay,
}

impl Answer {
    /// The number that is printed.
    pub fn to_i64(self) -> i64 {
        match self {
            Self::Value(value) => value as i64,
            Self::NoWay => -1,
        }
    }
}

#[doc(hidden)]
impl<T: Into<u64>> From<Option<T>> for Answer {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NoWay, |value| Self::Value(value.into()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_i64().fmt(out)
    }
}
