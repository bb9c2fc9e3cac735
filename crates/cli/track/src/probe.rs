//! One revision's program, which runs its variants for us.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridbench_measure::RunResults;
use gridbench_measure::tool::{self, INPUTS_VARIABLE, SLOW_VARIABLE};
use regex_lite::escape;

use crate::kept::{Kept, key_of};
use crate::{
    CHECK_VARIABLE, Catalog, Checkout, Error, OPTIONS_VARIABLE, Plan, PlanOptions, Settings, files,
};

/// Valgrind hides AVX-512 from the programs that it runs.
pub const UNCOUNTABLE_LEVEL: &str = "avx512";

/// The part that a program plays in a diff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// What an earlier run measured with it is used again.
    Base,
    /// It is measured anew. The results are kept, since it may be the base of a later run.
    Head,
}

/// A built program. `commands/probe` in `gridbench-commands` describes the requests that it takes.
pub(crate) struct Probe {
    pub(crate) kept: Kept,
    pub(crate) role: Role,
    /// Where its plans save their inputs.
    pub(crate) inputs: PathBuf,
    pub(crate) profiles: PathBuf,
}

/// What to ask a probe for a plan of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Request {
    /// Whether to include the large cases and the `@N` benchmarks, which are never counted.
    pub(crate) includes_large: bool,
    /// Whether to run a benchmark on a small case however slow it expects to be.
    pub(crate) runs_slow: bool,
    /// Whether to hold the answers to the reference.
    pub(crate) checks: bool,
    /// Whether to save the inputs for valgrind.
    pub(crate) saves_inputs: bool,
    /// Whether even a base must measure anew.
    pub(crate) is_fresh: bool,
    pub(crate) options: PlanOptions,
}

impl Request {
    /// The benchmarks that are quick enough to count, with their answers checked.
    pub(crate) fn to_count(settings: &Settings) -> Self {
        Self {
            runs_slow: settings.counts_slow,
            checks: true,
            saves_inputs: true,
            ..Self::default()
        }
    }
}

impl Probe {
    pub(crate) fn new(kept: Kept, role: Role, checkout: &Checkout) -> Self {
        let name = if role == Role::Head { "head" } else { "base" };
        let [inputs, profiles] =
            ["inputs", "profiles"].map(|folder| checkout.scratch().join(folder).join(name));
        Self { kept, role, inputs, profiles }
    }

    /// Removes the inputs and the profiles that an earlier run left for its role.
    pub(crate) fn clear(&self) -> Result<(), Error> {
        files::remove_folder(&self.inputs)?;
        files::remove_folder(&self.profiles)
    }

    pub(crate) fn command(&self, words: &[&str], settings: &Settings) -> Command {
        let mut probe = Command::new(self.kept.program());
        settings.pass_to(probe.arg("probe").args(words));
        probe
    }

    /// Times its cases for a record, with the Moving AI `maps` of a folder.
    pub(crate) fn record(
        &self,
        maps: Option<&Path>,
        settings: &Settings,
    ) -> Result<RunResults, Error> {
        timed_results(self.command(&["record"], settings).args(maps).stderr(Stdio::inherit()))
    }

    /// Where callgrind's profile of `problem/family/size/variant` is.
    pub(crate) fn profile(&self, id: &str) -> PathBuf {
        self.profiles.join(format!("{id}.callgrind"))
    }

    /// The level that was asked for if valgrind can run it, and else the best that it can.
    pub(crate) fn counted_level(&self, settings: &Settings) -> Result<String, Error> {
        let mut levels: Vec<String> = tool::json(&mut self.command(&["levels"], settings))?;
        levels.retain(|level| level != UNCOUNTABLE_LEVEL);
        let level = levels.iter().find(|&level| Some(level) == settings.simd.as_ref());
        level.or(levels.first()).cloned().ok_or_else(|| Error::failed("probe", "it has no level"))
    }

    /// What it has of the selection, or `None` if it is too old to say.
    pub(crate) fn catalog(&self, settings: &Settings) -> Result<Option<Catalog>, Error> {
        let mut probe = self.command(&["catalog", &settings.pattern(None)], settings);
        let output = tool::run(&mut probe)?;
        Ok(tool::json_of(&probe, &output).ok())
    }

