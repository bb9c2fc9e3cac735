//! One revision's program, which runs its variants for us.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridbench_measure::tool::{self, Dialogue, INPUTS_VARIABLE, SLOW_VARIABLE};
use gridbench_measure::{CaseResults, Measurement, RunResults};
use rayon::prelude::*;
use regex_lite::{Regex, escape};

use crate::callgrind::{self, Callgrind, Dump};
use crate::plan::is_too_slow;
use crate::side::Side;
use crate::{CHECK_VARIABLE, Checkout, Error, Plan, Progress, Settings, files};

/// Valgrind is slow to start, and has room for 500 threads, of which each case keeps one.
const CASES_A_PROCESS: usize = 64;

/// A built program. `commands/probe.rs` in `gridbench-commands` describes the requests that it takes.
pub(crate) struct Probe {
    pub(crate) path: PathBuf,
    /// Whether its answers are held to the reference. A base's are only compared with the head's.
    is_checked: bool,
    inputs: PathBuf,
    profiles: PathBuf,
}

impl Probe {
    /// The program at `path`, which was built from `side`.
    pub(crate) fn new(path: PathBuf, checkout: &Checkout, side: &Side<'_>) -> Self {
        let [inputs, profiles] =
            ["inputs", "profiles"].map(|it| checkout.scratch().join(it).join(side.name()));
        Self { path, is_checked: side.is_working_tree(), inputs, profiles }
    }

    fn request(&self, words: &[&str], settings: &Settings) -> Command {
        let mut probe = Command::new(&self.path);
        settings.pass_to(probe.arg("probe").args(words));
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
        let levels =
            tool::json(callgrind::valgrind("none").arg(&self.path).args(["probe", "levels"]));
        let levels: Vec<String> = levels.map_err(callgrind::explain)?;
        let level = levels.iter().find(|&level| Some(level) == settings.simd.as_ref());
        level.or(levels.first()).cloned().ok_or_else(|| Error::failed("probe", "it has no level"))
    }

    /// The cases and benchmarks that it has for timing, with their answers.
    pub(crate) fn plan_times(&self, settings: &Settings) -> Result<Plan, Error> {
        let mut probe = self.request(&["plan", "times", filter(settings)], settings);
        self.read_plan(probe.env(SLOW_VARIABLE, slow_request(settings.counts_slow)))
    }

    /// The same for counting. What an earlier run left is removed.
    pub(crate) fn plan_counts(&self, settings: &Settings) -> Result<Plan, Error> {
        files::remove_folder(&self.inputs)?;
        files::remove_folder(&self.profiles)?;
        self.plan(filter(settings), settings.counts_slow, settings)
    }

