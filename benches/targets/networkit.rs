//! NetworKit's exact diameter, through one Python process that starts when it is first needed.

use std::fs;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use gridbench_measure::targets::NETWORKIT;
use gridbench_measure::tool::Dialogue;
use gridbench_measure::{Entrant, Error, Heat, Kind};
use gridbench_problems::{Answer, Treasure};
use tempfile::NamedTempFile;

const SCRIPT: &str = include_str!("diameter.py");

#[derive(Default)]
pub struct NetworKit(Option<Result<Python, String>>);

struct Python {
    version: String,
    dialogue: Arc<Mutex<Dialogue>>,
}

impl NetworKit {
    /// Enters it on `map`, which is all of the heat's pool, or else notes it as skipped.
    pub fn enter(&mut self, heat: &mut Heat, map: &Treasure) -> Result<()> {
        let Ok(python) = self.0.get_or_insert_with(start) else {
            heat.skip(NETWORKIT, "not installed");
            return Ok(());
        };
        let dialogue = python.dialogue.clone();
        let file = NamedTempFile::new()?;
        fs::write(&file, map.to_string())?;
        let request = serde_json::to_string(file.path())?;
        dialogue.lock().expect("one thread uses it").ask::<()>(&request)?;
        heat.enter(Entrant::self_timed(NETWORKIT, Kind::Peer, move || {
            let (diameter, nanoseconds) = dialogue.lock().expect("one thread uses it").ask("")?;
            Ok((Answer::Value(diameter), Duration::from_nanos(nanoseconds)))
        }));
        Ok(())
    }

    /// Its version, if it ran.
    pub fn version(&self) -> Option<String> {
        Some(self.0.as_ref()?.as_ref().ok()?.version.clone())
    }

    /// Why it did not run, if it was needed.
    pub fn failure(&self) -> Option<&String> {
        self.0.as_ref()?.as_ref().err()
    }
}

fn start() -> Result<Python, String> {
    let describe = |error: Error| error.to_string();
    let mut dialogue =
        Dialogue::start(Command::new("python3").args(["-c", SCRIPT])).map_err(describe)?;
    let version = dialogue.listen::<Result<String, String>>().map_err(describe)??;
    Ok(Python { version, dialogue: Arc::new(Mutex::new(dialogue)) })
}
