//! `cargo bench --bench targets` builds and runs `main.rs`, so that no other bench needs the peers.

use std::process::{Command, ExitCode};
use std::{env, io};

fn main() -> io::Result<ExitCode> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.args(["run", "--profile=bench", "--package=gridbench-benches", "--features=peers", "--"]);
    // Cargo runs a bench in its package's folder. Paths are from the root of the checkout.
    let status = cargo.args(env::args_os().skip(1)).current_dir("..").status()?;
    Ok(ExitCode::from(status.code().map_or(2, |code| code as u8)))
}