    /// Adds to `run` whatever the `other` side counts and this one has, however slow.
    pub(crate) fn extend_plan(
        &self,
        run: &mut Plan,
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
        let patterns = lacking.iter().map(|case| {
            let labels: Vec<_> = case.results.iter().map(|it| escape(&it.label())).collect();
            format!("^{}/({})$", escape(&case.name()), labels.join("|"))
        });
        let more = self.plan(&patterns.collect::<Vec<_>>().join("|"), true, settings)?;
        if let Some((checks, more)) = run.checks.as_mut().zip(more.checks) {
            checks.wrong.extend(more.wrong);
            checks.unchecked.extend(more.unchecked);
        }
        for found in more.cases {
            let wanted = named(&lacking, &found).into_iter().flat_map(|case| &case.results);
            let added: Vec<_> =
                wanted.filter_map(|it| found.result(&it.label()).cloned()).collect();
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

    /// The peak heap of the benchmark `id`, measured once more.
    pub(crate) fn heap_again(&self, id: &str, settings: &Settings) -> Result<Option<u64>, Error> {
        let mut plan = self.plan(&format!("^{}$", escape(id)), true, settings)?;
        Ok(plan.result(id).and_then(|(_, result)| result.peak_heap_bytes))
    }

    /// The instructions of a batch of the benchmark `id`, counted once more.
    pub(crate) fn count_again(&self, id: &str, settings: &Settings) -> Result<u64, Error> {
        let (case, label) = id.rsplit_once('/').unwrap_or_default();
        Ok(self.profiles(label, &[case], settings)?[0].total().instructions)
    }

    fn plan(&self, filter: &str, is_slow: bool, settings: &Settings) -> Result<Plan, Error> {
        let mut probe = self.request(&["plan", "counts", filter], settings);
        probe.env(INPUTS_VARIABLE, &self.inputs).env(SLOW_VARIABLE, slow_request(is_slow));
        let mut run =
            self.read_plan(probe.envs(self.is_checked.then_some((CHECK_VARIABLE, "1"))))?;
        run.cases.retain(|it| !it.results.is_empty() || it.skipped.iter().any(is_too_slow));
        Ok(run)
    }

    fn read_plan(&self, probe: &mut Command) -> Result<Plan, Error> {
        let output = tool::run(probe)?;
        if self.is_checked && output.status.code() == Some(1) {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::VariantFailed(said.lines().last().unwrap_or_default().to_owned()));
        }
        Ok(tool::json_of(probe, &output)?)
    }

    /// Counts the results of one variant.
    fn count(&self, results: &mut [Planned<'_>], settings: &Settings) -> Result<(), Error> {
        let label = results[0].result.label();
        let cases: Vec<_> = results.iter().map(|it| &*it.case).collect();
        let dumps = self.profiles(&label, &cases, settings)?;
        for (at, (planned, mut dump)) in results.iter_mut().zip(dumps).enumerate() {
            // The other thread may have been that of the case before, on its way to sleep.
            if at > 0 && dump.has_other_threads() {
                dump = self.profiles(&label, &[&planned.case], settings)?.remove(0);
            }
            planned.is_threaded = dump.has_other_threads();
            let instructions = dump.total().instructions as f64 / planned.batch as f64;
            planned.result.instructions = Some(instructions);
        }
        Ok(())
    }

    /// Runs a variant on `cases` in one process, and keeps and gives their profiles.
    fn profiles(
        &self,
        label: &str,
        cases: &[&str],
        settings: &Settings,
    ) -> Result<Vec<Dump>, Error> {
        let mut callgrind =
            Callgrind::new(&[], &self.path, [&["probe", "count", label], cases].concat());
        settings.pass_to(&mut callgrind.0).env(INPUTS_VARIABLE, &self.inputs);
        let paths: Vec<_> = cases.iter().map(|it| self.profile(&format!("{it}/{label}"))).collect();
        callgrind.run(&self.profiles, &paths)?;
        paths.iter().map(|path| Dump::read(path)).collect()
    }
}

/// A result that is yet to be counted.
struct Planned<'a> {
    case: String,
    batch: usize,
    result: &'a mut Measurement,
    is_threaded: bool,
}

/// Fills in the instructions of each plan. Counts do not mind a busy machine, so all cores work.
pub(crate) fn count(
    plans: Vec<(&Probe, &mut Plan)>,
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<(), Error> {
    // No process has two variants, so that none finds what another has set up.
    let (mut variants, mut threaded) = (BTreeMap::<_, (&Probe, Vec<_>)>::new(), Vec::new());
    for (side, (probe, run)) in plans.into_iter().enumerate() {
        threaded.push(&mut run.threaded);
        for case in &mut run.cases {
            let name = case.name();
            for result in &mut case.results {
                let key = (case.problem.clone(), result.label(), side);
                let (_, planned) = variants.entry(key).or_insert((probe, Vec::new()));
                let (case, batch) = (name.clone(), case.batch);
                planned.push(Planned { case, batch, result, is_threaded: false });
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
    })?;
    for ((_, label, side), (_, planned)) in variants {
        let with_threads = planned.iter().filter(|it| it.is_threaded);
        threaded[side].extend(with_threads.map(|it| format!("{}/{label}", it.case)));
    }
    Ok(())
}

/// Whether a probe is to run what it expects to be slow, or only to name it.
fn slow_request(is_wanted: bool) -> &'static str {
    if is_wanted { "count" } else { "list" }
}

fn named<'a>(cases: &'a [CaseResults], like: &CaseResults) -> Option<&'a CaseResults> {
    cases.iter().find(|case| case.name() == like.name())
}

fn filter(settings: &Settings) -> &str {
    settings.filter.as_ref().map_or("", Regex::as_str)
}
