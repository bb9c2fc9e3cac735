//! The iai-callgrind bench of `benches/counts`, which counts the instructions of any probe.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gridbench_measure::COUNTED_FUNCTION;
use gridbench_measure::tool::{self, Dialogue};
use serde_json::Value;

use crate::{Checkout, Error, Settings};

/// Where a part of a profile has its instructions, in version 6 of iai-callgrind's summary.
const INSTRUCTIONS: &str = "/metrics_summary/Callgrind/Ir/metrics/Left/Int";

/// The working tree's harness, built.
pub(crate) struct Harness<'a> {
    checkout: &'a Checkout,
    runner: PathBuf,
}

impl<'a> Harness<'a> {
    pub(crate) fn build(checkout: &'a Checkout) -> Result<Self, Error> {
        let runner = tool::build(&mut cargo(checkout, "build"), "iai-callgrind-runner")?;
        let harness = Self { checkout, runner };
        tool::output(&mut harness.bench(&["--no-run"]))?;
        Ok(harness)
    }

    /// Runs `probe` with each line of `runs` as its arguments, and replies with a summary for each.
    pub(crate) fn start(
        &self,
        probe: &Path,
        runs: &[String],
        side: &str,
        settings: &Settings,
    ) -> Result<Dialogue, Error> {
        let profiles = self.checkout.scratch().join("profiles").join(side);
        // iai-callgrind would compare with what it finds there.
        if profiles.exists() {
            fs::remove_dir_all(&profiles).map_err(Error::at(&profiles))?;
        }
        let mut bench = self.bench(&["--", "--output-format=json"]);
        bench.env("GRIDBENCH_PROBE", probe).env("GRIDBENCH_RUNS", runs.join("\n"));
        bench.env("GRIDBENCH_FUNCTION", COUNTED_FUNCTION).env("IAI_CALLGRIND_HOME", profiles);
        Ok(Dialogue::start(settings.pass_to(&mut bench))?)
    }

    fn bench(&self, arguments: &[&str]) -> Command {
        let mut bench = cargo(self.checkout, "bench");
        bench.args(["--quiet", "--bench", "counts"]).args(arguments);
        // The runner's path is compiled in. Cargo rebuilds for a change to this variable, but not
        // to its own `CARGO_BIN_EXE_`, which goes stale when the checkout is moved.
        bench.env("IAI_CALLGRIND_RUNNER", &self.runner);
        bench
    }
}

fn cargo(checkout: &Checkout, subcommand: &str) -> Command {
    let mut cargo = tool::cargo(checkout.root(), subcommand, "gridbench-counts");
    // A user can do nothing about the pinned runner's dependencies. Clippy still reports them.
    cargo.args(["--features", "callgrind"]).env("CARGO_FUTURE_INCOMPAT_REPORT_FREQUENCY", "never");
    cargo
}

/// Fails before anything is built, if it would fail after.
pub(crate) fn require_valgrind() -> Result<(), Error> {
    let status = Command::new("valgrind").arg("--version").stdout(Stdio::null()).status();
    status.map(drop).map_err(|_| Error::NoValgrind)
}

/// The count of each of a run's `cases`. Anything else is an error, and never a count of 0.
pub(crate) fn instructions(summary: &Value, cases: usize) -> Result<Vec<u64>, Error> {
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
