//! The hidden command by which `count`, `diff`, `record` and `profile` drive a build of a program.
//!
//! A later `diff` will drive this build, so what a request takes and prints must never change.
//!
//! | Request | Does |
//! |---|---|
//! | `levels` | Prints the SIMD levels that it sees, best first |
//! | `catalog REGEX` | Prints the names of its variants, and its cases with their matching benchmarks |
//! | `plan counts REGEX` | Prints the matching benchmarks that can be counted, with their answers and heap, and saves each case's first batch under [`INPUTS_VARIABLE`]. With [`CHECK_VARIABLE`] it holds the answers to the reference. Status 1 is a variant that hangs |
//! | `plan times REGEX` | Prints the same for timing, which takes in large cases and threads |
//! | `count LABEL CASE...` | Runs a benchmark on each case's saved inputs, with one counted call a case, and prints its SIMD level |
//! | `samples` | For each line `CASE LABEL N`, prints [a mark](gridbench_track::SAMPLE_MARK) and one sample on the first N inputs, in nanoseconds per input |
//! | `time` | For each line `CASE LABEL`, prints a bare sample on the whole pool. It is used where the other side is too old for `samples` |
//! | `record [MAPS]` | Prints the times of a record |
//!
//! Options come by the environment, so that an older build ignores those that it does not know.

mod samples;

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gridbench_definition::cases::{Case, FILE_SIZE, Scale};
use gridbench_definition::hang::{self, Hang};
use gridbench_definition::{AnyInput, AnyProblem, patience};
use gridbench_grid::simd::SimdLevel;
use gridbench_measure::tool::{FILES_VARIABLE, INPUTS_VARIABLE, SIMD_VARIABLE, SLOW_VARIABLE};
use gridbench_measure::{
    Benchmark, Comparison, Kind, RunResults, Selection, Setup, Skip, cases_with_maps, run_counted,
};
use gridbench_stress::outcome::Outcome;
use gridbench_stress::program::{Program, Request};
use gridbench_track::{
    CHECK_VARIABLE, Catalog, CatalogCase, Checks, OPTIONS_VARIABLE, Plan, PlanOptions,
};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::arguments::{find_variant, own_problems, problems};
use crate::signals;
use crate::terminal::{note, progress};
use crate::verdict::Verdict;

/// The most instructions for a batch, where a variant's cost is not known beforehand. That is about
/// what [`patience::QUICK`] allows the others, and takes a second under callgrind.
const MOST_INSTRUCTIONS: u64 = 50_000_000;
/// The same for an input that a user gave, and the patience for those whose cost is known.
const ON_A_FILE: (u64, Duration) = (10_000_000_000, patience::SAMPLE);
/// The time for each benchmark on each case of a record.
const BUDGET: Duration = Duration::from_millis(150);

#[derive(Args, Debug)]
pub struct Probe {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    request: Vec<String>,
}

impl Probe {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        match self.request.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["levels"] => print(&SimdLevel::available().map(SimdLevel::name).collect::<Vec<_>>()),
            ["catalog", filter] => catalog(Setup::with_threads(&[])?, filter),
            ["plan", "counts", filter] => plan(Setup::one_thread()?, Scale::Medium, filter),
            ["plan", "times", filter] => plan(Setup::with_threads(&[])?, Scale::Large, filter),
            ["count", label, ref cases @ ..] => count(label, cases),
            ["samples"] => samples::serve(&Setup::with_threads(&[])?, &cases()?, true),
            ["time"] => samples::serve(&Setup::with_threads(&[])?, &cases()?, false),
            ["record", ref maps @ ..] => record(maps.first().map(Path::new), verdict),
            _ => bail!("this command is for `gridbench diff` to run"),
        }?;
        Ok(())
    }
}

/// On a line of its own, since a user's variant may have printed too.
fn print(value: &impl serde::Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "\n{}", serde_json::to_string(value)?)?)
}

/// The inputs that a user gave, or else the cases of the program's own problems.
fn cases() -> Result<Vec<Case>> {
    let Some(folder) = env::var_os(FILES_VARIABLE).map(PathBuf::from) else {
        return Ok(own_problems().into_iter().flat_map(AnyProblem::cases).collect());
    };
    let mut cases = Vec::new();
    for problem in problems().iter().filter(|it| folder.join(it.name).is_dir()) {
        for entry in
            WalkDir::new(folder.join(problem.name)).min_depth(1).max_depth(1).sort_by_file_name()
        {
            let name = entry?.file_name().display().to_string();
            let inputs = saved_inputs(&folder, &format!("{}/{name}/{FILE_SIZE}", problem.name))?;
            cases.extend(inputs.into_iter().map(|input| Case::of_file(&name, input)));
        }
    }
    Ok(cases)
}

/// The benchmarks on `case`, unless its generator refuses the family, as a user's may.
fn comparison(setup: &Setup, case: &Case) -> Option<Comparison> {
    let comparison = setup.comparison(case, case.pool);
    comparison.inspect_err(|error| note(format_args!("a case is left out, since {error}"))).ok()
}

