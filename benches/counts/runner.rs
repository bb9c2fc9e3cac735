//! The program that iai-callgrind's macros hand their benchmarks to.

use std::io::{self, Write};
use std::process::ExitCode;

use iai_callgrind_runner::error::Error;

fn main() -> ExitCode {
    let Err(error) = iai_callgrind_runner::runner::run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {error:#}");
    // iai-callgrind documents status 3 for a limit that was passed.
    ExitCode::from(if let Some(Error::RegressionError(_)) = error.downcast_ref() { 3 } else { 1 })
}
