//! One file a command.

mod check;
mod compare;
mod count;
mod diff;
#[cfg_attr(not(feature = "full"), path = "full/absent.rs")]
mod full;
mod generate;
mod list;
pub mod probe;
mod slow;
mod solve;
mod stress;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::arguments::Machine;
use crate::signals;

/// Solve, generate, cross-check, stress-test and benchmark shortest-path problems on grids
#[derive(Debug, Parser)]
#[command(
    name = "gridbench",
    version,
    after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench solve treasure
  gridbench check

Exit status: 0 all was tested, and held; 1 a finding, such as a wrong answer; 2 bad input, or something that was \
asked for could not be tested."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    machine: Machine,
}

#[derive(Debug, Subcommand)]
enum Command {
    List(list::List),
    Solve(solve::Solve),
    Gen(generate::Generate),
    Check(check::Check),
    Stress(stress::Stress),
    Compare(compare::Compare),
    #[command(hide = true)]
    Probe(probe::Probe),
    Count(count::Count),
    Diff(diff::Diff),
    #[command(flatten)]
    Full(full::Command),
}

/// How a command that ran to its end came out, which is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine,
    Finding,
    /// Something that was asked for could not be tested.
    Incomplete,
    /// There was nothing to judge, and the caller asked to be told so.
    Skipped,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Fine => 0,
            Self::Finding => 1,
            Self::Incomplete => 2,
            // What `git bisect run` takes for "cannot tell".
            Self::Skipped => 125,
        }
    }
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let machine = &self.machine;
        machine.set_threads()?;
        // These two write no output, and are timed as whole processes.
        if !matches!(self.command, Command::Solve(_) | Command::Probe(_)) {
            signals::watch()?;
        }
        match self.command {
            Command::List(command) => command.run(),
            Command::Solve(command) => command.run(machine),
            Command::Gen(command) => command.run(machine),
            Command::Check(command) => command.run(machine),
            Command::Stress(command) => command.run(machine),
            Command::Compare(command) => command.run(machine),
            Command::Probe(command) => command.run(),
            Command::Count(command) => command.run(machine),
            Command::Diff(command) => command.run(machine),
            Command::Full(command) => command.run(machine),
        }
    }
}
