mod program;
mod variants;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use gridbench_definition::AnyProblem;

use super::Status;
use crate::arguments::{Machine, one_or_all, problem_parser};
use crate::files::{Inputs, input_files};
use crate::outside::Outside;

/// Cross-check every variant, or an outside program, on built-in inputs or on files
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench check
  gridbench check taxi --seed 7
  gridbench check treasure maps/ extra.in
  gridbench check taxi taxi-failure-1.in -- python3 mine.py")]
pub struct Check {
    /// The problem to check [default: all]
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: Option<&'static AnyProblem>,

    /// Inputs, or folders of .in and .map files; NAME.out holds the answer where it exists
    #[arg(value_name = "FILE or DIR")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// Another draw of the seeded inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "paths")]
    seed: u64,

    #[command(flatten)]
    outside: Outside,
}

impl Check {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        if let Some(program) = self.outside.program()? {
            let problem = self.problem.context("name the problem that the program solves")?;
            return match self.paths.is_empty() {
                true => program::check_pack(problem, &program, self.seed),
                false => program::check_files(
                    problem,
                    &program,
                    &self.inputs,
                    &input_files(&self.paths)?,
                ),
            };
        }
        let (files, mut passed) = (input_files(&self.paths)?, true);
        let printed = one_or_all(self.problem).iter().try_for_each(|it| {
            variants::check(it, &self.inputs, &files, self.seed, machine, &mut passed)
        });
        Status::of(passed, printed)
    }
}
