use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use gridbench_measure::DEFAULT;
use gridbench_problems::Problem;
use indicatif::HumanDuration;

use super::Outcome;
use crate::arguments::{Machine, ProblemName, find_variant, with_problem};
use crate::files::read_input;
use crate::terminal::note;

const LONG_WAIT: Duration = Duration::from_secs(30);

/// Print the answer to an input, as the judge wants it
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench solve taxi input.txt
  gridbench gen treasure | gridbench solve treasure --variant naive")]
pub struct Solve {
    /// The problem that the input is for
    #[arg(ignore_case = true)]
    problem: ProblemName,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    /// The solver; `gridbench list` names them
    #[arg(long, value_name = "V", default_value = DEFAULT)]
    variant: String,
}

impl Solve {
    pub fn run(self, machine: &Machine) -> Result<Outcome> {
        with_problem!(self.problem, P => self.solve::<P>(machine))
    }

    fn solve<P: Problem>(&self, machine: &Machine) -> Result<Outcome> {
        let variant = find_variant::<P>(&self.variant)?;
        let (name, input) = (variant.name(), read_input::<P>(self.file.as_deref())?);
        if !variant.is_exact() {
            note(format_args!("{name} is inexact: its answer can be wrong"));
        }
        if name != DEFAULT && variant.estimated_time(&input) > LONG_WAIT {
            let wait = HumanDuration(variant.estimated_time(&input));
            note(format_args!("{name} may take {wait} on this input; {DEFAULT} is quicker"));
        }
        let answer = variant.solve_with(&input, machine.level()).with_context(|| {
            format!("{name} is only for {}", variant.restriction().unwrap_or("other inputs"))
        })?;
        writeln!(io::stdout(), "{answer}")?;
        Ok(Outcome::Fine)
    }
}
