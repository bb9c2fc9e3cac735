//! Runs cases under criterion, and ranks the samples that it asked for.
//!
//! The ranking is made from this run's own samples, so criterion's private files are never read,
//! and what an earlier run left in them cannot get in.

use std::mem;
use std::time::Duration;

use anyhow::Result;
use criterion::{Criterion, SamplingMode};
use gridbench_benches::{Stage, exit, print_rankings, require_right, results};
use gridbench_generators::cases::Case;
use gridbench_measure::{Heat, Wish};

const SAMPLES: usize = 10;
const WARM_UP: Duration = Duration::from_millis(40);
const MEASUREMENT: Duration = Duration::from_millis(160);
const RESAMPLES: usize = 2000;
/// Criterion takes ten samples or more, so an entrant that expects one to be longer is skipped.
const PATIENCE: Duration = Duration::from_millis(200);

pub fn run(is_wanted: fn(&Case) -> bool) -> Result<()> {
    let stage = Stage::with_threads(&[])?;
    let criterion = Criterion::default()
        .sample_size(SAMPLES)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .nresamples(RESAMPLES);
    let criterion = if cfg!(feature = "plots") { criterion } else { criterion.without_plots() };
    let mut criterion = criterion.configure_from_args();
    let mut cases = Vec::new();
    for case in Case::all().filter(is_wanted) {
        let mut heat = stage.heat(&case, case.pool)?;
        bench_case(&mut criterion, &case.name(), &mut heat)?;
        if heat.entrants.iter().any(|entrant| !entrant.samples.is_empty()) {
            let mut results = results(&case, &heat);
            results.results.retain(|result| result.time.is_some());
            cases.push(results);
        }
    }
    criterion.final_summary();
    Ok(print_rankings(&cases, stage.level)?)
}

fn bench_case(criterion: &mut Criterion, case: &str, heat: &mut Heat) -> Result<()> {
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    for at in heat.select(PATIENCE, |_| Wish::IfQuick) {
        let (entrant, mut last_iterations) = (&mut heat.entrants[at], 0);
        group.bench_function(entrant.label(), |bencher| {
            bencher.iter_custom(|iterations| {
                // Warming up doubles the iterations, and flat sampling then holds them still.
                if mem::replace(&mut last_iterations, iterations) != iterations {
                    entrant.samples.clear();
                }
                let nanoseconds = entrant.sample(iterations).unwrap_or_else(|it| exit(&it.into()));
                entrant.samples.push(nanoseconds);
                Duration::from_secs_f64(nanoseconds * iterations as f64 / 1e9)
            });
        });
        // Only now is it known whether criterion's filter let it run.
        if !entrant.samples.is_empty() {
            require_right(heat.fault(at)?, case)?;
        }
    }
    Ok(())
}
