mod program;
mod variants;

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use gridbench_definition::AnyProblem;
use gridbench_stress::cross_check::Checker;

use crate::arguments::{Machine, find_variants, one_or_all, problem_parser};
use crate::files::Inputs;
use crate::folders::input_files;
use crate::outside::Outside;
use crate::terminal::note;
use crate::verdict::Verdict;
use crate::watchdog;

/// Cross-check every variant, or an outside program, on built-in inputs or on files
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench check
  gridbench check taxi --seed 7
  gridbench check treasure --variants bounded
  gridbench check treasure maps/ extra.in
  gridbench check taxi tests/ -- mine.cpp")]
pub struct Check {
    /// The problem to check [default: all]
    #[arg(ignore_case = true, value_parser = problem_parser())]
    problem: Option<&'static AnyProblem>,

    /// Inputs, or test folders; an answer file such as NAME.out or NAME.ans is used where it exists
    #[arg(value_name = "FILE or DIR")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
    /// Check only these, against the reference; a name can be a pattern [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[arg(requires = "problem", conflicts_with = "command")]
    variants: Vec<String>,
    /// Another draw of the seeded inputs
    #[arg(long, value_name = "S", default_value_t = 0, conflicts_with = "paths")]
    seed: u64,

    #[command(flatten)]
    outside: Outside,
}

impl Check {
    /// Whether it checks this program's variants, and not an outside program.
    pub fn checks_variants(&self) -> bool {
        !self.outside.is_given()
    }

    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        let files = self.problem.map(|problem| input_files(problem, &self.paths)).transpose()?;
        let files = files.unwrap_or_default();
        ensure!(
            self.problem.is_some() || !self.outside.is_given(),
            "name the problem that the program solves"
        );
        ensure!(
            self.inputs.map.is_none() || !files.is_empty(),
            "--map is for a file, and none is given"
        );
        let problems = one_or_all(self.problem);
        problems.iter().for_each(|problem| verdict.ask(problem.name));
        watchdog::start(|_| None);
        let first_input = |problem: &'static AnyProblem| {
            let has_forms = problem.judges.iter().any(|judge| judge.form.is_some());
            let file =
                files.first().filter(|it| has_forms && self.outside.is_given() && it.is_file())?;
            problem.read(File::open(file).ok()?).ok()
        };
        problems.iter().try_for_each(|problem| {
            match self.outside.program(problem, first_input(problem).as_ref())? {
                Some(program) if files.is_empty() => {
                    program::check_pack(problem, &program, self.seed, verdict)
                }
                Some(program) => {
                    program::check_files(problem, &program, &self.inputs, &files, verdict)
                }
                None => variants::check(&self, self.checker(problem, machine)?, &files, verdict),
            }
        })
    }

    fn checker(&self, problem: &'static AnyProblem, machine: &Machine) -> Result<Checker> {
        let mut checker = Checker::new(problem);
        checker.levels.retain(|&level| machine.simd.is_none_or(|forced| forced == level));
        if !self.variants.is_empty() {
            checker.variants = find_variants(problem, &self.variants)?;
        }
        Ok(checker)
    }
}

/// Says how many of the inputs had an answer file, so that an unknown layout is not missed.
fn report_answer_files(with_answer: usize, count: usize) -> io::Result<()> {
    let line = format!("inputs with an answer file: {with_answer} of {count}");
    if with_answer > 0 {
        return writeln!(io::stdout(), "  {line}");
    }
    note(format_args!("{line}, so the answers are gridbench's own"));
    Ok(())
}
