//! One revision's `probe` program, and counting its instructions with iai-callgrind.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridbench_measure::tool::{self, Dialogue};
use gridbench_measure::{COUNTED_FUNCTION, Survey};
use regex_lite::Regex;
use serde_json::Value;

use crate::{Checkout, Error, Progress, Settings};

/// Where a part of a profile has its instructions, in version 6 of iai-callgrind's summary.
const INSTRUCTIONS: &str = "/metrics_summary/Callgrind/Ir/metrics/Left/Int";

/// A built probe. `benches/src/bin/probe.rs` describes its commands.
pub(crate) struct Probe {
    path: PathBuf,
    /// What its profiles' folder is called.
    side: &'static str,
}

impl Probe {
    /// Builds the probe of the working tree, and the harness that counts any probe.
    pub(crate) fn of_working_tree(checkout: &Checkout) -> Result<Self, Error> {
        tool::output(harness(checkout).arg("--no-run"))?;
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

    /// The cases and entrants that it has for `counts` or for `times`, with their answers.
    pub(crate) fn plan(&self, purpose: &str, settings: &Settings) -> Result<Survey, Error> {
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
        checkout: &Checkout,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Survey, Error> {
        let mut survey = self.plan("counts", settings)?;

        // A process for each variant, so that none inherits the heap of another.
        let mut runs = BTreeMap::<_, Vec<_>>::new();
        for case in &mut survey.cases {
            let name = case.name();
            for result in &mut case.results {
                let run = runs.entry((case.problem.clone(), result.label())).or_default();
                run.push((name.clone(), case.batch, result));
            }
        }
        if runs.is_empty() {
            return Ok(survey);
        }
        let arguments = runs.iter().map(|((_, label), cases)| {
            cases.iter().fold(format!("count {label}"), |line, (name, ..)| line + " " + name)
        });
        let profiles = checkout.scratch().join("profiles").join(self.side);
        let mut summaries =
            self.start_harness(checkout, settings, arguments.collect(), &profiles)?;
        progress.add_steps(runs.len());
        for cases in runs.into_values() {
            let counts = instructions(&summaries.listen()?, cases.len())?;
            for ((_, batch, result), count) in cases.into_iter().zip(counts) {
                result.instructions = Some(count as f64 / batch as f64);
            }
            progress.step();
        }
        Ok(survey)
    }

    fn start_harness(
        &self,
        checkout: &Checkout,
        settings: &Settings,
        runs: Vec<String>,
        profiles: &Path,
    ) -> Result<Dialogue, Error> {
        // iai-callgrind would compare with what it finds there.
        if profiles.exists() {
            fs::remove_dir_all(profiles).map_err(Error::at(profiles))?;
        }
        let mut harness = harness(checkout);
        harness.args(["--quiet", "--", "--output-format=json"]).env("IAI_CALLGRIND_HOME", profiles);
        harness.env("GRIDBENCH_PROBE", &self.path).env("GRIDBENCH_RUNS", runs.join("\n"));
        harness.env("GRIDBENCH_FUNCTION", COUNTED_FUNCTION);
        Ok(Dialogue::start(settings.pass_to(&mut harness))?)
    }
}

/// Fails before anything is built, if it would fail after.
pub(crate) fn require_valgrind() -> Result<(), Error> {
    let status = Command::new("valgrind").arg("--version").stdout(Stdio::null()).status();
    status.map(drop).map_err(|_| Error::NoValgrind)
}

fn harness(checkout: &Checkout) -> Command {
    let mut cargo = tool::cargo(checkout.root(), "bench", "gridbench-counts");
    cargo.args(["--features", "callgrind", "--bench", "counts"]);
    cargo
}

/// The count of each of a run's `cases`. Anything else is an error, and never a count of 0.
fn instructions(summary: &Value, cases: usize) -> Result<Vec<u64>, Error> {
    let parts = summary.pointer("/profiles/0/summaries/parts").and_then(Value::as_array);
    let counts: BTreeMap<_, _> = (parts.into_iter().flatten())
        .filter_map(|part| {
            let number = part.pointer("/details/Left/part")?.as_u64()?;
            Some((number, part.pointer(INSTRUCTIONS)?.as_u64().filter(|&count| count > 0)?))
        })
        .collect();
    if counts.keys().copied().eq(1..=cases as u64) {
        return Ok(counts.into_values().collect());
    }
    let cause = format!("it gave {} counts for {cases} cases", counts.len());
    Err(Error::failed("iai-callgrind", cause))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn summary(counts: &[(u64, u64)]) -> Value {
        let part = |&(number, count): &(u64, u64)| {
            json!({
                "details": {"Left": {"part": number}},
                "metrics_summary": {"Callgrind": {"Ir": {"metrics": {"Left": {"Int": count}}}}},
            })
        };
        json!({"profiles": [{"summaries": {"parts": counts.iter().map(part).collect::<Vec<_>>()}}]})
    }

    #[test]
    fn parts_are_read_in_order_without_the_empty_last_one() {
        assert_eq!(instructions(&summary(&[(2, 70), (3, 0), (1, 50)]), 2).unwrap(), [50, 70]);
    }

    #[test]
    fn missing_or_extra_parts_are_an_error() {
        assert!(instructions(&summary(&[(1, 0), (2, 70), (3, 9)]), 2).is_err());
        assert!(instructions(&summary(&[(1, 50), (2, 70)]), 1).is_err());
        assert!(instructions(&json!({}), 1).is_err());
    }
}
