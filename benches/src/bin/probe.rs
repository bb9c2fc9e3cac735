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
//!
//! What was added since is asked for by the environment, which an older build ignores:
//! [`SLOW_VARIABLE`] and [`INPUTS_VARIABLE`].

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use gridbench_benches::{cases, find_benchmark, find_case};
use gridbench_definition::cases::{Case, Scale};
use gridbench_definition::{AnyInput, patience};
use gridbench_measure::tool::{INPUTS_VARIABLE, SLOW_VARIABLE};
use gridbench_measure::{Benchmark, Comparison, Kind, RunResults, Selection, Setup, run_counted};
use gridbench_problems::SimdLevel;
use regex_lite::Regex;

const PARSER: &str = "parse";
/// What a main thread has.
const STACK_BYTES: usize = 8 << 20;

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
        ["plan", "counts", filter] => plan(Setup::one_thread()?, Scale::Medium, filter),
        ["plan", "times", filter] => plan(Setup::with_threads(&[])?, Scale::Large, filter),
        ["count", label, cases @ ..] => count(&Setup::one_thread()?, label, cases),
        ["time"] => time(Setup::with_threads(&[])?),
        _ => bail!("this program is run by `gridbench diff`"),
    }
}

fn plan(setup: Setup, largest: Scale, filter: &str) -> Result<()> {
    let setup = setup.for_filter(filter);
    let (filter, mut planned) = (Regex::new(filter)?, Vec::new());
    let slow = env::var(SLOW_VARIABLE).ok();
    for case in cases().filter(|case| case.scale <= largest) {
        // On a large map, a slow variant can take hours.
        let is_forced = slow.as_deref() == Some("count") && case.scale <= Scale::Medium;
        let wanted = if is_forced { Selection::Always } else { Selection::IfQuick };
        let matches = |label: &str| filter.is_match(&format!("{}/{label}", case.name()));
        if !setup.labels(&case).iter().any(|label| matches(label)) {
            continue;
        }
        let mut comparison = setup.comparison(&case, case.pool)?;
        let selected = comparison.select(patience::QUICK, |benchmark| {
            if matches(&benchmark.label()) { wanted } else { Selection::Never }
        })?;
        selected.iter().try_for_each(|&at| comparison.benchmarks[at].answer(case.pool))?;
        if !selected.is_empty() || slow.is_some() {
            planned.push(comparison.results(&case));
        }
        if let Some(folder) = inputs_folder(&case) {
            save(&comparison.inputs[..case.batch], &folder)?;
        }
    }
    let run =
        RunResults { simd: setup.level.to_string(), peers: Default::default(), cases: planned };
    Ok(serde_json::to_writer(io::stdout().lock(), &run)?)
}

fn inputs_folder(case: &Case) -> Option<PathBuf> {
    env::var_os(INPUTS_VARIABLE).map(|folder| Path::new(&folder).join(case.name()))
}

fn save(inputs: &[AnyInput], folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let write =
        |(at, input): (usize, &AnyInput)| fs::write(folder.join(at.to_string()), input.to_string());
    inputs.iter().enumerate().try_for_each(write)
}

fn first_batch(case: &Case) -> Result<Vec<AnyInput>> {
    let Some(folder) = inputs_folder(case) else { return Ok(case.inputs(case.batch)?) };
    let read = |at: usize| Ok(case.problem.read(&fs::read(folder.join(at.to_string()))?[..])?);
    (0..case.batch).map(read).collect()
}

fn count(setup: &Setup, label: &str, names: &[&str]) -> Result<()> {
    let all: Vec<_> = cases().map(|case| (case.name(), case)).collect();
    for name in names {
        let case = all.iter().find(|(it, _)| it == name).map(|(_, case)| case);
        let case = case.with_context(|| format!("no case is {name:?}"))?;
        let inputs = first_batch(case)?;
        let benchmark = match case.problem.variant(label) {
            Some(variant) => Benchmark::function(variant, Kind::Exact, &inputs, setup.level),
            None if label == PARSER => Benchmark::parser(&inputs),
            None => bail!("no benchmark is {label:?}"),
        };
        run_counted(benchmark, STACK_BYTES).with_context(|| format!("{name}/{label}"))?;
    }
    Ok(())
}

fn time(mut setup: Setup) -> Result<()> {
    setup.has_reduced = true;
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
