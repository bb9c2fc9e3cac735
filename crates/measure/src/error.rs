//! Why a measurement could not be made.

use std::io;

use gridbench_problems::Answer;

/// A measurement that failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A time would have been that of a wrong answer.
    #[error(transparent)]
    Wrong(#[from] WrongAnswer),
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

/// An answer that differs from the referee's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{entrant} gives {answer} and {referee} {expected}")]
pub struct WrongAnswer {
    /// Who gave it.
    pub entrant: String,
    /// What they gave.
    pub answer: Answer,
    /// Who says otherwise.
    pub referee: String,
    /// What the referee gave.
    pub expected: Answer,
    /// The input's place in its pool.
    pub input: usize,
}
