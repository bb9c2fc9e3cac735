use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_measure::ranking;
use regex_lite::Regex;

use super::Status;
use crate::arguments::Machine;
use crate::tracking::{settings, with_tracker};

/// Count the instructions of every variant and parser (needs the checkout and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench count\n  gridbench count --filter 'taxi/.*/tuned'")]
pub struct Count {
    /// Only what matches, as problem/family/size/variant
    #[arg(long, value_name = "REGEX")]
    filter: Option<Regex>,
}

impl Count {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let run = with_tracker(&settings(machine, self.filter), |tracker| tracker.count())?;
        let mut out = io::stdout().lock();
        for (problem, cases) in ranking::by_problem(&run.cases) {
            writeln!(out, "{problem}: instructions an input (SIMD level {})", run.simd)?;
            writeln!(out, "{}", ranking::counts(cases))?;
        }
        Ok(Status::Fine)
    }
}
