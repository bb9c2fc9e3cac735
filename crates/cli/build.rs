//! Gives the program a hash of its solvers' source, so that it can tell when a checkout has others.

#![allow(clippy::print_stdout, reason = "that is how a build script talks to cargo")]

use std::path::Path;

#[path = "src/solver_hash.rs"]
mod solver_hash;

fn main() {
    let root = Path::new("../..");
    let folders = solver_hash::SOLVER_FOLDERS.map(|folder| root.join(folder));
    println!("cargo::rerun-if-changed=build.rs");
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    println!("cargo::rustc-env=GRIDBENCH_SOLVER_HASH={}", solver_hash::solver_hash(root));
}
