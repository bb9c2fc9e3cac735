mod processes;
mod rankings;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridbench_measure::{Comparison, Selection};

use self::processes::PROGRAM;
use self::rankings::{Ranking, Rankings};
use super::Status;
use crate::arguments::{Machine, find_variant, problem_parser};
use crate::files::{Inputs, input_files, known_answer};
use crate::outside::Outside;
use crate::terminal::{note, progress};
use gridbench_definition::{AnyProblem, patience};

/// The time for each variant on each input.
const BUDGET: Duration = Duration::from_millis(500);

/// Check, time and rank the variants on inputs, in interleaved rounds
///
/// With a COMMAND, that program and a `gridbench solve` for each variant are timed as whole
/// processes, from start to exit.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench gen treasure --family caves | gridbench compare treasure
  gridbench compare taxi tests/ --variants naive,tuned --json
  gridbench compare treasure input.txt -- ./a.out")]
pub struct Compare {
    /// The problem that the inputs are for
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: &'static AnyProblem,

    /// Inputs, or folders of .in and .map files; NAME.out holds the answer where it exists
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// These variants, however slow [default: all that are quick enough]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variants: Vec<String>,

    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    outside: Outside,
}

impl Compare {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let named =
            self.variants.iter().map(|name| Ok(find_variant(self.problem, name.trim())?.name));
        let named = named.collect::<Result<Vec<_>>>()?;
        let files = input_files(&self.paths)?;
        let inputs = files.iter().map(|file| {
            Ok((self.inputs.read(self.problem, Some(file))?, known_answer(self.problem, file)?))
        });
        let inputs = inputs.collect::<Result<Vec<_>>>()?;
        let program = self.outside.program()?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }

        let mut rankings = Rankings::new(machine.level());
        let bar = progress("timing", files.len());
        bar.tick();
        for (file, (input, answer)) in files.iter().zip(inputs) {
            let mut comparison = Comparison::new(vec![input], 1, machine.level());
            comparison.allows_unchecked = true;
            comparison.known_answers = answer.map(|answer| vec![Some(answer)]);
            comparison
                .skipped
                .retain(|it| named.is_empty() || named.contains(&it.variant.as_str()));
            let failure = match &program {
                Some(program) => processes::add(&mut comparison, program, machine)?,
                None => None,
            };
            let patience = patience::LONG.max(comparison.runner_up_estimate());
            let selected =
                comparison.select(patience, |benchmark| match benchmark.name.as_str() {
                    name if name == PROGRAM || named.contains(&name) => Selection::Always,
                    _ if named.is_empty() => Selection::IfQuick,
                    _ => Selection::Never,
                })?;
            comparison.time_in_rounds(BUDGET)?;
            let ranking = Ranking::new(file, comparison, &selected, failure)?;
            let printed = match self.json {
                true => Ok(()),
                false => bar.suspend(|| rankings.print_table(&mut io::stdout().lock(), &ranking)),
            };
            rankings.add(ranking);
            if printed.is_err() {
                return Status::of(rankings.passed(), printed);
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        let json =
            if self.json { serde_json::to_string_pretty(&rankings)? + "\n" } else { String::new() };
        Status::of(rankings.passed(), io::stdout().write_all(json.as_bytes()))
    }
}
