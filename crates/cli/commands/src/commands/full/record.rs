use std::io::{self, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use crate::arguments::Machine;
use crate::commands::Status;
use crate::terminal::note;
use crate::tracking::{Choice, with_tracker};

/// Count and time everything, and save it under results/ (needs the source and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench record\n  gridbench record --maps ../maps")]
pub struct Record {
    /// A folder of Moving AI .map files to time too
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

impl Record {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let maps = self.maps.map(path::absolute).transpose()?;
        if let Some(maps) = &maps {
            ensure!(maps.is_dir(), "{} is not a folder", maps.display());
        }
        let path = Choice::default().with_settings(machine, |settings| {
            with_tracker(settings, |tracker| {
                let record = tracker.record(maps.as_deref())?;
                if record.dirty {
                    note("the tree has uncommitted changes, so the record is marked as dirty");
                }
                record.save(tracker.checkout)
            })
        })?;
        writeln!(io::stdout(), "{}", path.display())?;
        Ok(Status::Fine)
    }
}
