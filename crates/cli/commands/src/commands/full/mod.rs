//! The commands that need the cargo feature `full`.

mod completions;
mod draw;
mod profile;
mod record;
mod report;

use anyhow::Result;
use clap::Subcommand;

use super::Status;
use crate::arguments::Machine;

#[derive(Debug, Subcommand)]
pub enum Command {
    Draw(draw::Draw),
    Profile(profile::Profile),
    Record(record::Record),
    Report(report::Report),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        match self {
            Self::Draw(command) => command.run(),
            Self::Profile(command) => command.run(machine),
            Self::Record(command) => command.run(machine),
            Self::Report(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
