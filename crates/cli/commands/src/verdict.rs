//! The account from which every command that tests something takes its status and its last word.
//!
//! A command says what it was asked for before it starts, and then what it tested, found, or could
//! not test. So whatever it never comes to counts against it, and no note can stand beside an "ok".

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::{Error, Result};

use crate::commands::Status;
use crate::terminal::is_closed_pipe;

/// What was asked, tested and found. It displays as `ok`, `FAILED` or `INCOMPLETE`.
#[derive(Debug, Default)]
pub struct Verdict {
    /// Each thing that was asked for, and the number of tests that it got.
    tests: BTreeMap<String, u64>,
    /// Why a thing, or a part of it, could not be tested.
    gaps: BTreeMap<String, String>,
    findings: u64,
}

impl Verdict {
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

    /// A finding outweighs a gap. An empty account is a gap too.
    pub fn status(&self) -> Status {
        if self.findings > 0 {
            Status::Finding
        } else if self.gaps().is_empty() {
            Status::Fine
        } else {
            Status::Incomplete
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

    /// Lists the gaps on standard error, and gives the status. `work` is how the command's work
    /// and its printing ended: an error there is status 2, but cannot hide a finding.
    pub fn close(self, work: Result<(), impl Into<Error>>) -> Result<Status> {
        let mut stderr = io::stderr();
        match work.map_err(Into::into) {
            Err(error) if is_closed_pipe(&error) => {}
            Err(error) if self.findings == 0 => return Err(error),
            // With standard error closed too, the status is all that is left to say it.
            Err(error) => drop(writeln!(stderr, "error: {error:#}")),
            Ok(()) => {}
        }
        for gap in self.gaps() {
            let _ = writeln!(stderr, "not tested: {gap}");
        }
        Ok(self.status())
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self.status() {
            Status::Fine => "ok",
            Status::Finding => "FAILED",
            Status::Incomplete | Status::Skipped => "INCOMPLETE",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_account_without_findings_is_ok() {
        let mut verdict = Verdict::default();
        assert_eq!(verdict.status(), Status::Incomplete);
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

    #[test]
    fn a_closed_pipe_hides_neither_a_finding_nor_a_gap() {
        let status = |tests, findings| {
            let mut verdict = Verdict::default();
            verdict.tested("a", tests);
            verdict.found(findings);
            verdict.close(Err(io::Error::from(io::ErrorKind::BrokenPipe))).unwrap()
        };
        let statuses = [status(1, 0), status(1, 1), status(0, 0)];
        assert_eq!(statuses, [Status::Fine, Status::Finding, Status::Incomplete]);
    }
}
