mod findings;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gridbench_measure::Layout;
use gridbench_track::diff::{Diff as Differences, Thresholds};
use gridbench_track::{Gate, Record, Settings};

use self::findings::Findings;
use super::Status;
use crate::arguments::Machine;
use crate::terminal::{note, warn};
use crate::tracking::{Choice, with_tracker};

const HEAP_PERCENT: f64 = 10.0;

/// Say whether the working tree got slower than a revision (needs the source and valgrind)
///
/// Both sides are built and counted now. Two stored records can be compared anywhere.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench diff
  gridbench diff --base main --time --filter 'treasure/.*/1024/tuned'
  gridbench diff --inputs treasure=maps/ --heap-threshold 5 --markdown
  gridbench diff results/OLD.json results/NEW.json
  git bisect run gridbench diff --bisect --base GOOD

Exit status: 1 if instructions rose past the threshold or an answer changed; 2 if nothing could \
be compared.")]
pub struct Diff {
    /// Compare two stored records, and run nothing
    #[arg(num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["base", "gate", "time", "slow", "inputs"])]
    records: Vec<PathBuf>,

    /// The git revision to compare with [default: HEAD]
    #[arg(long, value_name = "REV")]
    base: Option<String>,

    /// The rise in instructions that is let through
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    threshold: f64,

    /// Fail if a peak heap grows by more than this, and 4 KiB [default: list it past 10, and pass]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    heap_threshold: Option<f64>,

    #[command(flatten)]
    choice: Choice,

    /// Compare wall time too, on large cases as well; times never change the exit status
    #[arg(long)]
    time: bool,

    /// Exit 125, which `git bisect run` skips, where nothing could be built or compared
    #[arg(long, requires = "base")]
    bisect: bool,

    /// Compare with the newest record in results/, as CI does; exit 125 if that cannot be done
    #[arg(long, conflicts_with_all = ["base", "time", "inputs"])]
    gate: bool,

    /// Print JSON in place of tables
    #[arg(long)]
    json: bool,

    /// Print Markdown, for a pull request or a job's summary
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
}

impl Diff {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let (base, diff) = match self.choice.with_settings(machine, |it| self.compare(it)) {
            Ok(Gate::Ran(base, diff)) => (base, diff),
            Ok(Gate::DidNotRun(reason)) => {
                note(format_args!("the instruction gate did not run: {reason}"));
                return Ok(Status::Skipped);
            }
            Err(error) if self.bisect => {
                note(format_args!("this commit is skipped: {error:#}"));
                return Ok(Status::Skipped);
            }
            Err(error) => return Err(error),
        };
        let judges_heap = self.heap_threshold.is_some();
        if judges_heap && diff.heaps_compared == 0 {
            warn("no heap was compared; both sides need the line `gridbench::measure_heap!();`");
        }
        let passed = diff.passed() && (!judges_heap || diff.heap_regressions.is_empty());
        let (thresholds, shows_all_times) = (self.thresholds(), self.choice.filter.is_some());
        let findings = Findings { base, diff: *diff, passed, thresholds, shows_all_times };
        let text = match self.json {
            true => format!("{:#}\n", findings.json()),
            false => findings.text(if self.markdown { Layout::Markdown } else { Layout::Plain }),
        };
        Status::of(passed, io::stdout().write_all(text.as_bytes()))
    }

    fn thresholds(&self) -> Thresholds {
        Thresholds {
            instructions: self.threshold,
            heap: self.heap_threshold.unwrap_or(HEAP_PERCENT),
        }
    }

    fn compare(&self, settings: &Settings) -> Result<Gate> {
        if let [old, new] = &self.records[..] {
            return self.compare_records(old, new, settings);
        } else if self.gate {
            return with_tracker(settings, |tracker| tracker.gate(self.thresholds()));
        }
        let base = self.base.as_deref().unwrap_or("HEAD");
        let diff =
            with_tracker(settings, |tracker| tracker.diff(base, self.thresholds(), self.time))?;
        Ok(Gate::Ran(base.to_owned(), diff.into()))
    }

    fn compare_records(&self, old: &Path, new: &Path, settings: &Settings) -> Result<Gate> {
        let (mut base, mut head) = (Record::read(old)?, Record::read(new)?);
        for difference in base.differences(&head) {
            note(format_args!("{difference}; counts can move for that reason alone"));
        }
        settings.keep_matching(&mut base.cases);
        settings.keep_matching(&mut head.cases);
        let diff = Differences::between(&base.cases, &head.cases, self.thresholds())?;
        Ok(Gate::Ran(old.display().to_string(), diff.into()))
    }
}

fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..1e6).contains(it));
    number.context("expected a percentage, such as 2 or 0.5")
}
