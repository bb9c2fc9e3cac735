//! Why a measurement could not be made, and what a benchmark can do wrong.

use std::{fmt, io};

/// A measurement that failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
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

/// What a benchmark did wrong: it gave a wrong answer, or it panicked or crashed.
///
/// This is a finding, so it does not implement `Error`. That keeps `?` from turning it into
/// "could not be tested".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The benchmark's label.
    pub benchmark: String,
    /// What it did, as a phrase that can follow its label.
    pub how: String,
    /// The place of the input in its pool.
    pub input: usize,
}

impl Fault {
    /// Describes the fault together with the `case` and the input that it was found on.
    pub fn on(&self, case: &str) -> String {
        format!("{case}, input {} of the pool: {self}", self.input)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.benchmark, self.how)
    }
}
