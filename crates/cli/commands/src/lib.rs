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
mod source;
mod terminal;
mod test_folder;
mod tracking;
mod verdict;
mod watchdog;

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Parser;
use gridbench_definition::AnyProblem;
use gridbench_definition::cases::Case;
pub use gridbench_measure::HeapMeter;

use crate::arguments::{PROBLEMS, own_problems};
use crate::commands::Cli;
pub use crate::source::watch_solvers;
pub use crate::verdict::{Status, Verdict};

/// Runs this process's command line on `list`. Call it, or [`bench()`], once.
pub fn run(list: Vec<AnyProblem>) -> ExitCode {
    let status = Verdict::conclude(|verdict| {
        install(list)?;
        signals::prepare()?;
        Cli::parse().run(verdict)
    });
    status.into()
}

/// Runs criterion, with this process's flags, on the wanted cases of the own problems of `list`.
pub fn bench(list: Vec<AnyProblem>, is_wanted: &dyn Fn(&Case) -> bool) -> ExitCode {
    let cases =
        || own_problems().into_iter().flat_map(AnyProblem::cases).filter(is_wanted).collect();
    let run: fn(Vec<Case>, &mut Verdict) -> Result<()> = cfg_select! {
        feature = "full" => criterion::run,
        _ => |_, _| Err(needs_full("`cargo bench`")),
    };
    Verdict::conclude(|verdict| install(list).and_then(|()| run(cases(), verdict))).into()
}

fn needs_full(what: &str) -> anyhow::Error {
    anyhow!("{what} needs all of gridbench: take `default-features = false` out of Cargo.toml")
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
