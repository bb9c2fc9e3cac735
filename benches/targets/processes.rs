//! A whole `gridbench solve` of a file, beside `wc -l`, which only reads it.

use std::env;
use std::ffi::OsString;
use std::sync::Arc;

use anyhow::Result;
use gridbench_measure::targets::{SOLVE_PROCESS, WC_PROCESS};
use gridbench_measure::{Benchmark, Comparison, Kind};
use gridbench_stress::program::{Program, Request};

/// With this first argument, the bench is the `gridbench` command, so that need not be built.
pub const SOLVE: &str = "solve";

/// For a pool of one input. Both read it from a file that is in the page cache.
pub fn add(comparison: &mut Comparison) -> Result<()> {
    let request = Arc::new(Request::of(&comparison.inputs[0]));
    let solve = [SOLVE, comparison.inputs[0].problem.name, "--simd", comparison.level.name()];
    for (name, kind, executable, arguments) in [
        (SOLVE_PROCESS, Kind::Process, env::current_exe()?.into(), &solve[..]),
        (WC_PROCESS, Kind::Reader, "wc".into(), &["-l"]),
    ] {
        let arguments = arguments.iter().map(OsString::from).collect();
        let program = Program { executable, arguments, ..Program::default() };
        comparison.add(Benchmark::process(name, kind, program, request.clone()));
    }
    Ok(())
}
