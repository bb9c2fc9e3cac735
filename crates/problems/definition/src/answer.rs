//! The answer to any problem: one number, or a list of them.

use std::fmt;
use std::io::Read;

use gridbench_core::{Answer, ParseError};
use gridbench_grid::text::Scanner;

use crate::decimal::{Decimal, Written};

/// Far more bytes than a number needs.
const LONGEST_NUMBER: usize = 63;

/// What the answers of one problem look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnswerForm {
    /// Whether it is a list, and not one number.
    pub is_list: bool,
    /// Whether its numbers need not be whole.
    pub has_decimals: bool,
}

/// An answer as it is printed.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyAnswer {
    /// Wide enough for whatever a program's overflow prints.
    Number(i128),
    /// A number a line.
    List(Vec<i64>),
    /// One number or a list, which need not be whole.
    Decimals(Vec<Written>),
}

impl AnyAnswer {
    /// Reads an answer file or a program's output. Blanks and line ends do not count.
    pub fn read(mut source: impl Read, form: AnswerForm) -> Result<Self, ParseError> {
        let scanner = &mut Scanner::new(&mut source);
        Ok(match form {
            AnswerForm { has_decimals: true, is_list } => {
                Self::Decimals(read_numbers(scanner, is_list, |it| {
                    let (word, location) = it.word("a number", LONGEST_NUMBER)?;
                    let number = Written::parse(&word).filter(|it| it.value.is_finite());
                    number.ok_or_else(|| {
                        location.error(format_args!("expected a number, found {word:?}"))
                    })
                })?)
            }
            AnswerForm { is_list: true, .. } => Self::List(read_numbers(scanner, true, |it| {
                let (number, location) = it.integer("a whole number")?;
                number.try_into().map_err(|_| location.error("the number is too large"))
            })?),
            _ => Self::Number(read_numbers(scanner, false, |it| it.integer("an answer"))?[0].0),
        })
    }

    /// The answer that is one whole `number`, in `form`.
    pub fn whole(number: i64, form: AnswerForm) -> Self {
        match form {
            AnswerForm { has_decimals: true, .. } => {
                Self::Decimals(vec![Written::whole(number as f64)])
            }
            AnswerForm { is_list: true, .. } => Self::List(vec![number]),
            _ => Self::Number(number.into()),
        }
    }

    /// How many numbers it has.
    pub fn len(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::List(list) => list.len(),
            Self::Decimals(list) => list.len(),
        }
    }

    /// Whether it is an empty list.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its number at the place `at`, to print.
    pub fn number(&self, at: usize) -> &dyn fmt::Display {
        match self {
            Self::Number(number) => number,
            Self::List(list) => &list[at],
            Self::Decimals(list) => &list[at],
        }
    }

    /// The first place at which two lists both have a number, and differ.
    pub(crate) fn first_difference(&self, other: &Self) -> Option<usize> {
        match (self, other) {
            (Self::List(ours), Self::List(other)) => {
                ours.iter().zip(other).position(|(a, b)| a != b)
            }
            (Self::Decimals(ours), Self::Decimals(other)) => {
                ours.iter().zip(other).position(|(a, b)| a != b)
            }
            _ => None,
        }
    }

    /// Whether it differs from `right` only in numbers that were printed with too few digits.
    pub fn lacks_only_digits(&self, right: &Self) -> bool {
        let (Self::Decimals(ours), Self::Decimals(right)) = (self, right) else { return false };
        let is_close =
            |(ours, right): (&Written, &Written)| ours == right || ours.lacks_only_digits(*right);
        ours.len() == right.len() && ours.iter().zip(right).all(is_close)
    }

    /// The list of its numbers at `places`, with -1 for `None`.
    pub(crate) fn picked(self, places: impl Iterator<Item = Option<usize>>) -> Self {
        match self {
            Self::Number(_) => self,
            Self::List(list) => Self::List(places.map(|at| at.map_or(-1, |at| list[at])).collect()),
            Self::Decimals(list) => Self::Decimals(
                places.map(|at| at.map_or(Written::whole(-1.0), |at| list[at])).collect(),
            ),
        }
    }

    /// The number, or the sum of the list, as records keep it: rounded to a whole number.
    pub fn sum(&self) -> i64 {
        match self {
            Self::Number(number) => (*number).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            Self::List(list) => list.iter().fold(0, |sum, &it| sum.saturating_add(it)),
            Self::Decimals(list) => list.iter().map(|it| it.value).sum::<f64>().round() as i64,
        }
    }

    /// As [`sum`](Self::sum), with each number in units of its last decimal, so that none is lost.
    pub fn checksum(&self) -> i64 {
        match self {
            Self::Decimals(list) => list.iter().fold(0, |sum, it| sum.wrapping_add(it.digits())),
            _ => self.sum(),
        }
    }

    /// In a few words, however long a list is.
    pub fn brief(&self) -> String {
        match self.len() {
            count @ 1..=8 => {
                Vec::from_iter((0..count).map(|at| self.number(at).to_string())).join(" ")
            }
            count => format!("a list of {count} numbers"),
        }
    }
}

