//! gridbench's command line and its criterion suite, for any list of problems.
//!
//! **Internal.** The `gridbench` crate is its stable face. It depends on no problem, so an edit to
//! a solver does not compile it again.

// Some of what the commands share is used only by those of the feature `full`.
#![cfg_attr(not(feature = "full"), allow(dead_code))]

mod arguments;
mod commands;
#[cfg(feature = "full")]
mod criterion;
mod failure;
mod files;
mod flags;
mod folders;
mod outside;
mod route_json;
mod signals;
mod terminal;
mod tracking;
mod verdict;
mod watchdog;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Parser;
use gridbench_definition::AnyProblem;
use gridbench_definition::cases::Case;
pub use gridbench_measure::HeapMeter;
use gridbench_stress::program::RunError;
use gridbench_stress::search::SearchError;

use crate::arguments::{PROBLEMS, own_problems};
use crate::commands::{Cli, Status};
use crate::terminal::is_closed_pipe;

/// Runs this process's command line on `list`. Call it, or [`bench()`], once.
pub fn run(list: Vec<AnyProblem>) -> ExitCode {
    match install(list).and_then(|()| signals::prepare()).and_then(|()| Cli::parse().run()) {
        Ok(Status::Finding) => ExitCode::from(Status::Finding.code()),
        // Ctrl-C or a hang may be ending the process already.
        Ok(status) => ExitCode::from(signals::exit_status().unwrap_or(status.code())),
        Err(error) => ExitCode::from(fail(&error)),
    }
}

/// Runs criterion, with this process's flags, on the wanted cases of the own problems of `list`.
pub fn bench(list: Vec<AnyProblem>, is_wanted: &dyn Fn(&Case) -> bool) -> ExitCode {
    let cases =
        || own_problems().into_iter().flat_map(AnyProblem::cases).filter(is_wanted).collect();
    let run: fn(Vec<Case>) -> Result<()> = cfg_select! {
        feature = "full" => criterion::run,
        _ => |_| Err(needs_full("`cargo bench`")),
    };
    exit_code(install(list).and_then(|()| run(cases())))
}

fn needs_full(what: &str) -> anyhow::Error {
    anyhow!("{what} needs all of gridbench: take `default-features = false` out of Cargo.toml")
}

/// The status of a program that ends with `result`, once any error is printed.
pub fn exit_code(result: Result<()>) -> ExitCode {
    ExitCode::from(result.map_or_else(|error| fail(&error), |()| 0))
}

/// Prints `error`, and gives its exit status.
fn fail(error: &anyhow::Error) -> u8 {
    if is_closed_pipe(error) {
        return 0;
    } else if let Some(status) = signals::exit_status() {
        return status;
    }
    // With standard error closed too, the status is all that is left to say it.
    let _ = writeln!(io::stderr(), "error: {error:#}");
    let in_a_search = match error.downcast_ref() {
        Some(SearchError::Run(cause)) => Some(cause),
        _ => None,
    };
    if let Some(RunError::Setup(fault)) = in_a_search.or(error.downcast_ref()) {
        let _ = failure::print_stderr(&mut io::stderr(), &fault.stderr);
    }
    if is_finding(error) { 1 } else { 2 }
}

/// Whether `error` is a variant's fault, and not the input's or a tool's.
fn is_finding(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(gridbench_measure::Error::Wrong(..)))
        || matches!(error.downcast_ref(), Some(gridbench_track::Error::VariantFailed(_)))
}

fn install(list: Vec<AnyProblem>) -> Result<()> {
    for (place, problem) in list.iter().enumerate() {
        if let Some(flaw) = problem.flaw() {
            bail!(flaw);
        } else if list[..place].iter().any(|it| it.name.eq_ignore_ascii_case(problem.name)) {
            bail!("two problems are called {}", problem.name);
        }
    }
    if PROBLEMS.set(list).is_err() {
        bail!("a process can run gridbench only once");
    }
    flags::refuse_clashes()
}
