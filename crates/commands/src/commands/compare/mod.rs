mod processes;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gridbench_measure::{Heat, Wish};
use gridbench_problems::Problem;

use self::processes::PROGRAM;
use self::report::{Ranking, Report};
use super::Outcome;
use crate::arguments::{Machine, ProblemName, find_variant, with_problem};
use crate::files::{input_files, known_answer, read_input};
use crate::outside::Outside;
use crate::terminal::{note, progress};

/// The time for each variant on each input.
const BUDGET: Duration = Duration::from_millis(500);
/// A variant that was not asked for by name is skipped if it expects one run to take longer.
const PATIENCE: Duration = Duration::from_secs(2);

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
    #[arg(ignore_case = true)]
    problem: ProblemName,

    /// Inputs, or folders of .in and .map files; NAME.out holds the answer where it exists
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,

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
    pub fn run(self, machine: &Machine) -> Result<Outcome> {
        with_problem!(self.problem, P => self.compare::<P>(machine))
    }

    fn compare<P: Problem>(&self, machine: &Machine) -> Result<Outcome> {
        let named = self.variants.iter().map(|name| Ok(find_variant::<P>(name.trim())?.name()));
        let named = named.collect::<Result<Vec<_>>>()?;
        let files = input_files(&self.paths)?;
        let inputs = files.iter().map(|file| Ok((read_input(Some(file))?, known_answer(file)?)));
        let inputs = inputs.collect::<Result<Vec<(P, _)>>>()?;
        let program = self.outside.program()?;
        if cfg!(debug_assertions) {
            note("this is a debug build, whose times mislead; use `cargo run --release`");
        }

        let mut report = Report::new(machine.level());
        let bar = progress("timing", files.len());
        bar.tick();
        for (file, (input, answer)) in files.iter().zip(inputs) {
            let inputs: Arc<[P]> = Arc::new([input]);
            let mut heat = Heat::new(P::VARIANTS, &inputs, 1, machine.level());
            heat.known_answers = answer.map(|answer| vec![answer]);
            heat.skipped.retain(|it| named.is_empty() || named.contains(&it.variant.as_str()));
            let failure = match &program {
                Some(program) => processes::enter(&mut heat, &inputs[0], program, machine)?,
                None => None,
            };
            let patience = PATIENCE.max(heat.patience_for_a_rival());
            let lineup = heat.select(patience, |entrant| match entrant.name.as_str() {
                name if name == PROGRAM || named.contains(&name) => Wish::Always,
                _ if named.is_empty() => Wish::IfQuick,
                _ => Wish::No,
            });
            heat.race(BUDGET)?;
            let ranking = Ranking::new(file, heat, &lineup, failure)?;
            let printed = match self.json {
                true => Ok(()),
                false => bar.suspend(|| report.print_table(&mut io::stdout().lock(), &ranking)),
            };
            report.add(ranking);
            if printed.is_err() {
                return Outcome::of(report.passed(), printed);
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        let json =
            if self.json { serde_json::to_string_pretty(&report)? + "\n" } else { String::new() };
        Outcome::of(report.passed(), io::stdout().write_all(json.as_bytes()))
    }
}
