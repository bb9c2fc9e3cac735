//! One revision's program, which runs its variants for us.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridbench_measure::tool::{self, Dialogue, INPUTS_VARIABLE, SLOW_VARIABLE};
use gridbench_measure::{CaseResults, Measurement, RunResults, Skip};
use rayon::prelude::*;
use regex_lite::{Regex, escape};

use crate::callgrind::{self, Callgrind, Dump};
use crate::side::Side;
use crate::{Checkout, Error, Progress, Settings, files};

/// Valgrind is slow to start, and has room for 500 threads, of which each case keeps one.
const CASES_A_PROCESS: usize = 64;

/// A built program. `commands/probe.rs` in `gridbench-commands` describes the requests that it takes.
pub(crate) struct Probe {
    pub(crate) path: PathBuf,
    /// What stands before a request on its command line.
    command: &'static [&'static str],
    inputs: PathBuf,
    profiles: PathBuf,
}

impl Probe {
    /// The program at `path`, which was built from `side`.
    pub(crate) fn new(path: PathBuf, checkout: &Checkout, side: &Side<'_>) -> Self {
        let [inputs, profiles] =
            ["inputs", "profiles"].map(|it| checkout.scratch().join(it).join(side.name()));
        let command: &[_] = if side.has_separate_probe() { &[] } else { &["probe"] };
        Self { path, command, inputs, profiles }
    }

    fn request(&self, words: &[&str], settings: &Settings) -> Command {
        let mut probe = Command::new(&self.path);
        settings.pass_to(probe.args(self.command).args(words));
        probe
    }

    /// Times its cases for a record, with the Moving AI `maps` of a folder.
    pub(crate) fn record(
        &self,
        maps: Option<&Path>,
        settings: &Settings,
    ) -> Result<RunResults, Error> {
        Ok(tool::json(self.request(&["record"], settings).args(maps).stderr(Stdio::inherit()))?)
    }

    /// Where callgrind's profile of `problem/family/size/variant` is kept.
    pub(crate) fn profile(&self, id: &str) -> PathBuf {
        self.profiles.join(format!("{id}.callgrind"))
    }

    /// The level that was asked for if valgrind can run it, and else the best that it can.
    pub(crate) fn counted_level(&self, settings: &Settings) -> Result<String, Error> {
        let levels = tool::json(
            callgrind::valgrind("none").arg(&self.path).args(self.command).arg("levels"),
        );
        let levels: Vec<String> = levels.map_err(callgrind::explain)?;
        let level = levels.iter().find(|&level| Some(level) == settings.simd.as_ref());
        level.or(levels.first()).cloned().ok_or_else(|| Error::failed("probe", "it has no level"))
    }

    /// The cases and benchmarks that it has for timing, with their answers.
    pub(crate) fn plan_times(&self, settings: &Settings) -> Result<RunResults, Error> {
        let mut probe = self.request(&["plan", "times", filter(settings)], settings);
        Ok(tool::json(probe.env(SLOW_VARIABLE, slow_request(settings.counts_slow)))?)
    }

    /// The same for counting. What an earlier run left is removed.
    pub(crate) fn plan_counts(&self, settings: &Settings) -> Result<RunResults, Error> {
        files::remove_folder(&self.inputs)?;
        files::remove_folder(&self.profiles)?;
        self.plan(filter(settings), settings.counts_slow, settings)
    }

    /// Adds to `run` whatever the `other` side counts and this one has, however slow.
    pub(crate) fn extend_plan(
        &self,
        run: &mut RunResults,
        other: &[CaseResults],
        settings: &Settings,
    ) -> Result<(), Error> {
        let mut lacking = other.to_vec();
        for case in &mut lacking {
            let ours = named(&run.cases, case);
            case.results.retain(|it| ours.is_none_or(|ours| ours.result(&it.label()).is_none()));
        }
        lacking.retain(|case| !case.results.is_empty());
        if lacking.is_empty() {
            return Ok(());
        }
        // The first release never runs a slow variant here, and lists a case only if something ran
        // on it. So the parser, which always runs, is asked for too.
        let patterns = lacking.iter().map(|case| {
            let labels: String = case.results.iter().map(|it| escape(&it.label()) + "|").collect();
            format!("^{}/({labels}parse)$", escape(&case.name()))
        });
        for found in self.plan(&patterns.collect::<Vec<_>>().join("|"), true, settings)?.cases {
            let wanted = named(&lacking, &found).into_iter().flat_map(|case| &case.results);
            let added: Vec<_> = wanted.filter_map(|result| counterpart(&found, result)).collect();
            if named(&run.cases, &found).is_none() && !added.is_empty() {
                run.cases.push(CaseResults { results: vec![], skipped: vec![], ..found.clone() });
            }
            if let Some(case) = run.cases.iter_mut().find(|case| case.name() == found.name()) {
                case.skipped.retain(|skip| added.iter().all(|it| it.label() != skip.variant));
                // It stays only if the other side keeps within its own limit.
                run.limits.extend(added.iter().map(|it| (case.id(it), 0.0)));
                case.results.extend(added);
            }
        }
        Ok(())
    }

    /// Starts it, to be asked for samples.
    pub(crate) fn timer(&self, settings: &Settings) -> Result<Dialogue, Error> {
        Ok(Dialogue::start(&mut self.request(&["time"], settings))?)
    }

