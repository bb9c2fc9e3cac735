//! The samples of a baseline that criterion saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use gridbench_measure::tool;
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Identity {
    full_id: String,
}

#[derive(Deserialize)]
struct Samples {
    iters: Vec<f64>,
    times: Vec<f64>,
}

#[derive(Deserialize)]
struct Metadata {
    target_directory: PathBuf,
}

/// The nanoseconds an input of each benchmark that has the baseline `name`.
pub fn samples(name: &str) -> BTreeMap<String, Vec<f64>> {
    let children = |folder: PathBuf| fs::read_dir(folder).into_iter().flatten().flatten();
    let benchmarks = children(home()).flat_map(|case| children(case.path()));
    let saved = benchmarks.filter_map(|benchmark| {
        let folder = benchmark.path().join(name);
        let Identity { full_id } = read(&folder.join("benchmark.json"))?;
        let Samples { iters, times } = read(&folder.join("sample.json"))?;
        Some((full_id, times.iter().zip(iters).map(|(time, calls)| time / calls).collect()))
    });
    saved.collect()
}

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Where criterion keeps its files, which it does not tell.
pub fn home() -> PathBuf {
    let asked = || {
        let metadata = ["metadata", "--format-version=1", "--no-deps"];
        let metadata = tool::json::<Metadata>(Command::new(env::var_os("CARGO")?).args(metadata));
        Some(metadata.ok()?.target_directory)
    };
    let target = || env::var_os("CARGO_TARGET_DIR").map(PathBuf::from).or_else(asked);
    let usual = || target().unwrap_or_else(|| "target".into()).join("criterion");
    env::var_os("CRITERION_HOME").map_or_else(usual, PathBuf::from)
}
