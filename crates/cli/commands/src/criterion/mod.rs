//! Runs cases under criterion, and ranks the samples that it asked for.
//!
//! The ranking is made from this run's own samples, so what an earlier run left in criterion's
//! files cannot get in, unless `--load-baseline` asks for it.

mod baseline;
mod flags;
mod quiet;

use std::time::Duration;
use std::{mem, panic, process};

use anyhow::{Result, anyhow};
use criterion::{Criterion, SamplingMode};
use gridbench_definition::cases::Case;
use gridbench_definition::patience;
use gridbench_measure::{Comparison, Selection, Setup, ranking, require_right};

use self::flags::Flags;
use self::quiet::Message;
use crate::fail;
use crate::terminal::note;

const SAMPLES: usize = 10;
const WARM_UP: Duration = Duration::from_millis(30);
const MEASUREMENT: Duration = Duration::from_millis(140);
const RESAMPLES: usize = 2000;
/// Runs this short differ by up to a quarter on unchanged code, which criterion would call a change.
const NOISE: f64 = 0.25;

pub fn run(mut wanted: Vec<Case>) -> Result<()> {
    let flags = Flags::of_process()?;
    if !flags.shows_criterion && !quiet::is_inner() {
        return quiet::run_inner();
    }
    report_criterions_panics_as_errors();
    let setup = Setup::with_threads(&[])?.for_filter(flags.filter.as_str());
    let criterion = Criterion::default()
        .sample_size(SAMPLES)
        .warm_up_time(WARM_UP)
        .measurement_time(MEASUREMENT)
        .nresamples(RESAMPLES)
        .noise_threshold(NOISE);
    let criterion = if cfg!(feature = "plots") { criterion } else { criterion.without_plots() };
    let mut criterion = criterion.configure_from_args();
    let matches =
        |case: &Case, label: &str| flags.filter.is_match(&format!("{}/{label}", case.name()));
    wanted.retain(|case| setup.labels(case).iter().any(|label| matches(case, label)));
    if wanted.is_empty() {
        note(
            "no benchmark matches; names look like PROBLEM/FAMILY/SIZE/VARIANT, and --list has all",
        );
    }
    let (mut cases, mut loaded) =
        (Vec::new(), flags.loaded_baseline.as_deref().map(baseline::samples));
    for (done, case) in wanted.iter().enumerate() {
        Message::Begins { case: case.name(), done, total: wanted.len() }.send()?;
        // A generator need not take every family.
        let mut comparison = match setup.comparison(case, case.pool) {
            Ok(comparison) => comparison,
            Err(error) => {
                note(format_args!("a case is left out, since {error}"));
                continue;
            }
        };
        let selected = comparison.select(patience::SAMPLE, |benchmark| {
            if matches(case, &benchmark.label()) { Selection::IfQuick } else { Selection::Never }
        })?;
        bench_case(&mut criterion, &case.name(), &mut comparison, &selected)?;
        if let Some(loaded) = &mut loaded {
            for benchmark in &mut comparison.benchmarks {
                let id = format!("{}/{}", case.name(), benchmark.label());
                benchmark.samples = loaded.remove(&id).unwrap_or_default();
            }
        }
        let mut results = comparison.results(case);
        results.results.retain(|result| result.time.is_some());
        if !results.results.is_empty() {
            cases.push(results);
        }
    }
    criterion.final_summary();
    Message::Tables(ranking::tables(&cases, setup.level.name())).send()
}

/// A panic is how criterion says that a baseline or gnuplot is missing.
fn report_criterions_panics_as_errors() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let is_criterions = info.location().is_some_and(|it| it.file().contains("criterion-0."));
        match info.payload_as_str().filter(|_| is_criterions) {
            Some(message) => process::exit(fail(&anyhow!("criterion: {message}")).into()),
            None => usual(info),
        }
    }));
}

fn bench_case(
    criterion: &mut Criterion,
    case: &str,
    comparison: &mut Comparison,
    selected: &[usize],
) -> Result<()> {
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    for &at in selected {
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
        // Criterion may have only listed it.
        if !benchmark.samples.is_empty() {
            require_right(comparison.fault(at)?, case)?;
        }
    }
    Ok(())
}
