use std::io::{self, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use gridbench_measure::Layout;

use crate::arguments::Machine;
use crate::terminal::note;
use crate::tracking::{Choice, enter_counts, with_tracker};
use crate::verdict::Verdict;

/// Count and time everything, and save it under results/ (needs the source and valgrind)
#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  gridbench record\n  gridbench record --maps ../maps")]
pub struct Record {
    /// A folder of Moving AI .map files to time too
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
}

impl Record {
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        let maps = self.maps.map(path::absolute).transpose()?;
        if let Some(maps) = &maps {
            ensure!(maps.is_dir(), "{} is not a folder", maps.display());
        }
        Choice::default().with_settings(machine, |settings| {
            let Some(counts) = with_tracker(settings, verdict, |tracker| tracker.count())? else {
                return Ok(());
            };
            enter_counts(verdict, &counts, settings);
            // The gate compares with the newest record, so only a whole and right one is kept.
            if !verdict.holds() {
                let wrong: Vec<_> =
                    counts.wrong().iter().map(|(id, how)| format!("{id}: {how}")).collect();
                note("no record is written");
                return Ok(write!(
                    io::stdout(),
                    "{}",
                    Layout::Plain.list("Wrong answers", &wrong)
                )?);
            }
            let path = with_tracker(settings, verdict, |tracker| {
                let record = tracker.record(counts, maps.as_deref())?;
                if record.dirty {
                    note("the tree has uncommitted changes, so the record is marked as dirty");
                }
                record.save(tracker.checkout)
            })?;
            Ok(path.iter().try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?)
        })
    }
}
