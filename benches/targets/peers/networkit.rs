//! NetworKit's exact diameter, through one Python process that starts when it is first needed.

use std::fs;
use std::process::Command;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use anyhow::Result;
use gridbench_definition::AnyAnswer;
use gridbench_measure::tool::Dialogue;
use gridbench_measure::{Benchmark, Comparison, Error, Kind};
use tempfile::NamedTempFile;

use super::{Peer, Presence};

const SCRIPT: &str = include_str!("diameter.py");

pub const PEER: Peer = Peer { name: "networkit", problem: "treasure", add };

/// It ends when its standard input does, with this process.
static PYTHON: LazyLock<Result<Python, String>> = LazyLock::new(start);

struct Python {
    version: String,
    dialogue: Mutex<Dialogue>,
}

/// For a pool of one input.
fn add(comparison: &mut Comparison) -> Result<Presence> {
    let python = match &*PYTHON {
        Ok(python) => python,
        Err(cause) => {
            return Ok(Presence::Missing(format!(
                "{cause}; `pip install networkit numpy` gets it"
            )));
        }
    };
    let dialogue = || python.dialogue.lock().expect("one thread uses it");
    let file = NamedTempFile::new()?;
    fs::write(&file, comparison.inputs[0].to_string())?;
    dialogue().ask::<()>(&serde_json::to_string(file.path())?)?;
    comparison.add(Benchmark::self_timed(PEER.name, Kind::Peer, move || {
        let (diameter, nanoseconds) = dialogue().ask("")?;
        Ok((AnyAnswer::Number(diameter), Duration::from_nanos(nanoseconds)))
    }));
    Ok(Presence::Installed(python.version.clone()))
}

fn start() -> Result<Python, String> {
    let describe = |error: Error| error.to_string();
    let mut dialogue =
        Dialogue::start(Command::new("python3").args(["-c", SCRIPT])).map_err(describe)?;
    let version = dialogue.listen::<Result<String, String>>().map_err(describe)??;
    Ok(Python { version, dialogue: Mutex::new(dialogue) })
}
