use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_measure::{Layout, ranking};
use gridbench_track::left_out;

use super::Status;
use crate::arguments::Machine;
use crate::tracking::{Choice, left_out_list, with_tracker};

/// Count the instructions of this program's own variants (needs its source and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench count
  gridbench count --filter 'taxi/.*/tuned'
  gridbench count --inputs routes=scenarios/")]
pub struct Count {
    #[command(flatten)]
    choice: Choice,
}

impl Count {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let run =
            self.choice.with_settings(machine, |it| with_tracker(it, |tracker| tracker.count()))?;
        let mut out = io::stdout().lock();
        write!(out, "{}", left_out_list(Layout::Plain, &left_out(&run.cases)))?;
        for (problem, cases) in ranking::by_problem(&run.cases) {
            writeln!(out, "{problem}: instructions an input (SIMD level {})", run.simd)?;
            writeln!(out, "{}", ranking::counts(cases))?;
        }
        Ok(Status::Fine)
    }
}
