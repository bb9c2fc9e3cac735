//! The jobs that build and run things: count, diff, gate and record.

#[cfg(feature = "full")]
mod record;
mod repeats;

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use gridbench_measure::CaseResults;
use gridbench_measure::statistics::{PAIRS, paired_ratio, quantile};
use gridbench_measure::tool::{FILES_VARIABLE, SIMD_VARIABLE, THREADS_VARIABLE};
use regex_lite::Regex;

use self::repeats::measure_rises_again;
use crate::build::Build;
use crate::callgrind::require_valgrind;
use crate::diff::{Diff, Thresholds, TimeChange, pairs};
use crate::functions::FunctionChanges;
use crate::plan::{apply_limits, left_out};
use crate::probe::{self, Probe};
use crate::side::{self, Side};
use crate::{Checkout, Error, Plan, Record};

/// What to measure, and how.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// Only what matches, as `problem/family/size/variant`.
    pub filter: Option<Regex>,
    /// A SIMD level to force.
    pub simd: Option<String>,
    /// The threads of the `@N` benchmarks.
    pub threads: Option<u16>,
    /// Whether to count a variant even where it expects to be slow.
    pub counts_slow: bool,
    /// The folder of [`FILES_VARIABLE`], if a user gave inputs.
    pub files: Option<PathBuf>,
}

impl Settings {
    /// The results of `cases` that the filter lets through.
    pub fn keep_matching(&self, cases: &mut Vec<CaseResults>) {
        let Some(filter) = &self.filter else { return };
        for case in cases.iter_mut() {
            let name = case.name();
            case.results.retain(|result| filter.is_match(&format!("{name}/{}", result.label())));
        }
        cases.retain(|case| !case.results.is_empty());
    }

    pub(crate) fn pass_to<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.envs(self.files.iter().map(|folder| (FILES_VARIABLE, folder)));
        command.envs(self.simd.iter().map(|level| (SIMD_VARIABLE, level)));
        command.envs(self.threads.map(|threads| (THREADS_VARIABLE, threads.to_string())))
    }
}

/// Whoever shows how far a job is.
pub trait Progress: Sync {
    /// A stage with no steps yet begins, and the one before is over.
    fn begin(&self, stage: &'static str);
    /// The stage has this many more steps.
    fn add_steps(&self, steps: usize);
    /// One is done.
    fn step(&self);
    /// The stage is over.
    fn end(&self);
}

/// How the working tree stands against the newest record.
#[derive(Clone, Debug)]
pub enum Gate {
    /// It was compared with this, in words.
    Ran(String, Box<Diff>),
    /// It could not be, for this reason, in a checkout without history.
    NoHistory(String),
}

/// Measures a checkout. Cargo's own progress and errors go to standard error.
pub struct Tracker<'a> {
    /// The working tree.
    pub checkout: &'a Checkout,
    /// What to measure.
    pub settings: &'a Settings,
    /// Who is told.
    pub progress: &'a dyn Progress,
}

/// The working tree, built.
struct Head {
    build: Build,
    probe: Probe,
    /// The settings, with the SIMD level that valgrind can run.
    counted: Settings,
    _scratch: File,
}

