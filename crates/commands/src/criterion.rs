//! Runs cases under criterion, and ranks the samples that it asked for.
//!
//! The ranking is made from this run's own samples, so criterion's private files are never read,
//! and what an earlier run left in them cannot get in.

use std::io::{self, Write};
use std::time::Duration;
use std::{mem, process};

use anyhow::Result;
use criterion::{Criterion, SamplingMode};
use gridbench_definition::cases::Case;
use gridbench_definition::patience;
use gridbench_measure::{Comparison, Selection, Setup, ranking, require_right};

use crate::fail;
use crate::terminal::note;

const SAMPLES: usize = 10;
const WARM_UP: Duration = Duration::from_millis(40);
const MEASUREMENT: Duration = Duration::from_millis(160);
const RESAMPLES: usize = 2000;

pub fn run(wanted: Vec<Case>) -> Result<()> {
    let setup = Setup::with_threads(&[])?;
    let criterion = Criterion::default()
        .sample_size(SAMPLES)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .nresamples(RESAMPLES);
    let criterion = if cfg!(feature = "plots") { criterion } else { criterion.without_plots() };
    let mut criterion = criterion.configure_from_args();
    let mut cases = Vec::new();
    for case in wanted {
        // A generator need not take every family.
        let mut comparison = match setup.comparison(&case, case.pool) {
            Ok(comparison) => comparison,
            Err(error) => {
                note(format_args!("a case is left out, since {error}"));
                continue;
            }
        };
        bench_case(&mut criterion, &case.name(), &mut comparison)?;
        if comparison.benchmarks.iter().any(|benchmark| !benchmark.samples.is_empty()) {
            let mut results = comparison.results(&case);
            results.results.retain(|result| result.time.is_some());
            cases.push(results);
        }
    }
    criterion.final_summary();
    Ok(write!(io::stdout(), "{}", ranking::tables(&cases, setup.level.name()))?)
}

fn bench_case(criterion: &mut Criterion, case: &str, comparison: &mut Comparison) -> Result<()> {
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    for at in comparison.select(patience::SAMPLE, |_| Selection::IfQuick)? {
        let (benchmark, mut last_iterations) = (&mut comparison.benchmarks[at], 0);
        group.bench_function(benchmark.label(), |bencher| {
            bencher.iter_custom(|iterations| {
                // Warming up doubles the iterations, and flat sampling then holds them still.
                if mem::replace(&mut last_iterations, iterations) != iterations {
                    benchmark.samples.clear();
                }
                let nanoseconds = benchmark
                    .sample(iterations)
                    .unwrap_or_else(|it| process::exit(fail(&it.into()).into()));
                benchmark.samples.push(nanoseconds);
                Duration::from_secs_f64(nanoseconds * iterations as f64 / 1e9)
            });
        });
        // Only now is it known whether criterion's filter let it run.
        if !benchmark.samples.is_empty() {
            require_right(comparison.fault(at)?, case)?;
        }
    }
    Ok(())
}