    /// The selected benchmarks of `problem`, or of all problems, with their answers and heaps.
    pub(crate) fn plan(
        &self,
        problem: Option<&str>,
        request: Request,
        settings: &Settings,
    ) -> Result<Plan, Error> {
        let mut plan = self.plan_matching(&settings.pattern(problem), request, settings)?;
        plan.retain(settings.selector());
        Ok(plan)
    }

    /// The same for exactly the benchmarks `ids`, as far as it has them.
    pub(crate) fn plan_of(
        &self,
        ids: &BTreeSet<String>,
        request: Request,
        settings: &Settings,
    ) -> Result<Plan, Error> {
        // By problem and label, which keeps each pattern short enough for any command line.
        let mut problems = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
        for id in ids {
            let Some(((problem, _), (case, label))) = id.split_once('/').zip(id.rsplit_once('/'))
            else {
                continue;
            };
            problems.entry(problem).or_default().entry(label).or_default().push(escape(case));
        }
        let mut plan = Plan::default();
        for labels in problems.values() {
            let patterns = labels
                .iter()
                .map(|(label, cases)| format!("^({})/{}$", cases.join("|"), escape(label)));
            plan.absorb(self.plan_matching(
                &patterns.collect::<Vec<_>>().join("|"),
                request,
                settings,
            )?);
        }
        plan.retain(|id| ids.contains(id));
        Ok(plan)
    }

    /// Adds to `plan` those of `ids` that it lacks and this program has, however slow they are.
    /// Returns the names of those that it added.
    pub(crate) fn extend(
        &self,
        plan: &mut Plan,
        ids: &BTreeSet<String>,
        request: Request,
        settings: &Settings,
    ) -> Result<BTreeSet<String>, Error> {
        let lacking = ids - &plan.ids();
        let more = self.plan_of(&lacking, Request { runs_slow: true, ..request }, settings)?;
        let added = more.ids();
        plan.absorb(more);
        Ok(added)
    }

    fn plan_matching(
        &self,
        pattern: &str,
        request: Request,
        settings: &Settings,
    ) -> Result<Plan, Error> {
        let purpose = if request.includes_large { "times" } else { "counts" };
        let mut probe = self.command(&["plan", purpose, pattern], settings);
        probe.env(SLOW_VARIABLE, if request.runs_slow { "count" } else { "list" });
        probe.env(OPTIONS_VARIABLE, serde_json::json!(request.options).to_string());
        probe.envs(request.saves_inputs.then_some((INPUTS_VARIABLE, &self.inputs)));
        probe.envs(request.checks.then_some((CHECK_VARIABLE, "1")));

        let saves = if request.saves_inputs { "saved" } else { "" };
        let key = key_of(&probe, &[CHECK_VARIABLE, INPUTS_VARIABLE], &[saves]);
        // A user's own files are in a new folder each time, so their plans would never be found.
        let can_keep = settings.files.is_none() && !request.is_fresh;
        let kept = (self.role == Role::Base && can_keep).then(|| self.kept.load(&key)).flatten();
        if let Some(plan) = kept.filter(|plan: &Plan| plan.checks.is_some() || !request.checks) {
            return Ok(plan);
        }
        let output = tool::run(&mut probe)?;
        if (self.role == Role::Head || request.checks) && output.status.code() == Some(1) {
            let said = String::from_utf8_lossy(&output.stderr);
            return Err(Error::VariantFailed(said.lines().last().unwrap_or_default().to_owned()));
        }
        let plan = tool::json_of(&probe, &output)?;
        if can_keep {
            self.kept.store(&key, &plan)?;
        }
        Ok(plan)
    }
}

/// Runs a `command` that times the cases of a record, and that has said what it found if it exits 1.
pub(crate) fn timed_results(command: &mut Command) -> Result<RunResults, Error> {
    let output = tool::run(command)?;
    if output.status.code() == Some(1) {
        let fault = "a benchmark is at fault, so no record is written";
        return Err(Error::VariantFailed(fault.into()));
    }
    Ok(tool::json_of(command, &output)?)
}
