//! The `gridbench` command: arguments and printing.

mod arguments;
mod commands;
mod failure;
mod files;
mod outside;
mod terminal;
mod tracking;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use gridbench_stress::program::is_interrupted;

use crate::commands::{Cli, Outcome};
use crate::terminal::is_closed_pipe;

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Finding) => ExitCode::from(1),
        // What `git bisect run` takes for "cannot tell".
        Ok(Outcome::Skipped) => ExitCode::from(125),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(_) if is_interrupted() => ExitCode::from(outside::INTERRUPTED_STATUS),
        Err(error) => {
            // With standard error closed too, the status is all that is left to say it.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(2)
        }
    }
}
