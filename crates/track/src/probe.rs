//! One revision's `probe` program, which runs its variants for us.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use gridbench_measure::RunResults;
use gridbench_measure::tool::{self, Dialogue};
use regex_lite::Regex;

use crate::harness::{Harness, instructions};
use crate::{Checkout, Error, Progress, Settings};

/// A built probe. `benches/src/bin/probe.rs` describes its commands.
pub(crate) struct Probe {
    path: PathBuf,
    /// What its profiles' folder is called.
    side: &'static str,
}

impl Probe {
    /// Builds the probe of the working tree.
    pub(crate) fn of_working_tree(checkout: &Checkout) -> Result<Self, Error> {
        let cargo = &mut tool::cargo(checkout.root(), "build", "gridbench-benches");
        Ok(Self { path: tool::build(cargo, "probe")?, side: "head" })
    }

    /// Builds the probe of `commit`, apart from the user's own builds.
    pub(crate) fn of_commit(checkout: &Checkout, commit: &str) -> Result<Self, Error> {
        let cargo = &mut tool::cargo(&checkout.export(commit)?, "build", "gridbench-benches");
        // Cargo would take one side's crates for the other's, if they shared either folder.
        let target = checkout.scratch().join("base-target");
        cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        Ok(Self { path: tool::build(cargo, "probe")?, side: "base" })
    }

    /// The level that was asked for if valgrind can run it, and else the best that it can.
    pub(crate) fn counted_level(&self, settings: &Settings) -> Result<String, Error> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--tool=none", "--quiet"]).arg(&self.path).arg("levels");
        let levels: Vec<String> = tool::json(&mut valgrind)?;
        let level = levels.iter().find(|&level| Some(level) == settings.simd.as_ref());
        level.or(levels.first()).cloned().ok_or_else(|| Error::failed("probe", "it has no level"))
    }

    /// The cases and benchmarks that it has for `counts` or for `times`, with their answers.
    pub(crate) fn plan(&self, purpose: &str, settings: &Settings) -> Result<RunResults, Error> {
        let filter = settings.filter.as_ref().map_or("", Regex::as_str);
        Ok(tool::json(settings.pass_to(Command::new(&self.path).args(["plan", purpose, filter])))?)
    }

    /// Starts it, to be asked for samples.
    pub(crate) fn timer(&self, settings: &Settings) -> Result<Dialogue, Error> {
        Ok(Dialogue::start(settings.pass_to(Command::new(&self.path).arg("time")))?)
    }

    /// The answers and the instructions of the small cases.
    pub(crate) fn count(
        &self,
        harness: &Harness<'_>,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<RunResults, Error> {
        let mut run = self.plan("counts", settings)?;

        // A process for each variant, so that none inherits the heap of another.
        let mut runs = BTreeMap::<_, Vec<_>>::new();
        for case in &mut run.cases {
            let name = case.name();
            for result in &mut case.results {
                let run = runs.entry((case.problem.clone(), result.label())).or_default();
                run.push((name.clone(), case.batch, result));
            }
        }
        if runs.is_empty() {
            return Ok(run);
        }
        let arguments = runs.iter().map(|((_, label), cases)| {
            cases.iter().fold(format!("count {label}"), |line, (name, ..)| line + " " + name)
        });
        let arguments: Vec<_> = arguments.collect();
        let mut summaries = harness.start(&self.path, &arguments, self.side, settings)?;
        progress.add_steps(runs.len());
        for cases in runs.into_values() {
            let counts = instructions(&summaries.listen()?, cases.len())?;
            for ((_, batch, result), count) in cases.into_iter().zip(counts) {
                result.instructions = Some(count as f64 / batch as f64);
            }
            progress.step();
        }
        Ok(run)
    }
}
