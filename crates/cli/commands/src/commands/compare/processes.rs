//! Whole process against whole process: an outside program, and a `gridbench solve` a variant.

use std::env;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use gridbench_definition::{AnyInput, patience};
use gridbench_measure::{Benchmark, Comparison, Kind};
use gridbench_stress::failure::Failure;
use gridbench_stress::outcome::Outcome;
use gridbench_stress::program::{Program, Request};

use super::machines::Setting;
use crate::terminal::note;

/// What an outside program is called in the results.
pub const PROGRAM: &str = "program";

/// The input called `name`, which keeps the guarantees of the program's judge if it `is_generated`.
/// A note says if that judge would still not send it.
pub fn fit(input: AnyInput, name: &str, is_generated: bool, program: &Program) -> AnyInput {
    let guarantee = program.scope(input.problem).guarantee.filter(|_| is_generated);
    let input = guarantee.map_or_else(|| input.clone(), |it| (it.mend)(&input));
    if !program.judge_would_send(&input) {
        note(format_args!("{name} is outside the judge's limits and guarantees"));
    }
    input
}

/// Turns the comparison's variants into processes, and adds `program`. If a first run of it gives no
/// answer at all, it is not added, and the result says how that run ended.
pub fn add(
    comparison: &mut Comparison,
    program: &Program,
    settings: &[Setting],
) -> Result<Option<Outcome>> {
    let (problem, request) =
        (comparison.inputs[0].problem, Arc::new(Request::of(&comparison.inputs[0])));
    let gridbench = env::current_exe().context("cannot find the gridbench program")?;
    for (variant, Setting { machine, .. }) in comparison.benchmarks.iter_mut().zip(settings) {
        let mut flags = vec![format!("--simd={}", machine.level())];
        flags.extend(machine.threads.map(|threads| format!("--threads={threads}")));
        let (name, estimate, in_process) =
            (variant.name.as_str(), variant.estimate, variant.variant);
        let words = ["solve", problem.name, "--variant", name].map(OsString::from);
        let arguments = words.into_iter().chain(flags.iter().map(OsString::from)).collect();
        let solve = Program { timeout: Some(Duration::MAX), ..Program::new(&gridbench, arguments) };
        *variant = Benchmark::process(name, variant.kind, solve, request.clone());
        (variant.estimate, variant.variant) = (estimate, in_process);
    }
    let input = &comparison.inputs[0];
    let (request, run) = (Arc::new(program.request(input)), program.run_on(input)?);
    let outcome = run.outcome.clone();
    let expected = input.expected(None, patience::QUICK).ok().map(|(_, answer)| answer);
    if let Some(failure) = Failure::of(input.clone(), expected, run) {
        program.rule_out_setup_fault(&failure)?;
        // An answer file may hold a wrong program's own output, so gridbench's answer takes its place.
        comparison.known_answers.iter_mut().for_each(|known| known[0] = failure.expected.clone());
    }
    let Outcome::Printed(answer) = outcome else { return Ok(Some(outcome)) };
    let timeout = Some(program.timeout_for(input));
    let timed = Program { time_limit: None, timeout, ..program.clone() };
    comparison.add(Benchmark::process(PROGRAM, Kind::Process, timed, request).after_answer(answer));
    Ok(None)
}
