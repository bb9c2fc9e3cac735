//! Whole process against whole process: an outside program, and a `gridbench solve` a variant.

use std::env;
use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use gridbench_measure::{Entrant, Error, Heat, Kind};
use gridbench_problems::{Answer, Problem};
use gridbench_stress::outcome::Outcome;
use gridbench_stress::program::Program;

use crate::arguments::Machine;

/// What an outside program is called in the results.
pub const PROGRAM: &str = "program";

/// Turns the heat's variants into processes, and enters `program`. If a first run of it gives no
/// answer at all, it is not entered, and the result says how that run ended.
pub fn enter<P: Problem>(
    heat: &mut Heat,
    input: &P,
    program: &Program,
    machine: &Machine,
) -> Result<Option<Outcome>> {
    let text: Arc<str> = input.to_string().into();
    let gridbench = env::current_exe().context("cannot find the gridbench program")?;
    let mut flags = vec![format!("--simd={}", machine.level())];
    flags.extend(machine.threads.map(|threads| format!("--threads={threads}")));
    for variant in &mut heat.entrants {
        let (name, estimate) = (variant.name.as_str(), variant.estimate);
        let words = ["solve", P::NAME, "--variant", name].map(OsString::from);
        let solve = Program {
            executable: gridbench.clone().into(),
            arguments: words.into_iter().chain(flags.iter().map(OsString::from)).collect(),
            io_name: None,
            timeout: Some(Duration::MAX),
        };
        *variant = process(name, variant.kind, solve, text.clone());
        variant.estimate = estimate;
    }
    let outcome = program.run(&text)?.outcome;
    if answer(&outcome).is_none() {
        return Ok(Some(outcome));
    }
    heat.enter(process(PROGRAM, Kind::Process, program.clone(), text));
    Ok(None)
}

fn process(name: &str, kind: Kind, program: Program, text: Arc<str>) -> Entrant {
    let what = name.to_owned();
    Entrant::self_timed(name, kind, move || {
        let run = program.run(&text).map_err(|cause| Error::failed(&what, cause))?;
        let failure = || Error::failed(&what, format!("it {}", run.outcome));
        Ok((answer(&run.outcome).ok_or_else(failure)?, run.time))
    })
}

fn answer(outcome: &Outcome) -> Option<Answer> {
    match *outcome {
        Outcome::Printed(-1) => Some(Answer::NoWay),
        Outcome::Printed(number) => {
            i64::try_from(number).ok().and_then(|it| it.try_into().ok()).map(Answer::Value)
        }
        _ => None,
    }
}
