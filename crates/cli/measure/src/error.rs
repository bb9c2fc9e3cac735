//! Why a measurement could not be made.

use std::io;

/// A measurement that failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A time would have been that of a wrong answer, on this case.
    #[error("{0}, input {input} of the pool: {1}", input = .1.input)]
    Wrong(String, Box<WrongAnswer>),
    /// A program could not be started or talked to.
    #[error("cannot run {program}")]
    Start {
        /// Its name.
        program: String,
        /// What the system said.
        source: io::Error,
    },
    /// Something ran, and did not give what it should.
    #[error("{what} failed: {cause}")]
    Failed {
        /// What ran.
        what: String,
        /// How it ended, or what it said.
        cause: String,
    },
}

impl Error {
    /// `what` ran, and failed with `cause`.
    pub fn failed(what: impl ToString, cause: impl ToString) -> Self {
        Self::Failed { what: what.to_string(), cause: cause.to_string() }
    }
}

/// An answer that differs from the reference's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{benchmark} gives {answer} and {reference} {expected}")]
pub struct WrongAnswer {
    /// Who gave it.
    pub benchmark: String,
    /// What they gave.
    pub answer: String,
    /// Who says otherwise.
    pub reference: String,
    /// What the reference gave.
    pub expected: String,
    /// The input's place in its pool.
    pub input: usize,
}

/// Fails with `fault`, if there is one, and says which input of `case` it is on.
pub fn require_right(fault: Option<WrongAnswer>, case: &str) -> Result<(), Error> {
    fault.map_or(Ok(()), |fault| Err(Error::Wrong(case.to_owned(), fault.into())))
}
