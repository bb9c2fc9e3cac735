//! `check` for an outside program. Runs go one at a time, so that a time-out is its own fault.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};
use gridbench_grid::simd::SimdLevel;
use gridbench_stress::failure::Failure;
use gridbench_stress::inputs;
use gridbench_stress::program::Program;

use crate::commands::Status;
use crate::failure::{print_input, print_run};
use crate::files::{Inputs, known_answer};
use crate::terminal::progress;

/// Reports every file that the program fails. It gets each in the judge's format.
pub fn check_files(
    problem: &'static AnyProblem,
    program: &Program,
    reader: &Inputs,
    files: &[PathBuf],
) -> Result<Status> {
    let (bar, mut failed) = (progress(problem.name, files.len()), 0);
    for file in bar.wrap_iter(files.iter()) {
        let input = reader.read(problem, Some(file))?;
        let (answer, run) = (right_answer(&input), program.run_on(&input)?);
        if let Some(failure) =
            Failure::of(input, known_answer(problem, file)?.unwrap_or_else(|| answer.clone()), run)
        {
            failed += 1;
            if let Err(error) = bar.suspend(|| print_file_failure(file, &failure, &answer)) {
                return Status::of(false, Err(error));
            }
        }
    }
    bar.finish_and_clear();
    print_verdict(problem, files.len() - failed, files.len())
}

/// Stops at the first failure: a program that hangs would hang on all of them.
pub fn check_pack(problem: &'static AnyProblem, program: &Program, seed: u64) -> Result<Status> {
    let pack = inputs::pack(problem, seed);
    let (bar, count) = (progress(problem.name, pack.len()), pack.len());
    for (_, input) in bar.wrap_iter(pack.into_iter()) {
        let (answer, run) = (right_answer(&input), program.run_on(&input)?);
        if let Some(failure) = Failure::of(input, answer, run) {
            bar.finish_and_clear();
            return Status::of(false, print_pack_failure(&failure));
        }
    }
    bar.finish_and_clear();
    print_verdict(problem, count, count)
}

fn print_file_failure(file: &Path, failure: &Failure, ours: &AnyAnswer) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    writeln!(out, "{}: {}", file.display(), failure.fault)?;
    print_run(out, "the program", failure)?;
    if failure.expected != *ours {
        let [ours, _] = failure.input.contrast(ours, &failure.expected);
        writeln!(out, "That answer is from the .out file; gridbench gives {ours}.")?;
    }
    if !failure.input.suits_judge() {
        writeln!(out, "This input is outside the judge's limits and guarantees.")?;
    }
    writeln!(out)
}

fn print_pack_failure(failure: &Failure) -> io::Result<()> {
    let problem = failure.input.problem;
    let out = &mut io::stdout().lock();
    writeln!(out, "{}: FAILED ({}); `gridbench stress` shrinks it\n", problem.name, failure.fault)?;
    print_input(out, &failure.input)?;
    print_run(out, "the program", failure)
}

fn print_verdict(problem: &'static AnyProblem, agreed: usize, count: usize) -> Result<Status> {
    let word = if agreed == count { "ok" } else { "FAILED" };
    let printed = writeln!(io::stdout(), "{}: {word} ({agreed} of {count} agree)", problem.name);
    Status::of(agreed == count, printed)
}

fn right_answer(input: &AnyInput) -> AnyAnswer {
    let expected = input.expected(None, patience::QUICK).ok().map(|(_, answer)| answer);
    expected.unwrap_or_else(|| input.problem.solve(input, SimdLevel::best()))
}
