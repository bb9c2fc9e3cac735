//! The account from which every command and bench takes its exit status and its last word.
//!
//! A command says what it was asked for before it starts, and then what it tested, found, or could
//! not test. So whatever it never comes to counts against it, and no note can stand beside an "ok".
//!
//! Only this module can construct a [`Status`]. An error that ends a command always means "could
//! not be tested". A finding is never an error: it must be entered in the account.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::{ExitCode, ExitStatus};

use anyhow::{Result, anyhow};

use crate::terminal::{is_closed_pipe, print_error};

/// The exit status of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Status(u8);

impl Status {
    const HELD: Self = Self(0);
    const FINDING: Self = Self(1);
    const INCOMPLETE: Self = Self(2);
    /// What `git bisect run` takes for "cannot tell".
    const SKIPPED: Self = Self(125);
    /// What shells report for a command that Ctrl-C ended.
    const INTERRUPTED: Self = Self(130);

    /// The number that the process exits with.
    pub fn code(self) -> u8 {
        self.0
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        status.0.into()
    }
}

/// What was asked, tested and found. It displays as `ok`, `FAILED` or `INCOMPLETE`.
#[derive(Debug, Default)]
pub struct Verdict {
    /// Each thing that was asked for, and the number of tests that it got.
    tests: BTreeMap<String, u64>,
    /// Why a thing, or a part of it, could not be tested.
    gaps: BTreeMap<String, String>,
    findings: u64,
    /// Whether the work ended early, for a reason that has been printed.
    is_cut_short: bool,
    skips_if_incomplete: bool,
}

impl Verdict {
    /// Does the `work` of a command, prints its error and its gaps, and returns its status.
    pub fn conclude(work: impl FnOnce(&mut Self) -> Result<()>) -> Status {
        let mut verdict = Self::default();
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut verdict)));
        match result.unwrap_or_else(|_| Err(anyhow!("the command was ended by a panic"))) {
            Err(error) if !is_closed_pipe(&error) => {
                verdict.is_cut_short = true;
                if crate::signals::exit_status().is_none() {
                    print_error(&error);
                }
            }
            _ if verdict.is_cut_short => {}
            // With standard error closed too, the status is all that is left to say it.
            _ => {
                verdict.gaps().iter().for_each(|it| _ = writeln!(io::stderr(), "not tested: {it}"))
            }
        }
        match verdict.status() {
            Status::FINDING => Status::FINDING,
            // Ctrl-C or a hang may be ending the process already.
            status => crate::signals::exit_status().unwrap_or(status),
        }
    }

    /// The status of a command that a signal ended before it came to a verdict.
    pub(crate) fn interrupted() -> Status {
        Status::INTERRUPTED
    }

    /// Says that the command tests nothing, as `list` does. It holds if it ends without an error.
    pub fn has_nothing_to_test(&mut self) {
        self.tested("the command", 1);
    }

    /// There is no "ok" until `subject` is [tested](Self::tested).
    pub fn ask(&mut self, subject: impl Display) {
        self.tested(subject, 0);
    }

    /// `subject` was asked for, and got `count` more tests, whatever they showed.
    pub fn tested(&mut self, subject: impl Display, count: u64) {
        *self.tests.entry(subject.to_string()).or_default() += count;
    }

    /// The tests showed `count` more faults, which the command itself describes.
    pub fn found(&mut self, count: u64) {
        self.findings += count;
    }

    /// The tests showed one more fault, which is printed on standard error as `description`.
    pub fn found_fault(&mut self, description: impl Display) {
        self.found(1);
        let _ = writeln!(io::stderr(), "error: {description}");
    }

    /// `subject`, or a part of it, could not be tested. Its first `reason` is kept.
    pub fn could_not_test(&mut self, subject: impl Display, reason: impl Display) {
        self.gaps.entry(subject.to_string()).or_insert_with(|| reason.to_string());
    }

    /// Takes in the account of one part of the work.
    pub fn merge(&mut self, part: Self) {
        part.tests.into_iter().for_each(|(subject, count)| self.tested(subject, count));
        part.gaps.into_iter().for_each(|(subject, reason)| self.could_not_test(subject, reason));
        self.found(part.findings);
    }

    /// Takes in the verdict of a second process of ours, which has printed its own reasons.
    pub fn adopt(&mut self, subject: impl Display, status: ExitStatus) {
        match status.code().and_then(|code| u8::try_from(code).ok()).map(Status) {
            Some(Status::HELD) => self.tested(subject, 1),
            Some(Status::FINDING) => self.found(1),
            Some(Status::INCOMPLETE) => self.is_cut_short = true,
            _ => self.could_not_test(subject, format_args!("they ended with {status}")),
        }
    }

    /// Makes the status 125 in place of 2, which `git bisect run` takes for "skip this commit".
    pub fn skip_if_incomplete(&mut self) {
        self.skips_if_incomplete = true;
    }

    /// Whether all that was asked for so far was tested, and held.
    pub fn holds(&self) -> bool {
        self.status() == Status::HELD
    }

    /// Whether any fault was found.
    pub fn has_findings(&self) -> bool {
        self.findings > 0
    }

    /// A finding outweighs a gap. An empty account is a gap too.
    fn status(&self) -> Status {
        if self.has_findings() {
            Status::FINDING
        } else if !self.is_cut_short && self.gaps().is_empty() {
            Status::HELD
        } else if self.skips_if_incomplete {
            Status::SKIPPED
        } else {
            Status::INCOMPLETE
        }
    }

    /// A line for each thing that was not tested.
    pub fn gaps(&self) -> Vec<String> {
        if self.tests.is_empty() && self.gaps.is_empty() && self.findings == 0 {
            return vec!["anything".to_owned()];
        }
        let explained = self.gaps.iter().map(|(subject, reason)| format!("{subject}: {reason}"));
        let never_run =
            self.tests.iter().filter(|&(it, &count)| count == 0 && !self.gaps.contains_key(it));
        explained.chain(never_run.map(|(subject, _)| subject.clone())).collect()
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self.status() {
            Status::HELD => "ok",
            Status::FINDING => "FAILED",
            _ => "INCOMPLETE",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_account_without_findings_is_ok() {
        let mut verdict = Verdict::default();
        assert_eq!(verdict.status(), Status::INCOMPLETE);
        verdict.ask("b");
        verdict.tested("a", 3);
        assert_eq!(verdict.gaps(), ["b"]);
        verdict.tested("b", 1);
        assert_eq!(verdict.to_string(), "ok");
        verdict.could_not_test("a", "its last input is unreadable");
        assert_eq!(verdict.to_string(), "INCOMPLETE");
        verdict.found(1);
        assert_eq!(verdict.to_string(), "FAILED");
    }

    fn status(tests: u64, findings: u64, end: fn() -> Result<()>) -> u8 {
        let work = |verdict: &mut Verdict| {
            verdict.tested("a", tests);
            verdict.found(findings);
            end()
        };
        Verdict::conclude(work).code()
    }

    #[test]
    fn a_closed_pipe_hides_neither_a_finding_nor_a_gap() {
        let closed = || Err(io::Error::from(io::ErrorKind::BrokenPipe).into());
        assert_eq!([status(1, 0, closed), status(1, 1, closed), status(0, 0, closed)], [0, 1, 2]);
    }

    #[test]
    fn an_error_or_a_panic_is_a_gap_and_hides_no_finding() {
        for end in [|| Err(anyhow!("on purpose")), || panic!("on purpose")] {
            assert_eq!([status(1, 0, end), status(1, 1, end)], [2, 1]);
        }
    }
}
