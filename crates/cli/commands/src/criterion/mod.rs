//! Runs cases under criterion, and ranks the samples that it asked for.
//!
//! The ranking is made from this run's own samples, so what an earlier run left in criterion's
//! files cannot get in, unless `--load-baseline` asks for it.

mod baseline;
mod flags;
mod quiet;
mod summary;

use std::time::Duration;
use std::{mem, panic};

use anyhow::{Result, bail, ensure};
use criterion::{Criterion, SamplingMode};
use gridbench_definition::cases::Case;
use gridbench_definition::patience;
use gridbench_measure::{Benchmark, Comparison, Selection, Setup};
use indicatif::HumanDuration;

use self::flags::Flags;
use self::quiet::Message;
use self::summary::Summary;
use crate::signals;
use crate::terminal::note;
use crate::verdict::Verdict;

const SAMPLES: usize = 10;
const WARM_UP: Duration = Duration::from_millis(30);
const MEASUREMENT: Duration = Duration::from_millis(140);
const RESAMPLES: usize = 2000;
/// Runs this short differ by up to a quarter on unchanged code, which criterion would call a change.
const NOISE: f64 = 0.25;
/// A benchmark that may take longer than this is announced.
const LONG_WAIT: Duration = Duration::from_secs(60);

pub fn run(mut wanted: Vec<Case>, verdict: &mut Verdict) -> Result<()> {
    let flags = Flags::of_process()?;
    if !flags.shows_criterion && !quiet::is_inner() {
        return quiet::run_inner(verdict);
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
    ensure!(
        !wanted.is_empty(),
        "no benchmark matches; names look like PROBLEM/FAMILY/SIZE/VARIANT, and --list has all"
    );
    let (mut has_run, mut disturbed) = (false, Vec::new());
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
        let selection = |benchmark: &Benchmark| match matches(case, &benchmark.label()) {
            true if flags.names(&benchmark.name) => Selection::Always,
            true => Selection::IfQuick,
            false => Selection::Never,
        };
        let selected = comparison.select(patience::SAMPLE, selection)?;
        for benchmark in selected.iter().map(|&at| &comparison.benchmarks[at]) {
            let time = benchmark.estimated_batch().saturating_mul(SAMPLES as u32);
            if time > LONG_WAIT && !flags.only_lists {
                let (name, time) = (case.name(), HumanDuration(time));
                note(format_args!("{name}/{} may take {time}", benchmark.label()));
            }
        }
        has_run |= !selected.is_empty();
        disturbed.extend(bench_case(
            &mut criterion,
            &case.name(),
            &mut comparison,
            &selected,
            verdict,
        )?);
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
    if !has_run {
        let reason = "each is too slow or takes other inputs; name a slow variant to run it";
        verdict.could_not_test("the benchmarks that match", reason);
    }
    criterion.final_summary();
    if flags.only_tests {
        return Ok(());
    }
    let (baseline, simd) = (flags.baseline.as_deref().map(baseline::samples), setup.level.name());
    let disturbed = if loaded.is_some() { &[] } else { &disturbed[..] };
    let summary = Summary { cases: &cases, simd, baseline: baseline.as_ref(), disturbed };
    Message::Tables(summary.write(&baseline::home().join("summary"))?).send()
}

/// A panic is how criterion says that a baseline or gnuplot is missing.
fn report_criterions_panics_as_errors() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let is_criterions = info.location().is_some_and(|it| it.file().contains("criterion-0."));
        match info.payload_as_str().filter(|_| is_criterions) {
            Some(message) => signals::exit(Verdict::conclude(|_| bail!("criterion: {message}"))),
            None => usual(info),
        }
    }));
}

/// Runs the `selected` benchmarks of one case, and returns the names of those that were disturbed.
fn bench_case(
    criterion: &mut Criterion,
    case: &str,
    comparison: &mut Comparison,
    selected: &[usize],
    verdict: &mut Verdict,
) -> Result<Vec<String>> {
    let mut disturbed = Vec::new();
    let mut group = criterion.benchmark_group(case);
    group.sampling_mode(SamplingMode::Flat);
    for &at in selected {
        let (benchmark, mut last_iterations) = (&mut comparison.benchmarks[at], 0);
        let (mut error, mut lost_samples) = (None, 0);
        group.bench_function(benchmark.label(), |bencher| {
            bencher.iter_custom(|iterations| {
                // Warming up doubles the iterations, and flat sampling then holds them still.
                if mem::replace(&mut last_iterations, iterations) != iterations {
                    benchmark.samples.clear();
                    lost_samples = 0;
                }
                // Criterion has no way to stop, so a failed benchmark claims a time, and is dropped below.
                let Ok((nanoseconds, loss)) =
                    benchmark.sample_and_loss(iterations).map_err(|it| error = Some(it))
                else {
                    return Duration::from_secs(iterations);
                };
                benchmark.samples.push(nanoseconds);
                lost_samples += usize::from(loss.is_some());
                Duration::from_secs_f64(nanoseconds * iterations as f64 / 1e9)
            });
        });
        if let Some(error) = error.filter(|_| benchmark.breakdown().is_none()) {
            return Err(error.into());
        }
        verdict.tested("the benchmarks", 1);
        // The median holds while most samples do.
        if 2 * lost_samples >= benchmark.samples.len().max(1) {
            disturbed.push(format!("{case}/{}", benchmark.label()));
        }
        // Criterion may have only listed it.
        let has_run = !benchmark.samples.is_empty() || benchmark.breakdown().is_some();
        if has_run && let Some(fault) = comparison.fault(at)? {
            verdict.found_fault(fault.on(case));
            comparison.benchmarks[at].samples.clear();
        }
    }
    Ok(disturbed)
}
