//! `heap CASE LABEL...` prints, as a JSON list, the most heap that each benchmark holds at once.
//!
//! It is a program of its own because counting allocations would slow the ones that are timed.

use std::{env, io};

use anyhow::{Context, Result};
use gridbench_benches::{find_benchmark, find_case};
use gridbench_measure::Setup;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let case = find_case(&arguments.next().context("usage: heap CASE LABEL...")?)?;
    let mut comparison = Setup::with_threads(&[2])?.comparison(&case, case.batch)?;
    let peaks = arguments.map(|label| {
        let at = find_benchmark(&comparison, &label)?;
        let benchmark = &mut comparison.benchmarks[at];
        benchmark.prepare()?;
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        benchmark.first_batch()?;
        Ok(HEAP.peak_usage().saturating_sub(before))
    });
    Ok(serde_json::to_writer(io::stdout(), &peaks.collect::<Result<Vec<_>>>()?)?)
}
