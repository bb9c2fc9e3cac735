mod program;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use gridbench_problems::Problem;
use gridbench_stress::cross_check::{Case, Checker, Miss, Report, Suite, Tally};

use super::Outcome;
use crate::arguments::{Machine, ProblemName, with_problem};
use crate::files::{input_files, known_answer, read_input};
use crate::outside::Outside;
use crate::terminal::progress;

/// An input with more cells than this is named, not printed.
const LARGEST_SHOWN: usize = 400;
/// A user's few files deserve more time than each of a million built-in inputs.
const FILE_PATIENCE: Duration = Duration::from_secs(1);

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
    #[arg(ignore_case = true)]
    problem: Option<ProblemName>,

    /// Inputs, or folders of .in and .map files; NAME.out holds the answer where it exists
    #[arg(value_name = "FILE or DIR")]
    paths: Vec<PathBuf>,

    /// Another draw of the seeded inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "paths")]
    seed: u64,

    #[command(flatten)]
    outside: Outside,
}

impl Check {
    pub fn run(self, machine: &Machine) -> Result<Outcome> {
        if let Some(program) = self.outside.program()? {
            let problem = self.problem.context("name the problem that the program solves")?;
            return with_problem!(problem, P => match self.paths.is_empty() {
                true => program::check_pack::<P>(&program, self.seed),
                false => program::check_files::<P>(&program, &input_files(&self.paths)?),
            });
        }
        let mut passed = true;
        let printed = ProblemName::or_all(self.problem).try_for_each(
            |problem| with_problem!(problem, P => self.check_variants::<P>(machine, &mut passed)),
        );
        Outcome::of(passed, printed)
    }

    fn check_variants<P: Suite>(&self, machine: &Machine, passed: &mut bool) -> Result<()> {
        let mut checker = Checker::<P>::default();
        checker.levels.retain(|&level| machine.simd.is_none_or(|forced| forced == level));
        let mut report = checker.empty_report();
        if self.paths.is_empty() {
            for batch in P::batches(self.seed) {
                let bar = progress(format!("{}: {}", P::NAME, batch.name), batch.slots);
                report = report.merge(checker.check_batch(&batch, || bar.inc(1)));
            }
        } else {
            checker.patience = FILE_PATIENCE;
            let files = input_files(&self.paths)?;
            for file in progress(P::NAME, files.len()).wrap_iter(files.iter()) {
                let (input, answer) = (read_input(Some(file))?, known_answer(file)?);
                let case = Case { origin: file.display().to_string(), input, answer };
                checker.check(&case, &mut report);
            }
        }
        *passed &= report.passed();
        Ok(print_report(&mut io::stdout().lock(), &checker, &report)?)
    }
}

fn print_report<P: Problem>(
    out: &mut impl Write,
    checker: &Checker<'_, P>,
    report: &Report<P>,
) -> io::Result<()> {
    let verdict = if report.passed() { "ok" } else { "FAILED" };
    let levels: Vec<_> = checker.levels.iter().map(|level| level.name()).collect();
    writeln!(out, "{}: {verdict} (SIMD levels: {})", P::NAME, levels.join(", "))?;
    for tally in &report.0 {
        let label = if tally.is_exact { "" } else { " (inexact)" };
        writeln!(out, "  {:<17} {}", format!("{}{label}", tally.variant), counts(tally))?;
    }
    for tally in &report.0 {
        if let Some(miss) = &tally.first_miss {
            print_miss(out, tally, miss)?;
        }
    }
    Ok(())
}

fn counts<P>(tally: &Tally<P>) -> String {
    let others = [
        (tally.missed, if tally.is_exact { "WRONG" } else { "missed" }),
        (tally.not_applicable, "skipped as not applicable"),
        (tally.too_slow, "skipped as too slow"),
    ];
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    others.fold(format!("{:>7} agree", tally.agreed), |line, (count, what)| {
        format!("{line}, {count} {what}")
    })
}

fn print_miss<P: Problem>(
    out: &mut impl Write,
    tally: &Tally<P>,
    miss: &Miss<P>,
) -> io::Result<()> {
    let Miss { origin, input, level, answer, expected, reference } = miss;
    let (variant, reference) = (tally.variant, reference.unwrap_or("the known answer"));
    let kind =
        if tally.is_exact { format!("wrong at {level}") } else { "an inexact miss".to_owned() };
    writeln!(out, "  {variant} gives {answer} and {reference} {expected} ({kind}) on: {origin}")?;
    if tally.is_exact && input.grid().size().cells() <= LARGEST_SHOWN {
        write!(out, "{input}")?;
    }
    Ok(())
}
