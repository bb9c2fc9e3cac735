//! Runs a probe under callgrind, for `gridbench count`, `diff` and `record`.
//!
//! Library benchmarks are fixed at compile time. Binary ones are not, so they can follow the
//! variant tables of any revision. Valgrind is slow to start, so a variant gets one process, and
//! callgrind writes a part of the profile for each case.

#![expect(missing_docs, reason = "iai-callgrind's macros make public items")]

use std::env;

use iai_callgrind::{
    Bench, BinaryBenchmark, BinaryBenchmarkConfig, Callgrind, Command, EntryPoint,
    binary_benchmark_group, main,
};

/// A heap for every thread, which the probe relies on, with no cache to carry blocks from one to
/// another; limits that do not adapt to earlier cases; and loops for clearing and copying, because
/// valgrind counts every byte of a `rep` instruction.
const STEADY_GLIBC: &str = "glibc.malloc.arena_max=1000:glibc.malloc.tcache_count=0:\
    glibc.malloc.mmap_threshold=0x2000000:glibc.malloc.trim_threshold=0x40000000:\
    glibc.cpu.x86_rep_stosb_threshold=0x40000000:glibc.cpu.x86_rep_movsb_threshold=0x40000000";

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("{name} is not set; run `gridbench count`"))
}

fn config() -> BinaryBenchmarkConfig {
    let function = variable("GRIDBENCH_FUNCTION");
    let dump = format!("--dump-after={function}");
    let mut callgrind =
        Callgrind::with_args(["--cache-sim=no", "--dump-line=no", "--separate-threads=no", &dump]);
    callgrind.entry_point(EntryPoint::Custom(function));
    let mut config = BinaryBenchmarkConfig::default();
    config.tool(callgrind).env("GLIBC_TUNABLES", STEADY_GLIBC).pass_through_env("GRIDBENCH_SIMD");
    config
}

/// A bench for each line of the probe's arguments.
fn runs() -> BinaryBenchmark {
    let mut benchmark = BinaryBenchmark::new("probe");
    for (at, arguments) in variable("GRIDBENCH_RUNS").lines().enumerate() {
        let mut command = Command::new(variable("GRIDBENCH_PROBE"));
        benchmark
            .bench(Bench::new(format!("run_{at}")).command(command.args(arguments.split(' '))));
    }
    benchmark
}

binary_benchmark_group!(
    name = variants;
    config = config();
    benchmarks = |group: &mut BinaryBenchmarkGroup| group.binary_benchmark(runs())
);

main!(binary_benchmark_groups = variants);
