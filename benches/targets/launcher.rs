//! `cargo bench --bench targets` builds and runs `main.rs`, so that no other bench needs the peers.

use std::env;
use std::process::{Command, ExitCode};

use gridbench_commands::Verdict;

fn main() -> ExitCode {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--profile=bench", "--package=gridbench-benches", "--features=peers", "--"]);
    // Cargo runs a bench in its package's folder. Paths are from the root of the checkout.
    cargo.args(env::args_os().skip(1)).current_dir("..");
    let run = |verdict: &mut Verdict| {
        verdict.adopt("the targets", cargo.status()?);
        Ok(())
    };
    Verdict::conclude(run).into()
}
