//! `check` for an outside program. Runs go one at a time, so that a time-out is its own fault.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};
use gridbench_grid::simd::SimdLevel;
use gridbench_stress::failure::Failure;
use gridbench_stress::inputs;
use gridbench_stress::peaks::Peaks;
use gridbench_stress::program::Program;

use super::report_answer_files;
use crate::commands::Status;
use crate::failure::{print_input, print_run};
use crate::files::Inputs;
use crate::folders::answer_file;
use crate::terminal::{note, progress};

/// Reports every file that the program fails. It gets each in its judge's format.
pub fn check_files(
    problem: &'static AnyProblem,
    program: &Program,
    reader: &Inputs,
    files: &[PathBuf],
) -> Result<Status> {
    let (bar, mut peaks) = (progress(problem.name, files.len()), Peaks::default());
    let (mut failed, mut with_answer) = (0, 0);
    for file in bar.wrap_iter(files.iter()) {
        let (input, known) = reader.read_test(problem, file)?;
        with_answer += usize::from(known.is_some());
        let (ours, run) = (right_answer(&input), program.run_on(&input)?);
        peaks.add(&run, input.size());
        let Some(failure) = Failure::of(input, known.unwrap_or_else(|| ours.clone()), run) else {
            continue;
        };
        if failed == 0 {
            program.rule_out_setup_fault(&failure)?;
        }
        failed += 1;
        if let Err(error) = bar.suspend(|| print_file_failure(program, file, &failure, &ours)) {
            return Status::of(false, Err(error));
        }
    }
    bar.finish_and_clear();
    let printed = print_verdict(problem, files.len() - failed, files.len(), peaks);
    Status::of(failed == 0, printed.and_then(|()| report_answer_files(with_answer, files.len())))
}

/// Stops at the first failure: a program that hangs would hang on all of them.
pub fn check_pack(problem: &'static AnyProblem, program: &Program, seed: u64) -> Result<Status> {
    let pack = inputs::pack_within(problem, &program.scope(problem), seed);
    let (bar, count, mut peaks) =
        (progress(problem.name, pack.len()), pack.len(), Peaks::default());
    for (_, input) in bar.wrap_iter(pack.into_iter()) {
        let (answer, run) = (right_answer(&input), program.run_on(&input)?);
        peaks.add(&run, input.size());
        if let Some(failure) = Failure::of(input, answer, run) {
            program.rule_out_setup_fault(&failure)?;
            bar.finish_and_clear();
            return Status::of(false, print_pack_failure(program, &failure));
        }
    }
    bar.finish_and_clear();
    Status::of(true, print_verdict(problem, count, count, peaks))
}

fn print_file_failure(
    program: &Program,
    file: &Path,
    failure: &Failure,
    ours: &AnyAnswer,
) -> io::Result<()> {
    let (out, input) = (&mut io::stdout().lock(), &failure.input);
    writeln!(out, "{}: {}", file.display(), failure.fault)?;
    print_run(out, "the program", failure)?;
    if let Some(source) = answer_file(file).filter(|_| failure.expected != *ours) {
        let [ours, _] = input.contrast(ours, &failure.expected);
        writeln!(out, "That answer is from {}; gridbench gives {ours}.", source.display())?;
    }
    if !program.judge_would_send(input) {
        writeln!(out, "This input is outside the judge's limits and guarantees.")?;
    }
    writeln!(out)
}

fn print_pack_failure(program: &Program, failure: &Failure) -> io::Result<()> {
    let problem = failure.input.problem;
    let out = &mut io::stdout().lock();
    writeln!(out, "{}: FAILED ({}); `gridbench stress` shrinks it\n", problem.name, failure.fault)?;
    print_run(out, "the program", failure).and(writeln!(out))?;
    print_input(out, &program.request(&failure.input).text)
}

fn print_verdict(
    problem: &AnyProblem,
    agreed: usize,
    count: usize,
    peaks: Peaks,
) -> io::Result<()> {
    let word = if agreed == count { "ok" } else { "FAILED" };
    writeln!(io::stdout(), "{}: {word} ({agreed} of {count} agree)", problem.name)?;
    if agreed == count {
        note(peaks);
    }
    Ok(())
}

fn right_answer(input: &AnyInput) -> AnyAnswer {
    let expected = input.expected(None, patience::QUICK).ok().map(|(_, answer)| answer);
    expected.unwrap_or_else(|| input.problem.solve(input, SimdLevel::best()))
}
