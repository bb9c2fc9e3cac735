use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_measure::ranking;
use gridbench_track::left_out;

use super::Status;
use crate::arguments::Machine;
use crate::tracking::{Choice, print_left_out, with_tracker};

/// Count the instructions of every variant and parser (needs the checkout and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench count\n  gridbench count --filter 'taxi/.*/tuned'")]
pub struct Count {
    #[command(flatten)]
    choice: Choice,
}

impl Count {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let run = with_tracker(&self.choice.settings(machine), |tracker| tracker.count())?;
        let mut out = io::stdout().lock();
        print_left_out(&mut out, &left_out(&run.cases))?;
        for (problem, cases) in ranking::by_problem(&run.cases) {
            writeln!(out, "{problem}: instructions an input (SIMD level {})", run.simd)?;
            writeln!(out, "{}", ranking::counts(cases))?;
        }
        Ok(Status::Fine)
    }
}
