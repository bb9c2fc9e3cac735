//! The commands that need the cargo feature `full`.

mod completions;
mod draw;
mod profile;
mod record;
mod report;

use anyhow::Result;
use clap::Subcommand;

use crate::arguments::Machine;
use crate::verdict::Verdict;

#[derive(Debug, Subcommand)]
pub enum Command {
    Draw(draw::Draw),
    Profile(profile::Profile),
    Record(record::Record),
    Report(report::Report),
    Completions(completions::Completions),
}

impl Command {
    /// Whether it reports on the variants of this very program.
    pub fn judges_variants(&self) -> bool {
        match self {
            Self::Draw(command) => command.shows_variants(),
            other => matches!(other, Self::Profile(_) | Self::Report(_)),
        }
    }

    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        match self {
            Self::Draw(command) => command.run(machine, verdict),
            Self::Profile(command) => command.run(machine, verdict),
            Self::Record(command) => command.run(machine, verdict),
            Self::Report(command) => command.run(verdict),
            Self::Completions(command) => command.run(verdict),
        }
    }
}
