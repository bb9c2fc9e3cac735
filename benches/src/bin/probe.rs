//! The part of a revision that `gridbench diff` builds, on each side, and then drives.
//!
//! A later `diff` will drive this build, so what a command takes and prints must never change.
//!
//! | Command | Does |
//! |---|---|
//! | `levels` | Prints the SIMD levels that it sees, best first |
//! | `plan counts REGEX` | Prints the matching benchmarks that can be counted, with their answers |
//! | `plan times REGEX` | The same for timing, which takes in large cases and threads |
//! | `count LABEL CASE...` | Runs a benchmark on each case's first batch: one counted call a case |
//! | `time` | For each line `CASE LABEL`, prints one sample in nanoseconds an input |

use std::io::{self, Write};
use std::sync::mpsc;
use std::{env, thread};

use anyhow::{Context, Result, bail};
use gridbench_benches::{cases, find_benchmark, find_case};
use gridbench_definition::cases::Scale;
use gridbench_definition::patience;
use gridbench_measure::{Comparison, RunResults, Selection, Setup, calling_thread_only};
use gridbench_problems::SimdLevel;
use regex_lite::Regex;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    run(&arguments.iter().map(String::as_str).collect::<Vec<_>>())
}

fn run(arguments: &[&str]) -> Result<()> {
    match arguments {
        ["levels"] => {
            let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
            Ok(serde_json::to_writer(io::stdout(), &levels)?)
        }
        ["plan", "counts", filter] => plan(&Setup::one_thread()?, Scale::Medium, filter),
        ["plan", "times", filter] => plan(&Setup::with_threads(&[])?, Scale::Large, filter),
        ["count", label, cases @ ..] => count(&Setup::one_thread()?, label, cases),
        ["time"] => time(&Setup::with_threads(&[])?),
        _ => bail!("this program is run by `gridbench diff`"),
    }
}

fn plan(setup: &Setup, largest: Scale, filter: &str) -> Result<()> {
    let (filter, mut planned) = (Regex::new(filter)?, Vec::new());
    for case in cases().filter(|case| case.scale <= largest) {
        let mut comparison = setup.comparison(&case, case.pool)?;
        let selected = comparison.select(patience::QUICK, |benchmark| {
            let id = format!("{}/{}", case.name(), benchmark.label());
            if filter.is_match(&id) { Selection::IfQuick } else { Selection::Never }
        })?;
        selected.iter().try_for_each(|&at| comparison.benchmarks[at].answer(case.pool))?;
        if !selected.is_empty() {
            planned.push(comparison.results(&case));
        }
    }
    let run =
        RunResults { simd: setup.level.to_string(), peers: Default::default(), cases: planned };
    Ok(serde_json::to_writer(io::stdout().lock(), &run)?)
}

/// What `malloc` costs depends on all that was allocated before, down to the length of this
/// program's path. glibc gives each living thread a heap of its own, so each case gets a new thread
/// that stays until the end, and its count depends on nothing but its own work.
fn count(setup: &Setup, label: &str, cases: &[&str]) -> Result<()> {
    for name in cases {
        let case = find_case(name)?;
        let mut comparison = setup.comparison(&case, case.batch)?;
        let at = find_benchmark(&comparison, label)?;
        let mut benchmark = comparison.benchmarks.swap_remove(at);
        let (done, finished) = mpsc::sync_channel(1);
        thread::spawn(move || {
            let pool = calling_thread_only().build().map_err(anyhow::Error::from);
            let _ = done.send(pool.and_then(|_pool| Ok(benchmark.first_batch()?)));
            loop {
                thread::park();
            }
        });
        finished.recv().with_context(|| format!("{name}/{label} panicked"))??;
    }
    Ok(())
}

fn time(setup: &Setup) -> Result<()> {
    // Requests come in runs, so only the last case and the last calibration are kept.
    let (mut loaded, mut calibrated): (Option<(String, Comparison)>, _) =
        (None, (String::new(), 0));
    for request in io::stdin().lines() {
        let request = request?;
        let (name, label) = request.split_once(' ').context("expected CASE LABEL")?;
        let comparison = match &mut loaded {
            Some((loaded_name, comparison)) if loaded_name == name => comparison,
            other => {
                let case = find_case(name)?;
                &mut other.insert((name.to_owned(), setup.comparison(&case, case.pool)?)).1
            }
        };
        let at = find_benchmark(comparison, label)?;
        let benchmark = &mut comparison.benchmarks[at];
        if calibrated.0 != request {
            calibrated = (request, benchmark.calibrate()?.0);
        }
        writeln!(io::stdout(), "{}", benchmark.sample(calibrated.1)?)?;
    }
    Ok(())
}