impl Tracker<'_> {
    /// The instructions of the working tree.
    pub fn count(&self) -> Result<Plan, Error> {
        self.count_head(&self.build()?)
    }

    /// The working tree against `revision`, by instructions and perhaps by wall time too.
    pub fn diff(
        &self,
        revision: &str,
        thresholds: Thresholds,
        with_time: bool,
    ) -> Result<Diff, Error> {
        let commit = self.checkout.commit(revision)?;
        let (head, base) = self.build_both(&commit)?;
        let mut plans = match &base {
            Some(base) => self.count_both(base, &head)?,
            None => self.count_alone(&head).map(|run| [run.clone(), run])?,
        };
        // Large cases have times and no counts, and a filter may leave only those.
        let has_any_count = plans.iter().any(|plan| has_counts(&plan.cases));
        if !with_time && !has_any_count {
            return Err(why_no_counts(&plans[1].cases));
        } else if let Some(base) = &base {
            measure_rises_again([base, &head.probe], &mut plans, thresholds, &head.counted)?;
        }
        let mut diff = self.diff_against(&plans[0].cases, &plans[1], thresholds)?;
        diff.is_same_source = base.is_none();
        let base = base.as_ref().unwrap_or(&head.probe);
        let mut functions = FunctionChanges::between(base, &head.probe);
        diff.regressed_functions = functions.behind(&diff.regressions)?;
        diff.gained_functions = functions.behind(&diff.gains)?;
        if with_time {
            self.time(base, &head.probe, &mut diff)?;
        }
        Ok(diff)
    }

    fn diff_against(
        &self,
        base: &[CaseResults],
        head: &Plan,
        thresholds: Thresholds,
    ) -> Result<Diff, Error> {
        let is_dirty = match self.checkout.is_dirty() {
            Err(Error::NoRepository(_)) => false,
            is_dirty => is_dirty?,
        };
        Ok(Diff {
            wrong: head.wrong(),
            gaps: head.gaps(self.settings),
            left_out: left_out(&head.cases),
            is_dirty,
            ..Diff::between(base, &head.cases, thresholds)
        })
    }

    /// The working tree against the commit of the newest record, or failing that, its counts.
    pub fn gate(&self, thresholds: Thresholds) -> Result<Gate, Error> {
        let cannot_run = |reason: String| match self.checkout.has_history()? {
            true => Err(Error::NoGate(reason)),
            false => Ok(Gate::NoHistory(reason)),
        };
        let Some(mut record) = Record::all(self.checkout)?.pop() else {
            return cannot_run(Error::NoRecord(self.checkout.results()).to_string());
        };
        let name = format!("the record of {}", record.date);
        let hindrance = match self.checkout.commit(&record.commit) {
            _ if record.dirty => "was made from uncommitted changes",
            Err(Error::NoRevision(_) | Error::NoRepository(_)) => {
                "is of a commit that this clone lacks"
            }
            commit => {
                let diff = self.diff(&commit?, thresholds, false)?;
                let base = format!("{}, the commit of {name}", record.short_commit());
                return Ok(Gate::Ran(base, diff.into()));
            }
        };
        let mismatch = |what: &str, then: &str, now: &str| {
            let cure = "fetch its commit, or make a new record with `gridbench record`";
            cannot_run(format!("{name} {hindrance}, and its {what} is {then}, not {now}; {cure}"))
        };
        let compiler = self.checkout.compiler()?;
        if compiler != record.compiler {
            return mismatch("compiler", &record.compiler, &compiler);
        }
        let head = self.build()?;
        let level = head.counted.simd.as_deref().unwrap_or_default();
        if level != record.counted_simd {
            return mismatch("SIMD level", &record.counted_simd, level);
        }
        record.cases.iter_mut().for_each(|it| it.results.retain(|it| it.instructions.is_some()));
        record.cases.retain(|case| !case.results.is_empty());
        self.settings.keep_matching(&mut record.cases);
        let mut run = head.probe.plan_counts(&head.counted)?;
        head.probe.extend_plan(&mut run, &record.cases, &head.counted)?;
        self.count_plans(vec![(&head.probe, &mut run)], &head)?;
        let diff = self.diff_against(&record.cases, &run, thresholds)?;
        Ok(Gate::Ran(format!("the counts in {name}, which {hindrance}"), diff.into()))
    }

    fn build(&self) -> Result<Head, Error> {
        require_valgrind()?;
        self.build_head(self.checkout.lock_scratch()?)
    }

    fn build_head(&self, _scratch: File) -> Result<Head, Error> {
        let side = Side::working_tree(self.checkout);
        let build = side.build_in_place()?;
        // The user's next `cargo build` may replace the original while it is counted.
        let copy = side::keep(self.checkout, side.name(), &build.executable)?;
        let probe = Probe::new(copy, self.checkout, &side);
        let simd = Some(probe.counted_level(self.settings)?);
        Ok(Head { counted: Settings { simd, ..self.settings.clone() }, probe, build, _scratch })
    }

    /// The working tree, and the probe of `commit` unless that has the same source.
    fn build_both(&self, commit: &str) -> Result<(Head, Option<Probe>), Error> {
        require_valgrind()?;
        let (checkout, lock) = (self.checkout, self.checkout.lock_scratch()?);
        let (base, working_tree) = (Side::commit(checkout, commit)?, Side::working_tree(checkout));
        let (base_source, head_source) = (base.source_key()?, working_tree.source_key()?);
        let head = self.build_head(lock)?;
        let key = |source: &str| format!("{source}-{:x}", head.build.dependencies_key);
        // After an edit during the build, nobody knows which source it was of.
        if working_tree.source_key()? == head_source {
            side::keep(checkout, &key(&head_source), &head.probe.path)?;
            if head_source == base_source {
                return Ok((head, None));
            }
        }
        let built = match side::kept(checkout, &key(&base_source)) {
            Some(kept) => kept,
            None => base.build_from(&head.build)?.executable,
        };
        let probe = Probe::new(side::keep(checkout, &key(&base_source), &built)?, checkout, &base);
        Ok((head, Some(probe)))
    }

    fn count_head(&self, head: &Head) -> Result<Plan, Error> {
        let run = self.count_alone(head)?;
        if has_counts(&run.cases) { Ok(run) } else { Err(why_no_counts(&run.cases)) }
    }

    fn count_alone(&self, head: &Head) -> Result<Plan, Error> {
        let mut run = head.probe.plan_counts(&head.counted)?;
        self.count_plans(vec![(&head.probe, &mut run)], head)?;
        apply_limits(&mut [&mut run]);
        Ok(run)
    }

    /// What either side counts, both do: a variant that got slower must not drop out for that.
    fn count_both(&self, base: &Probe, head: &Head) -> Result<[Plan; 2], Error> {
        let settings = &head.counted;
        let (old, new) =
            rayon::join(|| base.plan_counts(settings), || head.probe.plan_counts(settings));
        let (mut old, mut new) = (old?, new?);
        base.extend_plan(&mut old, &new.cases, settings)?;
        head.probe.extend_plan(&mut new, &old.cases, settings)?;
        self.count_plans(vec![(base, &mut old), (&head.probe, &mut new)], head)?;
        apply_limits(&mut [&mut old, &mut new]);
        Ok([old, new])
    }

    fn count_plans(&self, plans: Vec<(&Probe, &mut Plan)>, head: &Head) -> Result<(), Error> {
        self.progress.begin("counting");
        let counted = probe::count(plans, &head.counted, self.progress);
        self.progress.end();
        counted
    }

    /// Takes samples of the two sides in turns, each going first in every other pair.
    fn time(&self, base: &Probe, head: &Probe, diff: &mut Diff) -> Result<(), Error> {
        self.progress.begin("timing");
        let (old, new) = (base.plan_times(self.settings)?, head.plan_times(self.settings)?);
        diff.add_answers(&old.cases, &new.cases);
        for id in left_out(&old.cases).into_iter().chain(left_out(&new.cases)) {
            if !diff.left_out.contains(&id) {
                diff.left_out.push(id);
            }
        }
        let mut timers = [base.timer(self.settings)?, head.timer(self.settings)?];
        self.progress.add_steps(pairs(&old.cases, &new.cases).count());
        for (case, _, result) in pairs(&old.cases, &new.cases) {
            let request = format!("{} {}", case.name(), result.label());
            let mut samples = [[0.0; 2]; PAIRS];
            for (at, pair) in samples.iter_mut().enumerate() {
                for side in [at % 2, 1 - at % 2] {
                    pair[side] = timers[side].ask(&request)?;
                }
            }
            let base_ns = quantile(&samples.map(|[base, _]| base), 0.5).expect("there are samples");
            diff.times.push(TimeChange {
                id: case.id(result),
                base_ns,
                ratio: paired_ratio(&samples),
            });
            self.progress.step();
        }
        self.progress.end();
        diff.times.sort_by(|a, b| b.ratio.median.total_cmp(&a.ratio.median));
        Ok(())
    }
}

fn has_counts(cases: &[CaseResults]) -> bool {
    cases.iter().any(|case| !case.results.is_empty())
}

fn why_no_counts(cases: &[CaseResults]) -> Error {
    match left_out(cases).len() {
        0 => Error::NoMatch,
        slow => Error::OnlySlow(slow),
    }
}
