use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::arguments::problem_parser;
use crate::files::{self, Existing, Inputs};
use crate::verdict::Verdict;
use gridbench_definition::AnyProblem;

/// Show a map and the route behind its answer
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench draw taxi input.txt
  gridbench gen treasure --family caves --size 1024 | gridbench draw treasure --svg caves.svg")]
pub struct Draw {
    /// The problem that the input is for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// The input; standard input if it is missing or -
    file: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// Write the picture to this file too, as SVG
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
}

impl Draw {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        let input = self.inputs.read(self.problem, self.file.as_deref())?;
        let picture = input.picture();
        if let Some(path) = &self.svg {
            files::write(path, &gridbench_draw::svg(&picture), Existing::Replace)?;
        }
        write!(anstream::stdout(), "{}", gridbench_draw::text(&picture))?;
        Ok(())
    }
}