    fn plan(&self, filter: &str, is_slow: bool, settings: &Settings) -> Result<RunResults, Error> {
        if settings.files.is_some() && self.command.is_empty() {
            return Err(Error::NoInputs);
        }
        let mut probe = self.request(&["plan", "counts", filter], settings);
        probe.env(INPUTS_VARIABLE, &self.inputs).env(SLOW_VARIABLE, slow_request(is_slow));
        let mut run: RunResults = tool::json(&mut probe)?;
        run.cases.retain(|it| !it.results.is_empty() || it.skipped.iter().any(is_too_slow));
        Ok(run)
    }

    /// Counts the results of one variant, each with its case's name and batch.
    fn count(&self, results: &mut [Planned<'_>], settings: &Settings) -> Result<(), Error> {
        let label = results[0].result.label();
        let arguments = self.command.iter().copied().chain(["count", &label]);
        let arguments = arguments.chain(results.iter().map(|it| &*it.case));
        let mut callgrind = Callgrind::new(&[], &self.path, arguments);
        settings.pass_to(&mut callgrind.0).env(INPUTS_VARIABLE, &self.inputs);
        let paths: Vec<_> =
            results.iter().map(|it| self.profile(&format!("{}/{label}", it.case))).collect();
        callgrind.run(&self.profiles, &paths)?;
        for (Planned { batch, result, .. }, path) in results.iter_mut().zip(paths) {
            let instructions = Dump::read(&path)?.total().instructions;
            result.instructions = Some(instructions as f64 / *batch as f64);
        }
        Ok(())
    }
}

/// A result that is yet to be counted.
struct Planned<'a> {
    case: String,
    batch: usize,
    result: &'a mut Measurement,
}

/// Fills in the instructions of each plan. Counts do not mind a busy machine, so all cores work.
pub(crate) fn count(
    plans: Vec<(&Probe, &mut RunResults)>,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<(), Error> {
    // No process has two variants, so that none finds what another has set up.
    let mut variants = BTreeMap::<_, (&Probe, Vec<_>)>::new();
    for (side, (probe, run)) in plans.into_iter().enumerate() {
        for case in &mut run.cases {
            let name = case.name();
            for result in &mut case.results {
                let key = (case.problem.clone(), result.label(), side);
                let (_, planned) = variants.entry(key).or_insert((probe, Vec::new()));
                planned.push(Planned { case: name.clone(), batch: case.batch, result });
            }
        }
    }
    let processes: Vec<_> = (variants.values_mut())
        .flat_map(|(probe, planned)| planned.chunks_mut(CASES_A_PROCESS).map(|it| (*probe, it)))
        .collect();
    progress.add_steps(processes.len());
    let pool = rayon::ThreadPoolBuilder::new().build();
    pool.map_err(|cause| Error::failed("starting the threads", cause))?.install(|| {
        processes.into_iter().par_bridge().try_for_each(|(probe, planned)| {
            probe.count(planned, settings).map(|()| progress.step())
        })
    })
}

/// Leaves out of the counted `runs` whatever passed its limit in all of them.
pub(crate) fn apply_limits(runs: &mut [&mut RunResults]) {
    let mut kept = BTreeSet::new();
    for run in runs.iter() {
        for case in &run.cases {
            let is_kept = |result: &&Measurement| {
                let instructions = result.instructions.unwrap_or(0.0) * case.batch as f64;
                run.limits.get(&case.id(result)).is_none_or(|&most| instructions <= most)
            };
            kept.extend(case.results.iter().filter(is_kept).map(|result| case.id(result)));
        }
    }
    for case in runs.iter_mut().flat_map(|run| &mut run.cases) {
        let name = case.name();
        let slow =
            case.results.extract_if(.., |it| !kept.contains(&format!("{name}/{}", it.label())));
        case.skipped
            .extend(slow.map(|it| Skip { variant: it.label(), reason: Skip::TOO_SLOW.into() }));
    }
}

/// What `cases` skip as too slow, as `problem/family/size/variant`.
pub fn left_out(cases: &[CaseResults]) -> Vec<String> {
    let skips = cases.iter().flat_map(|case| case.skipped.iter().map(move |skip| (case, skip)));
    let slow = skips.filter(|(_, skip)| is_too_slow(skip));
    slow.map(|(case, skip)| format!("{}/{}", case.name(), skip.variant)).collect()
}

/// The result in `case` for the other side's. One that was skipped can be counted, though it comes
/// without answers.
fn counterpart(case: &CaseResults, other: &Measurement) -> Option<Measurement> {
    let is_skipped = case.skipped.iter().any(|it| is_too_slow(it) && it.variant == other.label());
    let unanswered = || Measurement { answer: None, answers_hash: None, ..other.clone() };
    case.result(&other.label()).cloned().or_else(|| is_skipped.then(unanswered))
}

/// Whether a probe is to run what it expects to be slow, or only to name it.
fn slow_request(is_wanted: bool) -> &'static str {
    if is_wanted { "count" } else { "list" }
}

fn is_too_slow(skip: &Skip) -> bool {
    skip.reason == Skip::TOO_SLOW
}

fn named<'a>(cases: &'a [CaseResults], like: &CaseResults) -> Option<&'a CaseResults> {
    cases.iter().find(|case| case.name() == like.name())
}

fn filter(settings: &Settings) -> &str {
    settings.filter.as_ref().map_or("", Regex::as_str)
}