/// Reads one number, or a list of them, to the end of the input.
fn read_numbers<T>(
    scanner: &mut Scanner<'_>,
    is_list: bool,
    read: impl Fn(&mut Scanner<'_>) -> Result<T, ParseError>,
) -> Result<Vec<T>, ParseError> {
    let mut numbers = Vec::new();
    while scanner.peek_past_lines()?.is_some() || !is_list {
        numbers.push(read(scanner)?);
        if !is_list {
            return scanner.end_input("the answer").map(|()| numbers);
        }
    }
    Ok(numbers)
}

/// Every number with a line end after it.
impl fmt::Display for AnyAnswer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.len()).try_for_each(|at| writeln!(out, "{}", self.number(at)))
    }
}

/// What a variant may return: `Answer`, `i32`, `i64`, `u32`, `u64`, `usize` or [`Decimal`], an
/// `Option` of one of those, or a `Vec` of any of them.
///
/// `None` is printed as -1, and a `Vec` as a number a line. Only gridbench implements this.
pub trait ToAnswer: Send + 'static {
    #[doc(hidden)]
    const FORM: AnswerForm;

    #[doc(hidden)]
    fn to_answer(&self) -> AnyAnswer;
}

/// One number of an answer.
pub trait Number: Copy + Send + 'static {
    const HAS_DECIMALS: bool = false;

    fn widened(self) -> i128;

    fn written(self) -> Written {
        Written::whole(self.widened() as f64)
    }
}

macro_rules! numbers {
    ($($integer:ty),+) => {$(
        impl Number for $integer {
            fn widened(self) -> i128 {
                self as i128
            }
        }
    )+};
}

numbers!(i32, i64, u32, u64, usize);

impl Number for Answer {
    fn widened(self) -> i128 {
        self.to_i64().into()
    }
}

impl<const PLACES: u8> Number for Decimal<PLACES> {
    const HAS_DECIMALS: bool = true;

    fn widened(self) -> i128 {
        self.0.round() as i128
    }

    fn written(self) -> Written {
        Written::with_places(self.0, PLACES)
    }
}

impl<T: Number> Number for Option<T> {
    const HAS_DECIMALS: bool = T::HAS_DECIMALS;

    fn widened(self) -> i128 {
        self.map_or(-1, T::widened)
    }

    fn written(self) -> Written {
        self.map_or(Written::whole(-1.0), T::written)
    }
}

impl<T: Number> ToAnswer for T {
    const FORM: AnswerForm = AnswerForm { is_list: false, has_decimals: T::HAS_DECIMALS };

    fn to_answer(&self) -> AnyAnswer {
        match T::HAS_DECIMALS {
            true => AnyAnswer::Decimals(vec![self.written()]),
            false => AnyAnswer::Number(self.widened()),
        }
    }
}

impl<T: Number> ToAnswer for Vec<T> {
    const FORM: AnswerForm = AnswerForm { is_list: true, has_decimals: T::HAS_DECIMALS };

    fn to_answer(&self) -> AnyAnswer {
        let whole = |it: &T| it.widened().min(i64::MAX.into()) as i64;
        match T::HAS_DECIMALS {
            true => AnyAnswer::Decimals(self.iter().map(|it| it.written()).collect()),
            false => AnyAnswer::List(self.iter().map(whole).collect()),
        }
    }
}
