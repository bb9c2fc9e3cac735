//! `cargo bench --features callgrind --bench counts`: iai-callgrind on every problem and variant.
//!
//! iai-callgrind fixes its library benchmarks at compile time. These are binary benchmarks, so they
//! can follow the list of problems. Each runs the command that `gridbench count` runs.

#![expect(missing_docs, reason = "iai-callgrind's macros make public items")]

#[path = "../../crates/cli/track/src/callgrind/settings.rs"]
mod settings;

use std::collections::HashMap;
use std::env;
use std::process::{self, Stdio};

use iai_callgrind::{
    Bench, BinaryBenchmark, BinaryBenchmarkConfig, Callgrind, Command, EntryPoint,
    binary_benchmark_group, main,
};
use serde_json::Value;

/// An open and a winding map. `GRIDBENCH_FILTER` replaces this, and lifts the limit below.
const FILTER: &str = "/(open|maze)/";
const CASES_A_VARIANT: usize = 2;
const INPUTS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/counts");

fn config() -> BinaryBenchmarkConfig {
    let mut callgrind = Callgrind::with_args(["--separate-threads=no"]);
    callgrind.entry_point(EntryPoint::Custom(settings::COUNTED_FUNCTION.into()));
    let mut config = BinaryBenchmarkConfig::default();
    config.tool(callgrind).env("GLIBC_TUNABLES", settings::STEADY_GLIBC);
    config.env("GRIDBENCH_INPUTS", INPUTS).pass_through_env("GRIDBENCH_SIMD");
    config
}

/// A benchmark for each problem, with a bench for each case and variant.
fn add_problems(group: &mut iai_callgrind::BinaryBenchmarkGroup) {
    let mut cargo = process::Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["build", "--profile=bench", "--bin=gridbench"]).current_dir("../..");
    let built = json_lines(cargo.arg("--message-format=json-render-diagnostics"));
    let program = built.iter().find_map(|it| it["executable"].as_str()).expect("a program");

    let filter = env::var("GRIDBENCH_FILTER").ok();
    let mut probe = process::Command::new(program);
    probe.args(["probe", "plan", "counts", filter.as_deref().unwrap_or(FILTER)]);
    let plan = json_lines(probe.env("GRIDBENCH_INPUTS", INPUTS));
    let cases = plan[0]["cases"].as_array().expect("a list of cases");
    assert!(!cases.is_empty(), "no case matches; names look like PROBLEM/FAMILY/SIZE/VARIANT");

    for cases in cases.chunk_by(|a, b| a["problem"] == b["problem"]) {
        let problem = text(&cases[0]["problem"]);
        let (mut benchmark, mut taken) =
            (BinaryBenchmark::new(identifier(problem)), HashMap::new());
        for case in cases {
            let map = format!("{}/{}", text(&case["family"]), text(&case["size"]));
            for result in case["results"].as_array().expect("a list of results") {
                let variant = text(&result["variant"]);
                let count = taken.entry(variant).and_modify(|count| *count += 1).or_insert(1);
                if filter.is_some() || *count <= CASES_A_VARIANT {
                    let mut command = Command::new(program);
                    command.args(["probe", "count", variant, &format!("{problem}/{map}")]);
                    let id = identifier(&format!("{map}/{variant}/x{}", case["batch"]));
                    benchmark
                        .bench(Bench::new(id).command(command.stdout(iai_callgrind::Stdio::Null)));
                }
            }
        }
        group.binary_benchmark(benchmark);
    }
}

fn json_lines(command: &mut process::Command) -> Vec<Value> {
    let output = command.stderr(Stdio::inherit()).output().expect("the program starts");
    assert!(output.status.success(), "{command:?} failed");
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    lines.collect::<Result<_, _>>().expect("it prints JSON")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a name")
}

fn identifier(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_")
}

binary_benchmark_group!(
    name = problems;
    config = config();
    benchmarks = |group: &mut BinaryBenchmarkGroup| add_problems(group)
);

main!(binary_benchmark_groups = problems);
