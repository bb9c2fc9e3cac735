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

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};

use crate::arguments::MachineFlags;
use crate::verdict::Verdict;
use crate::{signals, source};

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
    machine: MachineFlags,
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

impl Cli {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        let machines = self.machine.combinations();
        ensure!(
            machines.len() == 1 || matches!(self.command, Command::Compare(_)),
            "only `compare` takes a list for --simd or --threads"
        );
        let machine = &machines[0];
        machine.set_threads()?;
        // These two write no output, and are timed as whole processes.
        if !matches!(self.command, Command::Solve(_) | Command::Probe(_)) {
            signals::watch()?;
        }
        // These report on this program's own variants. The commands that track build their own.
        let judges_variants = match &self.command {
            Command::Check(command) => command.checks_variants(),
            Command::Stress(command) => command.tests_a_variant(),
            Command::Compare(_) => true,
            Command::Full(command) => command.judges_variants(),
            _ => false,
        };
        if judges_variants {
            source::require_current()?;
        }
        match self.command {
            Command::List(command) => command.run(verdict),
            Command::Solve(command) => command.run(machine, verdict),
            Command::Gen(command) => command.run(machine, verdict),
            Command::Check(command) => command.run(machine, verdict),
            Command::Stress(command) => command.run(machine, verdict),
            Command::Compare(command) => command.run(&machines, verdict),
            Command::Probe(command) => command.run(verdict),
            Command::Count(command) => command.run(machine, verdict),
            Command::Diff(command) => command.run(machine, verdict),
            Command::Full(command) => command.run(machine, verdict),
        }
    }
}
