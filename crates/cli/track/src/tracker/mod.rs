//! The jobs that build and run things: count, diff, gate and record.

mod builds;
mod clock;
mod pairing;
#[cfg(feature = "full")]
mod record;
mod repeats;
mod timed;

use gridbench_measure::CaseResults;

use self::pairing::Pairing;
use crate::diff::{Diff, Thresholds};
use crate::plan::{apply_limits, left_out, retain_benchmarks};
use crate::probe::Request;
use crate::{Checkout, Error, Plan, Record, Settings};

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

/// What a diff judges speed by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measures {
    /// Instructions, and the time of whatever the change has touched.
    Both,
    /// Instructions, and the time of every benchmark, large cases included.
    BothOnAll,
    /// Instructions alone.
    Counts,
    /// Instructions alone, of every problem, whether the change can reach it or not.
    Gate,
    /// Time alone, which needs no valgrind.
    Time,
}

impl Measures {
    /// Whether instructions are counted.
    pub fn has_counts(self) -> bool {
        self != Self::Time
    }

    /// Whether anything is timed.
    pub fn has_clock(self) -> bool {
        !matches!(self, Self::Counts | Self::Gate)
    }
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

impl Tracker<'_> {
    /// The instructions of the working tree.
    pub fn count(&self) -> Result<Plan, Error> {
        let head = self.build()?;
        head.probe.clear()?;
        let mut plan = head.probe.plan(None, Request::to_count(self.settings), &head.counted)?;
        on_all_cores(|| head.count(&mut [(&head.probe, &mut plan)], false, self.progress))?;
        apply_limits(&mut [&mut plan]);
        require_results(&plan.cases).map(|()| plan)
    }

    /// The working tree against `revision`.
    pub fn diff(
        &self,
        revision: &str,
        thresholds: Thresholds,
        measures: Measures,
    ) -> Result<Diff, Error> {
        let commit = self.checkout.commit(revision)?;
        let builds = self.build_both(&commit, measures.has_counts())?;
        let diff = on_all_cores(|| Pairing::new(self, &builds, thresholds, measures)?.compare())?;
        Ok(Diff { is_dirty: self.is_dirty()?, ..diff })
    }

    /// Compares the working tree with the commit of the newest record.
    ///
    /// If that commit is missing, or the record was made from uncommitted changes, it compares with
    /// the record's own counts. Their compiler and SIMD level must then match the current ones.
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
                let diff = self.diff(&commit?, thresholds, Measures::Gate)?;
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
        retain_benchmarks(&mut record.cases, self.settings.selector());
        let base = Plan { cases: record.cases, ..Plan::default() };
        let request = Request::to_count(self.settings);
        head.probe.clear()?;
        let mut plan = head.probe.plan(None, request, &head.counted)?;
        head.probe.extend(&mut plan, &base.ids(), request, &head.counted)?;
        on_all_cores(|| head.count(&mut [(&head.probe, &mut plan)], false, self.progress))?;
        let diff = Diff {
            wrong: plan.wrong(),
            gaps: plan.gaps(self.settings),
            left_out: left_out(&plan.cases),
            is_dirty: self.is_dirty()?,
            ..Diff::of_plans(&base.cases, &plan.cases, thresholds)
        };
        Ok(Gate::Ran(format!("the counts in {name}, which {hindrance}"), diff.into()))
    }

    fn is_dirty(&self) -> Result<bool, Error> {
        match self.checkout.is_dirty() {
            Err(Error::NoRepository(_)) => Ok(false),
            is_dirty => is_dirty,
        }
    }
}

/// Does `job` with a thread for each core. `--threads` sizes the global pool, for the solvers.
fn on_all_cores<T: Send>(job: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().build();
    pool.map_err(|cause| Error::failed("starting the threads", cause))?.install(job)
}

/// Fails with the reason if there is nothing to measure.
fn require_results(cases: &[CaseResults]) -> Result<(), Error> {
    match left_out(cases).len() {
        _ if cases.iter().any(|case| !case.results.is_empty()) => Ok(()),
        0 => Err(Error::NoMatch),
        slow => Err(Error::OnlySlow(slow)),
    }
}