/// Where a crate adds variants to a built-in problem, its source changes only those.
fn is_own(case: &Case, label: &str) -> bool {
    let mut added = case.problem.variants.iter().filter(|variant| variant.is_added).peekable();
    case.problem.is_added || added.peek().is_none() || added.any(|variant| variant.name == label)
}

fn catalog(setup: Setup, filter: &str) -> Result<()> {
    let (setup, filter) = (setup.for_filter(filter), Regex::new(filter)?);
    let mut catalog = Catalog::default();
    for case in cases()?.into_iter().filter(|case| case.scale <= Scale::Large) {
        let names = case.problem.all_variants().map(|variant| variant.name).chain(["parse"]);
        let names = names.filter(|name| is_own(&case, name)).map(String::from);
        catalog.variants.entry(case.problem.name.to_owned()).or_insert_with(|| names.collect());
        let (name, mut labels) = (case.name(), setup.labels(&case));
        labels.retain(|label| is_own(&case, label) && filter.is_match(&format!("{name}/{label}")));
        let (is_judge_size, is_large) = (case.scale == Scale::Judge, case.scale == Scale::Large);
        catalog.cases.push(CatalogCase {
            name,
            is_judge_size,
            is_large,
            is_default: case.is_default,
            labels,
        });
    }
    print(&catalog)
}

fn plan(setup: Setup, largest: Scale, filter: &str) -> Result<()> {
    hang::watch(report);
    let setup = &setup.for_filter(filter);
    let (filter, checks) =
        (Regex::new(filter)?, env::var_os(CHECK_VARIABLE).map(|_| Checks::default()));
    let mut run = Plan { simd: setup.level.to_string(), checks, ..Plan::default() };
    let inputs_folder = env::var_os(INPUTS_VARIABLE).map(PathBuf::from);
    let counts_slow = env::var(SLOW_VARIABLE).is_ok_and(|wish| wish == "count");
    let options: PlanOptions =
        serde_json::from_str(&env::var(OPTIONS_VARIABLE).unwrap_or("{}".into()))?;
    for case in cases()?.into_iter().filter(|case| case.scale <= largest) {
        let is_wanted = |label: &str| {
            (options.with_built_in || is_own(&case, label))
                && filter.is_match(&format!("{}/{label}", case.name()))
        };
        if !setup.labels(&case).iter().any(|label| is_wanted(label)) {
            continue;
        }
        let Some(mut comparison) = comparison(setup, &case) else { continue };
        if let Some(folder) = &inputs_folder {
            save_inputs(&comparison.inputs[..case.batch], folder, &case.name())?;
        }
        let (most, patience) =
            if case.size == FILE_SIZE { ON_A_FILE } else { (MOST_INSTRUCTIONS, patience::QUICK) };
        // CPUs run several instructions in a nanosecond, so a longer run is sure to pass the limit.
        let is_hasty = options.trusts_the_clock && case.size != FILE_SIZE;
        let longest_run = if is_hasty { patience } else { Duration::from_nanos(most) };
        let patience = options.patience.map_or(patience, |asked| asked.max(patience));
        let (mut selections, mut too_slow) = (HashMap::new(), Vec::new());
        for benchmark in comparison.benchmarks.iter().filter(|it| is_wanted(&it.label())) {
            // A clock would leave out other cases in each run, so the count itself decides.
            let needs_limit = benchmark.variant.is_some_and(|variant| {
                let may_be_quick =
                    !variant.declares_cost() || benchmark.estimated_batch() <= patience;
                let is_default = variant.name == comparison.default_variant();
                may_be_quick && !is_default && variant.may_overrun(&comparison.inputs[0])
            });
            let label = benchmark.label();
            // On a large map, a slow variant can take hours.
            if counts_slow && case.scale <= Scale::Medium {
                selections.insert(label, Selection::Always);
            } else if !needs_limit || inputs_folder.is_none() || options.patience.is_some() {
                selections.insert(label, Selection::IfQuick);
            } else if ends_within(longest_run, &label, &case.name())? {
                run.limits.insert(format!("{}/{label}", case.name()), most as f64);
                selections.insert(label, Selection::Always);
            } else {
                too_slow.push(label);
            }
        }
        too_slow.iter().for_each(|label| comparison.skip(label, Skip::TOO_SLOW));
        let selection = |it: &Benchmark| *selections.get(&it.label()).unwrap_or(&Selection::Never);
        let selected = comparison.select(patience, selection)?;
        for &at in &selected {
            let count = if options.first_batch_only { case.batch } else { case.pool };
            let answered = answer(&mut comparison, at, count);
            if let Some(breakdown) = comparison.benchmarks[at].breakdown() {
                end_with_finding(&breakdown.on(&case.name()));
            }
            answered?;
            comparison.benchmarks[at].measure_heap()?;
        }
        if let Some(checks) = &mut run.checks {
            check(&mut comparison, &selected, &case, checks)?;
        }
        run.cases.push(comparison.results(&case));
    }
    print(&run)
}

fn report(Hang { variant, input, time, .. }: Hang) {
    let (name, size, seconds) = (variant.name, input.size(), time.as_secs());
    let problem = input.problem.name;
    end_with_finding(&format!("{problem}/{name} does not end in {seconds} s at {size}"));
}

