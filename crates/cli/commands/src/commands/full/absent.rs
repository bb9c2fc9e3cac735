//! Without the cargo feature `full`, its commands only say how to get them.

use std::ffi::OsString;

use anyhow::Result;
use clap::Subcommand;

use crate::arguments::Machine;
use crate::needs_full;
use crate::verdict::Verdict;

#[derive(Debug, Subcommand)]
pub enum Command {
    #[command(hide = true, disable_help_flag = true)]
    #[command(aliases = ["profile", "record", "report", "completions"])]
    Draw {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        words: Vec<OsString>,
    },
}

impl Command {
    pub fn judges_variants(&self) -> bool {
        false
    }

    pub fn run(self, _: &Machine, _: &mut Verdict) -> Result<()> {
        Err(needs_full("this command"))
    }
}
