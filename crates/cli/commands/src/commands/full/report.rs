use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use gridbench_track::report::{self, MARKERS};

use crate::arguments::problems;
use crate::terminal::note;
use crate::tracking::checkout;
use crate::verdict::Verdict;

/// Turn the records into the pages, charts and CSV of results/ (needs the source)
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  gridbench record && gridbench report")]
pub struct Report {}

impl Report {
    pub fn run(self, verdict: &mut Verdict) -> Result<()> {
        verdict.has_nothing_to_test();
        let written = report::write(&checkout()?, problems())?;
        if written.readme.is_none() {
            let [start, end] = MARKERS;
            note(format_args!("README.md has no {start} and {end}, so it gets no headline"));
        }
        for path in written.files.iter().chain(&written.readme) {
            writeln!(io::stdout(), "{}", path.display())?;
        }
        Ok(())
    }
}
