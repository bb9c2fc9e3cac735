use std::io::{self, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;

use super::Outcome;
use crate::arguments::Machine;
use crate::terminal::note;
use crate::tracking::{in_session, settings};

/// Count and time everything, and save it under results/ (needs the checkout and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench record\n  gridbench record --maps ../maps")]
pub struct Record {
    /// A folder of Moving AI .map files to time too
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

impl Record {
    pub fn run(self, machine: &Machine) -> Result<Outcome> {
        let maps = self.maps.map(path::absolute).transpose()?;
        if let Some(maps) = &maps {
            ensure!(maps.is_dir(), "{} is not a folder", maps.display());
        }
        let path = in_session(&settings(machine, None), |session| {
            let record = session.record(maps.as_deref())?;
            if record.dirty {
                note("the tree has uncommitted changes, so the record is marked as dirty");
            }
            record.save(session.checkout)
        })?;
        writeln!(io::stdout(), "{}", path.display())?;
        Ok(Outcome::Fine)
    }
}
