//! Ends a command in which a variant hangs, since the variant's thread cannot be ended.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use gridbench_definition::AnyInput;
use gridbench_definition::hang::{self, Hang};
use gridbench_measure::units;

use crate::failure::print_input;
use crate::signals;
use crate::verdict::Verdict;

/// From now on, a hang is reported, and ends the process. `save` may keep its input in a file.
pub fn start(save: impl FnOnce(&AnyInput) -> Option<Result<PathBuf>> + Send + 'static) {
    hang::watch(|hang| {
        signals::exit(Verdict::conclude(|verdict| {
            verdict.found(1);
            print(verdict, &hang, save(&hang.input))
        }));
    });
}

fn print(verdict: &Verdict, hang: &Hang, saved: Option<Result<PathBuf>>) -> Result<()> {
    let (Hang { variant, input, time, oracle_time }, out) = (hang, &mut io::stdout());
    let (problem, size, seconds) = (input.problem, input.size(), time.as_secs());
    let oracle = oracle_time.map(|time| {
        format!(", where {} takes {}", problem.oracle().name, units::time(time.as_nanos() as f64))
    });
    writeln!(out, "{}: {verdict} (time-out)", problem.name)?;
    let (name, oracle) = (variant.name, oracle.unwrap_or_default());
    writeln!(out, "{name} does not end in {seconds} s on this {size} input{oracle}:\n")?;
    print_input(out, &input.to_string())?;
    if let Some(path) = saved.transpose()? {
        writeln!(out, "Saved as {}.", path.display())?;
    }
    Ok(())
}
