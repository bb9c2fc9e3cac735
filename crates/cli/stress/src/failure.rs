//! An input, and the run that went wrong on it.

use std::time::Duration;

use gridbench_definition::{AnyAnswer, AnyInput, Attempt};

use crate::outcome::{Fault, Outcome};
use crate::program::{Access, Run};

/// A failure.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The input.
    pub input: AnyInput,
    /// Its answer. A crash is a failure even where no reference gives one.
    pub expected: Option<AnyAnswer>,
    /// The kind of failure.
    pub fault: Fault,
    /// What the solution did.
    pub run: Run,
    /// Whether the solution also passes the input at times, with nothing else running.
    pub comes_and_goes: bool,
}

impl Failure {
    /// The failure, unless `run` gave `expected`.
    pub fn of(input: AnyInput, expected: impl Into<Option<AnyAnswer>>, run: Run) -> Option<Self> {
        let expected = expected.into();
        run.outcome.fault(expected.as_ref()).map(|fault| Self {
            input,
            expected,
            fault,
            run,
            comes_and_goes: false,
        })
    }

    /// Whether the answer is right as far as it goes, and only has too few digits.
    pub fn lacks_only_digits(&self) -> bool {
        matches!((&self.run.outcome, &self.expected), (Outcome::Printed(answer), Some(right)) if answer.lacks_only_digits(right))
    }

    /// What the solution did, as a phrase that can follow its name, and then the right answer.
    pub fn contrast(&self) -> [String; 2] {
        match (&self.run.outcome, &self.expected) {
            (Outcome::Printed(answer), Some(expected)) => {
                let [answer, expected] = self.input.contrast(answer, expected);
                [format!("gives {answer}"), expected]
            }
            (other, expected) => [
                other.to_string(),
                expected.as_ref().map_or("unknown".to_owned(), AnyAnswer::brief),
            ],
        }
    }
}

impl Run {
    /// A variant's run, unless it does not take the input.
    pub(crate) fn of(attempt: Attempt) -> Option<Self> {
        let (outcome, time, stderr) = match attempt {
            Attempt::NotApplicable => return None,
            Attempt::Answered(answer, time) => (Outcome::Printed(answer), time, String::new()),
            Attempt::Panicked(message) => {
                (Outcome::Crashed("a panic".into()), Duration::ZERO, message)
            }
            Attempt::Overran(time) => (Outcome::TimedOut, time, String::new()),
        };
        Some(Self {
            outcome,
            stderr,
            time,
            usage: None,
            access: Access::default(),
            may_have_overflowed: false,
        })
    }
}
