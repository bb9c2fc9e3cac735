//! `check` for an outside program. Runs go one at a time, so that a time-out is its own fault.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, patience};
use gridbench_grid::simd::SimdLevel;
use gridbench_stress::failure::Failure;
use gridbench_stress::inputs;
use gridbench_stress::outcome::Fault;
use gridbench_stress::peaks::Peaks;
use gridbench_stress::program::Program;

use super::report_answer_files;
use crate::failure::{print_input, print_run};
use crate::files::{Inputs, NOTHING_TO_COMPARE};
use crate::folders::answer_file;
use crate::terminal::{note, progress, spinner};
use crate::verdict::Verdict;

/// Reports every file that the program fails. It gets each in its judge's format.
pub fn check_files(
    problem: &'static AnyProblem,
    program: &Program,
    reader: &Inputs,
    files: &[PathBuf],
    verdict: &mut Verdict,
) -> Result<()> {
    let (bar, mut peaks) = (progress(problem.name, files.len()), Peaks::default());
    let (mut agreed, mut with_answer, mut empty) = (0, 0, 0);
    for file in bar.wrap_iter(files.iter()) {
        let Some((input, known)) = reader.read_or_note_gap(problem, file, verdict) else {
            continue;
        };
        with_answer += usize::from(known.is_some());
        let (ours, run) = (right_answer(&input), program.run_on(&input)?);
        peaks.add(&run, input.size());
        verdict.tested(problem.name, 1);
        empty += usize::from(ours.is_empty());
        // An answer file may hold a wrong program's own output, so both answers must be met.
        let mut answers = known.iter().chain([&ours]).cloned();
        let Some(failure) = answers.find_map(|it| Failure::of(input.clone(), it, run.clone()))
        else {
            agreed += 1;
            continue;
        };
        if !verdict.has_findings() {
            program.rule_out_setup_fault(&failure)?;
        }
        verdict.found(1);
        bar.suspend(|| print_file_failure(program, file, &failure, known.as_ref(), &ours))?;
        if failure.fault == Fault::TimeOut
            && program.timeout.is_none()
            && files.last() != Some(file)
        {
            verdict
                .could_not_test("the later files", "each time-out is a long wait; give --timeout");
            break;
        }
    }
    bar.finish_and_clear();
    if empty == files.len() {
        verdict.could_not_test(problem.name, NOTHING_TO_COMPARE);
    }
    print_verdict(problem, verdict, agreed, files.len(), peaks)?;
    Ok(report_answer_files(with_answer, files.len())?)
}

/// Stops at the first failure: a program that hangs would hang on all of them.
pub fn check_pack(
    problem: &'static AnyProblem,
    program: &Program,
    seed: u64,
    verdict: &mut Verdict,
) -> Result<()> {
    let (bar, scope) = (spinner(problem.name), program.scope(problem));
    let (mut count, mut peaks, mut failure) = (0, Peaks::default(), None);
    for (_, input) in bar.wrap_iter(inputs::pack_within(problem, &scope, seed)) {
        count += 1;
        let (answer, run) = (right_answer(&input), program.run_on(&input)?);
        peaks.add(&run, input.size());
        verdict.tested(problem.name, 1);
        failure = Failure::of(input, answer, run);
        if failure.is_some() {
            break;
        }
    }
    bar.finish_and_clear();
    let Some(failure) = failure.as_ref().or(program.failed_trial.as_deref()) else {
        return Ok(print_verdict(problem, verdict, count, count, peaks)?);
    };
    program.rule_out_setup_fault(failure)?;
    verdict.found(1);
    Ok(print_pack_failure(program, verdict, failure)?)
}

fn print_file_failure(
    program: &Program,
    file: &Path,
    failure: &Failure,
    known: Option<&AnyAnswer>,
    ours: &AnyAnswer,
) -> io::Result<()> {
    let (out, input) = (&mut io::stdout().lock(), &failure.input);
    writeln!(out, "{}: {}", file.display(), failure.fault)?;
    print_run(out, "the program", failure)?;
    if let Some(known) = known.filter(|&known| known != ours) {
        let source = answer_file(file).unwrap_or(file.into());
        match failure.expected.as_ref() == Some(known) {
            true => {
                let [ours, _] = input.contrast(ours, known);
                writeln!(out, "That answer is from {}; gridbench gives {ours}.", source.display())?;
            }
            false => writeln!(
                out,
                "That answer is gridbench's; {} has the program's.",
                source.display()
            )?,
        }
    }
    if !program.judge_would_send(input) {
        writeln!(out, "This input is outside the judge's limits and guarantees.")?;
    }
    writeln!(out)
}

fn print_pack_failure(program: &Program, verdict: &Verdict, failure: &Failure) -> io::Result<()> {
    let problem = failure.input.problem;
    let out = &mut io::stdout().lock();
    writeln!(
        out,
        "{}: {verdict} ({}); `gridbench stress` shrinks it\n",
        problem.name, failure.fault
    )?;
    print_run(out, "the program", failure).and(writeln!(out))?;
    print_input(out, &program.request(&failure.input).text)
}

fn print_verdict(
    problem: &AnyProblem,
    verdict: &Verdict,
    agreed: usize,
    count: usize,
    peaks: Peaks,
) -> io::Result<()> {
    writeln!(io::stdout(), "{}: {verdict} ({agreed} of {count} agree)", problem.name)?;
    if agreed == count {
        note(peaks);
    }
    Ok(())
}

fn right_answer(input: &AnyInput) -> AnyAnswer {
    let expected = input.expected(None, patience::QUICK).ok().map(|(_, answer)| answer);
    expected.unwrap_or_else(|| input.problem.solve(input, SimdLevel::best()))
}
