//! `check` for an outside program. Runs go one at a time, so that a time-out is its own fault.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridbench_problems::{Answer, Problem};
use gridbench_stress::program::Program;
use gridbench_stress::referee::Failure;
use gridbench_stress::{Subject, inputs};

use crate::commands::Outcome;
use crate::failure::{print_input, print_run};
use crate::files::{known_answer, read_input};
use crate::terminal::progress;

/// Reports every file that the program fails. It gets each in the judge's format.
pub fn check_files<P: Problem>(program: &Program, files: &[PathBuf]) -> Result<Outcome> {
    let (bar, mut failed) = (progress(P::NAME, files.len()), 0);
    for file in bar.wrap_iter(files.iter()) {
        let input: P = read_input(Some(file))?;
        let (answer, run) = (input.solve(), program.run_on(&input)?);
        if let Some(failure) = Failure::of(input, known_answer(file)?.unwrap_or(answer), run) {
            failed += 1;
            if let Err(error) = bar.suspend(|| print_file_failure(file, &failure, answer)) {
                return Outcome::of(false, Err(error));
            }
        }
    }
    bar.finish_and_clear();
    print_verdict::<P>(files.len() - failed, files.len())
}

/// Stops at the first failure: a program that hangs would hang on all of them.
pub fn check_pack<P: Subject>(program: &Program, seed: u64) -> Result<Outcome> {
    let pack = inputs::pack::<P>(seed);
    let (bar, count) = (progress(P::NAME, pack.len()), pack.len());
    for (_, input) in bar.wrap_iter(pack.into_iter()) {
        let (answer, run) = (input.solve(), program.run_on(&input)?);
        if let Some(failure) = Failure::of(input, answer, run) {
            bar.finish_and_clear();
            return Outcome::of(false, print_pack_failure(&failure));
        }
    }
    bar.finish_and_clear();
    print_verdict::<P>(count, count)
}

fn print_file_failure(
    file: &Path,
    failure: &Failure<impl Problem>,
    ours: Answer,
) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    writeln!(out, "{}: {}", file.display(), failure.fault)?;
    print_run(out, "the program", failure)?;
    if failure.expected != ours {
        writeln!(out, "That answer is from the .out file; gridbench gives {ours}.")?;
    }
    if !failure.input.suits_judge() {
        writeln!(out, "This input is outside the judge's limits and guarantees.")?;
    }
    writeln!(out)
}

fn print_pack_failure<P: Problem>(failure: &Failure<P>) -> io::Result<()> {
    let out = &mut io::stdout().lock();
    writeln!(out, "{}: FAILED ({}); `gridbench stress` shrinks it\n", P::NAME, failure.fault)?;
    print_input(out, &failure.input)?;
    print_run(out, "the program", failure)
}

fn print_verdict<P: Problem>(agreed: usize, count: usize) -> Result<Outcome> {
    let word = if agreed == count { "ok" } else { "FAILED" };
    let printed = writeln!(io::stdout(), "{}: {word} ({agreed} of {count} agree)", P::NAME);
    Outcome::of(agreed == count, printed)
}
