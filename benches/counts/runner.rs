//! The program that iai-callgrind's macros hand their benchmarks to.

use std::io::{self, Write};
use std::process::ExitCode;

use env_logger::Env;
use iai_callgrind_runner::error::Error;
use iai_callgrind_runner::runner::envs::IAI_CALLGRIND_LOG;

fn main() -> ExitCode {
    // The runner gives its warnings to the `log` crate, which drops them unless there is a logger.
    env_logger::init_from_env(Env::new().filter_or(IAI_CALLGRIND_LOG, "warn"));
    let Err(error) = iai_callgrind_runner::runner::run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    // iai-callgrind documents status 3 for a limit that was passed.
    ExitCode::from(if let Some(Error::RegressionError(_)) = error.downcast_ref() { 3 } else { 1 })
}
