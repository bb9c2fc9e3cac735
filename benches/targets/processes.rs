//! A whole `gridbench solve` of a file, beside `wc -l`, which only reads it.

use std::fs;
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use gridbench_measure::targets::{SOLVE_PROCESS, WC_PROCESS};
use gridbench_measure::{Entrant, Error, Kind, tool};
use gridbench_problems::{Answer, Problem, SimdLevel};
use tempfile::NamedTempFile;

/// Builds the command, as a user would install it. The file is in the page cache for both.
pub fn pair<P: Problem>(input: &P, level: SimdLevel) -> Result<[Entrant; 2]> {
    let gridbench = &mut tool::cargo(&crate::checkout()?, "build", "gridbench");
    let mut solve = Command::new(tool::build(gridbench, "gridbench")?);
    solve.args(["solve", P::NAME, "--simd", level.name()]);
    let mut wc = Command::new("wc");
    wc.arg("-l");

    let file = Arc::new(NamedTempFile::new()?);
    fs::write(file.path(), input.to_string())?;
    let both = [(SOLVE_PROCESS, Kind::Process, solve), (WC_PROCESS, Kind::Reader, wc)];
    Ok(both.map(|(name, kind, mut command)| {
        let file = file.clone();
        command.arg(file.path());
        Entrant::self_timed(name, kind, move || {
            // The file lasts as long as its entrants.
            let _kept = &file;
            let start = Instant::now();
            let output = tool::output(&mut command)?;
            let time = start.elapsed();
            let answer = match kind {
                Kind::Reader => Answer::NoWay,
                _ => Answer::read(output.as_bytes()).map_err(|cause| Error::failed(name, cause))?,
            };
            Ok((answer, time))
        })
    }))
}
