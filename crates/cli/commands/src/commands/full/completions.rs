use std::io::{self, Write};

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::commands::Cli;
use crate::verdict::Verdict;

/// Print a completion script for a shell
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  source <(gridbench completions bash)")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        // `generate` panics if a write fails, so it gets a buffer and not a pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "gridbench", &mut script);
        io::stdout().write_all(&script)?;
        Ok(())
    }
}
