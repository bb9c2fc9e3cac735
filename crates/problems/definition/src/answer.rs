//! The answer to any problem: one number, or a list of them.

use std::fmt;
use std::io::Read;

use gridbench_core::{Answer, ParseError};
use gridbench_grid::text::Scanner;

/// An answer as it is printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyAnswer {
    /// Wide enough for whatever a program's overflow prints.
    Number(i128),
    /// A number a line.
    List(Vec<i64>),
}

impl AnyAnswer {
    /// Reads an answer file or a program's output. Blanks and line ends do not count.
    pub fn read(mut source: impl Read, is_list: bool) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(&mut source);
        if !is_list {
            scanner.peek_past_lines()?;
            let (number, _) = scanner.integer("an answer")?;
            return scanner.end_input("the answer").map(|()| Self::Number(number));
        }
        let mut list = Vec::new();
        while scanner.peek_past_lines()?.is_some() {
            let (number, location) = scanner.integer("a whole number")?;
            list.push(number.try_into().map_err(|_| location.error("the number is too large"))?);
        }
        Ok(Self::List(list))
    }

    /// The number, or the sum of the list, as records keep it.
    pub fn sum(&self) -> i64 {
        match self {
            Self::Number(number) => (*number).clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            Self::List(list) => list.iter().fold(0, |sum, &it| sum.saturating_add(it)),
        }
    }

    /// In a few words, however long a list is.
    pub fn brief(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::List(list) if list.len() > 8 || list.is_empty() => {
                format!("a list of {} numbers", list.len())
            }
            Self::List(list) => list.iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
        }
    }
}

/// Every number with a line end after it.
impl fmt::Display for AnyAnswer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => writeln!(out, "{number}"),
            Self::List(list) => list.iter().try_for_each(|number| writeln!(out, "{number}")),
        }
    }
}

/// What a variant may return: `Answer`, `i32`, `i64`, `u32`, `u64` or `usize`, an `Option` of one
/// of those, or a `Vec` of any of them.
///
/// `None` is printed as -1, and a `Vec` as a number a line. Only gridbench implements this.
pub trait ToAnswer: Send + 'static {
    #[doc(hidden)]
    const IS_LIST: bool;

    #[doc(hidden)]
    fn to_answer(&self) -> AnyAnswer;
}

/// One number of an answer.
pub trait Number: Copy + Send + 'static {
    fn widened(self) -> i128;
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

impl<T: Number> Number for Option<T> {
    fn widened(self) -> i128 {
        self.map_or(-1, T::widened)
    }
}

impl<T: Number> ToAnswer for T {
    const IS_LIST: bool = false;

    fn to_answer(&self) -> AnyAnswer {
        AnyAnswer::Number(self.widened())
    }
}

impl<T: Number> ToAnswer for Vec<T> {
    const IS_LIST: bool = true;

    fn to_answer(&self) -> AnyAnswer {
        AnyAnswer::List(self.iter().map(|it| it.widened().min(i64::MAX.into()) as i64).collect())
    }
}
