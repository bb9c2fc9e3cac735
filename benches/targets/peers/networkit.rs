//! NetworKit's exact diameter, through a Python process.

use std::fs;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::AnyAnswer;
use gridbench_measure::tool::Dialogue;
use gridbench_measure::{Benchmark, Comparison, Error, Kind};
use tempfile::NamedTempFile;

use super::{Peer, Presence, Run};

const SCRIPT: &str = include_str!("diameter.py");

pub const PEER: Peer =
    Peer { name: "networkit", problem: "treasure", extra: "", run: Run::Own(add) };

/// It searches from nearly every cell of a long loop, which would take hours.
const MOST_SECONDS: u32 = 5;

/// The process and its version, unless it has yet to start or was ended. It takes a second to start.
static PYTHON: Mutex<Option<(Dialogue, String)>> = Mutex::new(None);

/// For a pool of one input.
fn add(comparison: &mut Comparison) -> Result<Presence> {
    let mut running = PYTHON.lock().expect("one thread uses it");
    let (python, version) = match running.take().map_or_else(start, Ok) {
        Ok(started) => running.insert(started),
        Err(cause) => {
            return Ok(Presence::Missing(format!(
                "{cause}; `pip install networkit numpy` gets it"
            )));
        }
    };
    let (file, presence) = (NamedTempFile::new()?, Presence::Installed(version.clone()));
    fs::write(&file, comparison.inputs[0].to_string())?;
    python.ask::<()>(&serde_json::to_string(file.path())?)?;
    let mut trial = python.ask(&MOST_SECONDS.to_string()).ok();
    if trial.is_none() {
        *running = None;
        comparison.skip(PEER.name, &format!("no answer in {MOST_SECONDS} s"));
        return Ok(presence);
    }
    comparison.add(Benchmark::self_timed(PEER.name, Kind::Peer, move || {
        let mut running = PYTHON.lock().expect("one thread uses it");
        let (python, _) = running.as_mut().expect("it has loaded this map");
        let (diameter, nanoseconds) = trial.take().map_or_else(|| python.ask("0"), Ok)?;
        Ok((AnyAnswer::Number(diameter), Duration::from_nanos(nanoseconds)))
    }));
    Ok(presence)
}

fn start() -> Result<(Dialogue, String), String> {
    let describe = |error: Error| error.to_string();
    let mut python =
        Dialogue::start(Command::new("python3").args(["-c", SCRIPT])).map_err(describe)?;
    let version = python.listen::<Result<String, String>>().map_err(describe)??;
    Ok((python, version))
}
