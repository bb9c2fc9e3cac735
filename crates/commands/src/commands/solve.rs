use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::HumanDuration;

use super::Status;
use crate::arguments::{Machine, find_variant, problem_parser};
use crate::files::read_input;
use crate::terminal::note;
use gridbench_definition::AnyProblem;

const LONG_WAIT: Duration = Duration::from_secs(30);

/// Print the answer to an input, as the judge wants it
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench solve taxi input.txt
  gridbench gen treasure | gridbench solve treasure --variant naive")]
pub struct Solve {
    /// The problem that the input is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    /// The solver; `gridbench list` names them [default: the last]
    #[arg(long, value_name = "V")]
    variant: Option<String>,
}

impl Solve {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let default = self.problem.default_variant().name;
        let variant = find_variant(self.problem, self.variant.as_deref().unwrap_or(default))?;
        let (name, input) = (variant.name, read_input(self.problem, self.file.as_deref())?);
        if !variant.is_exact {
            note(format_args!("{name} is inexact: its answer can be wrong"));
        }
        if name != default && variant.declares_cost() && variant.estimate(&input) > LONG_WAIT {
            let wait = HumanDuration(variant.estimate(&input));
            note(format_args!("{name} may take {wait} on this input; {default} is quicker"));
        }
        let answer = variant.solve(&input, machine.level()).with_context(|| {
            format!("{name} is only for {}", variant.restriction.unwrap_or("other inputs"))
        })?;
        let mut out = BufWriter::new(io::stdout().lock());
        write!(out, "{answer}")?;
        out.flush()?;
        Ok(Status::Fine)
    }
}
