//! `heap CASE LABEL...` prints, as a JSON list, the most heap that each entrant holds at once.
//!
//! It is a program of its own because counting allocations would slow the ones that are timed.

use std::{env, io};

use anyhow::{Context, Result};
use gridbench_benches::{Stage, exit, find_case, find_entrant};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() {
    run().unwrap_or_else(|error| exit(&error));
}

fn run() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let case = find_case(&arguments.next().context("usage: heap CASE LABEL...")?)?;
    let mut heat = Stage::with_threads(&[2])?.heat(&case, case.batch)?;
    let peaks = arguments.map(|label| {
        let at = find_entrant(&heat, &label)?;
        let entrant = &mut heat.entrants[at];
        entrant.prepare()?;
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        entrant.first_batch()?;
        Ok(HEAP.peak_usage().saturating_sub(before))
    });
    Ok(serde_json::to_writer(io::stdout(), &peaks.collect::<Result<Vec<_>>>()?)?)
}