/// Ends the process, with `finding` as the last line, for the driver to pass on.
fn end_with_finding(finding: &str) {
    signals::exit(Verdict::conclude(|verdict| {
        verdict.found(1);
        Ok(writeln!(io::stderr(), "\n{finding}")?)
    }));
}

/// Answers the first `count` inputs of the pool, where the watchdog sees it.
fn answer(comparison: &mut Comparison, at: usize, count: usize) -> Result<()> {
    let (pool, benchmark) = (&comparison.inputs, &mut comparison.benchmarks[at]);
    let Some(variant) = benchmark.variant else { return Ok(benchmark.answer(count)?) };
    let estimate = benchmark.estimate.saturating_mul(count as u32);
    Ok(hang::watched(variant, &pool[0], Some(estimate), || benchmark.answer(count))?)
}

/// Holds the `selected` exact variants to the reference.
fn check(
    comparison: &mut Comparison,
    selected: &[usize],
    case: &Case,
    checks: &mut Checks,
) -> Result<()> {
    comparison.allows_unchecked = true;
    for &at in selected {
        if comparison.benchmarks[at].kind != Kind::Exact {
            continue;
        }
        let id = format!("{}/{}", case.name(), comparison.benchmarks[at].label());
        if let Some(fault) = comparison.check(at)? {
            checks.wrong.insert(id, format!("on input {} of the pool, {fault}", fault.input));
        } else if !comparison.benchmarks[at].is_checked {
            checks.unchecked.insert(id);
        }
    }
    Ok(())
}

/// Whether a batch of a benchmark ends within `limit` of CPU time, in a process of its own.
fn ends_within(limit: Duration, label: &str, case: &str) -> Result<bool> {
    let arguments = ["probe", "count", label, case].map(Into::into).into();
    let program =
        Program { time_limit: Some(limit), ..Program::new(&env::current_exe()?, arguments) };
    let request = Request { text: String::new(), form: Default::default() };
    // On a busy machine, the clock runs out before the CPU time does.
    for times in [2, 8, 32, 128] {
        match program.run(&request, times * limit, &|| false)?.outcome {
            Outcome::TimedOut => {}
            outcome => return Ok(!matches!(outcome, Outcome::TooSlow { .. })),
        }
    }
    Ok(false)
}

/// Leaves `inputs` where `count` finds those of `case`. Generating them under valgrind is slow.
pub fn save_inputs(inputs: &[AnyInput], folder: &Path, case: &str) -> io::Result<()> {
    let folder = folder.join(case);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let write =
        |(at, input): (usize, &AnyInput)| fs::write(folder.join(at.to_string()), input.to_string());
    inputs.iter().enumerate().try_for_each(write)
}

fn saved_inputs(folder: &Path, case: &str) -> Result<Vec<AnyInput>> {
    let problem = problems().iter().find(|it| case.split('/').next() == Some(it.name));
    let problem = problem.with_context(|| format!("no case is {case:?}"))?;
    let files = (0..).map(|at: usize| folder.join(case).join(at.to_string()));
    let read = |file| problem.read(&fs::read(file)?[..]).with_context(|| case.to_owned());
    let inputs = files.take_while(|file| file.exists()).map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!inputs.is_empty(), "no inputs of {case} were saved");
    Ok(inputs)
}

fn count(label: &str, cases: &[&str]) -> Result<()> {
    // Valgrind may lack the level that is asked for, and then the best that it has is taken.
    let asked = env::var(SIMD_VARIABLE).unwrap_or_default();
    let level =
        SimdLevel::available().find(|it| it.name() == asked).unwrap_or_else(SimdLevel::best);
    let folder = PathBuf::from(env::var_os(INPUTS_VARIABLE).context("no inputs were saved")?);
    for case in cases {
        let inputs = saved_inputs(&folder, case)?;
        let benchmark = match label {
            "parse" => Benchmark::parser(&inputs),
            _ => Benchmark::function(
                find_variant(inputs[0].problem, label)?,
                Kind::Exact,
                &inputs,
                level,
            ),
        };
        run_counted(benchmark).with_context(|| format!("{case}/{label}"))?;
    }
    Ok(writeln!(io::stdout(), "\n{level}")?)
}

/// The cases that are counted, those of a plain `cargo bench`, and those on `maps`.
fn record(maps: Option<&Path>, verdict: &mut Verdict) -> Result<()> {
    let (setup, mut cases) = (Setup::with_threads(&[])?, cases_with_maps(&own_problems(), maps)?);
    cases.retain(|case| case.scale <= Scale::Medium || case.is_default || case.size == "map");
    let mut measured = Vec::new();
    for case in progress("timing", cases.len()).wrap_iter(cases.iter()) {
        if let Some(mut comparison) = comparison(&setup, case) {
            match comparison.measure(case, BUDGET, |_| Selection::IfQuick)? {
                Ok(results) => measured.push(results),
                Err(fault) => verdict.found_fault(fault.on(&case.name())),
            }
        }
    }
    print(&RunResults::new(setup.level, measured))
}
