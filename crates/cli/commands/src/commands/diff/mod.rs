mod findings;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use gridbench_measure::Layout;
use gridbench_track::diff::{Diff as Differences, Thresholds, wrong_answers};
use gridbench_track::{Gate, Record, Settings};

use self::findings::Findings;
use crate::arguments::Machine;
use crate::terminal::note;
use crate::tracking::{Choice, require_countable_level, with_tracker};
use crate::verdict::Verdict;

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

Exit status: 1 if an answer is wrong or changed, instructions or a heap rose past the threshold, \
or something that the base counted can no longer be compared; 2 if something that was asked for \
could not be tested.")]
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

    /// The growth of a peak heap that is let through; 4 KiB always are [default: 10]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    heap_threshold: Option<f64>,

    /// Pass although a case or a variant that the base counted is gone, or its inputs changed
    #[arg(long)]
    allow_missing: bool,

    #[command(flatten)]
    choice: Choice,

    /// Compare wall time too, on large cases as well; times never change the exit status
    #[arg(long)]
    time: bool,

    /// Exit 125, which `git bisect run` skips, in place of 2
    #[arg(long, requires = "base")]
    bisect: bool,

    /// Compare with the newest record in results/, as CI does; exit 125 if that cannot be done in a checkout without history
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
    pub fn run(self, machine: &Machine, verdict: &mut Verdict) -> Result<()> {
        if !self.time {
            require_countable_level(machine)?;
        }
        if self.bisect {
            verdict.skip_if_incomplete();
        }
        let (base, diff) =
            match self.choice.with_settings(machine, |it| self.compare(it, verdict))? {
                Some(Gate::Ran(base, diff)) => (base, *diff),
                Some(Gate::NoHistory(reason)) => {
                    verdict.skip_if_incomplete();
                    bail!("the gate did not run, in a checkout without history: {reason}");
                }
                None => return Ok(()),
            };
        let findings = Findings {
            base,
            verdict: self.verdict(&diff),
            diff,
            thresholds: self.thresholds(),
            allows_missing: self.allow_missing,
            shows_all: self.choice.filter.is_some(),
        };
        let text = match self.json {
            true => format!("{:#}\n", findings.json()),
            false => findings.text(if self.markdown { Layout::Markdown } else { Layout::Plain }),
        };
        verdict.merge(findings.verdict);
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn verdict(&self, diff: &Differences) -> Verdict {
        let mut verdict = Verdict::default();
        match diff.compared + diff.times.len() {
            0 => {
                verdict.could_not_test("the change", "the two sides have no counted case in common")
            }
            compared => verdict.tested("the change", compared as u64),
        }
        if self.heap_threshold.is_some() && diff.heaps_compared == 0 {
            verdict.could_not_test("the heap", "both sides need `gridbench::measure_heap!();`");
        }
        diff.gaps.iter().for_each(|(subject, reason)| verdict.could_not_test(subject, reason));
        let answers = diff.wrong.len() + diff.answers.len();
        verdict.found((answers + diff.regressions.len() + diff.heap_regressions.len()) as u64);
        if !self.allow_missing {
            verdict.found((diff.removed.len() + diff.changed.len() + diff.lost_heaps.len()) as u64);
        }
        verdict
    }

    fn thresholds(&self) -> Thresholds {
        Thresholds {
            instructions: self.threshold,
            heap: self.heap_threshold.unwrap_or(HEAP_PERCENT),
        }
    }

    fn compare(&self, settings: &Settings, verdict: &mut Verdict) -> Result<Option<Gate>> {
        if let [old, new] = &self.records[..] {
            return self.compare_records(old, new, settings).map(Some);
        } else if self.gate {
            return with_tracker(settings, verdict, |tracker| tracker.gate(self.thresholds()));
        }
        let base = self.base.as_deref().unwrap_or("HEAD");
        let diff = with_tracker(settings, verdict, |tracker| {
            tracker.diff(base, self.thresholds(), self.time)
        })?;
        Ok(diff.map(|diff| Gate::Ran(base.to_owned(), diff.into())))
    }

    fn compare_records(&self, old: &Path, new: &Path, settings: &Settings) -> Result<Gate> {
        let (mut base, mut head) = (Record::read(old)?, Record::read(new)?);
        for difference in base.differences(&head) {
            note(format_args!("{difference}; counts can move for that reason alone"));
        }
        // The filter may leave the reference out, so it comes after the check.
        let mut wrong = wrong_answers(&head.cases);
        wrong.retain(|id, _| settings.filter.as_ref().is_none_or(|filter| filter.is_match(id)));
        settings.keep_matching(&mut base.cases);
        settings.keep_matching(&mut head.cases);
        let mut diff = Differences::between(&base.cases, &head.cases, self.thresholds());
        (diff.wrong, diff.is_dirty) = (wrong, head.dirty);
        if base.counted_simd != head.counted_simd {
            let reason = format!("the new record counted {}", head.counted_simd);
            diff.gaps.insert(format!("the SIMD level {}", base.counted_simd), reason);
        }
        let dirty = if base.dirty { ", which was made from uncommitted changes" } else { "" };
        Ok(Gate::Ran(format!("{}{dirty}", old.display()), diff.into()))
    }
}

fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..1e6).contains(it));
    number.context("expected a percentage, such as 2 or 0.5")
}
