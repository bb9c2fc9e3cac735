//! NetworKit's exact diameter, through a Python process for each map.

use std::fs;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::AnyAnswer;
use gridbench_measure::tool::Dialogue;
use gridbench_measure::{Benchmark, Comparison, Error, Kind};
use tempfile::NamedTempFile;

use super::{Peer, Presence, Run};

const SCRIPT: &str = include_str!("diameter.py");

pub const PEER: Peer = Peer { name: "networkit", problem: "treasure", run: Run::Own(add) };

/// It searches from nearly every cell of a long loop, which would take hours.
const MOST_SECONDS: u32 = 5;

/// For a pool of one input.
fn add(comparison: &mut Comparison) -> Result<Presence> {
    let (mut python, version) = match start() {
        Ok(started) => started,
        Err(cause) => {
            return Ok(Presence::Missing(format!(
                "{cause}; `pip install networkit numpy` gets it"
            )));
        }
    };
    let file = NamedTempFile::new()?;
    fs::write(&file, comparison.inputs[0].to_string())?;
    python.ask::<()>(&serde_json::to_string(file.path())?)?;
    if python.ask::<(i128, u64)>(&MOST_SECONDS.to_string()).is_err() {
        comparison.skip(PEER.name, &format!("no answer in {MOST_SECONDS} s"));
    } else {
        comparison.add(Benchmark::self_timed(PEER.name, Kind::Peer, move || {
            let (diameter, nanoseconds) = python.ask("0")?;
            Ok((AnyAnswer::Number(diameter), Duration::from_nanos(nanoseconds)))
        }));
    }
    Ok(Presence::Installed(version))
}

fn start() -> Result<(Dialogue, String), String> {
    let describe = |error: Error| error.to_string();
    let mut python =
        Dialogue::start(Command::new("python3").args(["-c", SCRIPT])).map_err(describe)?;
    let version = python.listen::<Result<String, String>>().map_err(describe)??;
    Ok((python, version))
}
