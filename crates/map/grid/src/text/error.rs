//! What is wrong with an input, and where.

use std::fmt;

/// A place in the text. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The line.
    pub line: u64,
    /// The column.
    pub column: u64,
}

impl Location {
    /// An error at this place.
    #[cold]
    pub fn error(self, cause: impl fmt::Display) -> ParseError {
        ParseError { location: self, cause: cause.to_string(), takes_hints: true }
    }

    /// An error that is complete as it is: `with_hint` adds nothing to it.
    pub(super) fn whole_error(self, cause: impl fmt::Display) -> ParseError {
        ParseError { takes_hints: false, ..self.error(cause) }
    }
}

/// An input that cannot be read, with the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", location.line, location.column)]
pub struct ParseError {
    location: Location,
    cause: String,
    takes_hints: bool,
}

impl ParseError {
    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.location.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> u64 {
        self.location.column
    }

    /// Internal: replaces an error in a file's first line with one that says the file's form is
    /// unknown. `forms` describes the forms that can be read. An error that is already complete is
    /// returned unchanged.
    #[doc(hidden)]
    pub fn as_unknown_form(self, forms: &str) -> Self {
        match self.takes_hints {
            true => self
                .location
                .whole_error(format_args!("this is no form that gridbench reads; {forms}")),
            false => self,
        }
    }

    /// Internal: the same error with advice after its cause.
    #[doc(hidden)]
    pub fn with_hint(self, hint: &str) -> Self {
        match self.takes_hints {
            true => self.location.error(format_args!("{}; {hint}", self.cause)),
            false => self,
        }
    }
}
