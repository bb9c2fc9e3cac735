use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use gridbench_measure::statistics::Interval;
use gridbench_measure::{Table, units};
use gridbench_track::diff::{
    AnswerChange, CountChange, Diff as Differences, FunctionChange, MeanChange, TimeChange,
};
use gridbench_track::{Gate, Record, Settings};

use super::Status;
use crate::arguments::Machine;
use crate::terminal::note;
use crate::tracking::{Choice, print_left_out, with_tracker};

/// Two builds of the same code can differ by this much in time, through their layout in memory.
const LAYOUT_PERCENT: f64 = 10.0;

/// Say whether the working tree got slower than a revision (needs the checkout and valgrind)
///
/// Both sides are built and counted now. Two stored records can be compared anywhere.
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  gridbench diff
  gridbench diff --base main --time --filter 'treasure/.*/1024/tuned'
  gridbench diff results/OLD.json results/NEW.json
  git bisect run gridbench diff --bisect --base GOOD

Exit status: 1 if instructions rose past the threshold or an answer changed; 2 if nothing could \
be compared.")]
pub struct Diff {
    /// Compare two stored records, and run nothing
    #[arg(num_args = 2, value_names = ["OLD", "NEW"], action = clap::ArgAction::Set)]
    #[arg(conflicts_with_all = ["base", "gate", "time", "slow"])]
    records: Vec<PathBuf>,

    /// The git revision to compare with [default: HEAD]
    #[arg(long, value_name = "REV")]
    base: Option<String>,

    /// The rise in instructions that is let through
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    threshold: f64,

    #[command(flatten)]
    choice: Choice,

    /// Compare wall time too, on large cases as well; times never change the exit status
    #[arg(long)]
    time: bool,

    /// Exit 125, which `git bisect run` skips, where nothing could be built or compared
    #[arg(long, requires = "base")]
    bisect: bool,

    /// Compare with the newest record in results/, as CI does; exit 125 if that cannot be done
    #[arg(long, conflicts_with_all = ["base", "time"])]
    gate: bool,
}

impl Diff {
    pub fn run(self, machine: &Machine) -> Result<Status> {
        let (base, diff) = match self.compare(&self.choice.settings(machine)) {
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
        Status::of(diff.passed(), self.print(&mut io::stdout().lock(), &base, &diff))
    }

    fn compare(&self, settings: &Settings) -> Result<Gate> {
        if let [old, new] = &self.records[..] {
            return self.compare_records(old, new, settings);
        } else if self.gate {
            return with_tracker(settings, |tracker| tracker.gate(self.threshold));
        }
        let base = self.base.as_deref().unwrap_or("HEAD");
        let diff = with_tracker(settings, |tracker| tracker.diff(base, self.threshold, self.time))?;
        Ok(Gate::Ran(base.to_owned(), diff.into()))
    }

    fn compare_records(&self, old: &Path, new: &Path, settings: &Settings) -> Result<Gate> {
        let (mut base, mut head) = (Record::read(old)?, Record::read(new)?);
        for difference in base.differences(&head) {
            note(format_args!("{difference}; counts can move for that reason alone"));
        }
        settings.keep_matching(&mut base.cases);
        settings.keep_matching(&mut head.cases);
        let diff = Differences::between(&base.cases, &head.cases, self.threshold)?;
        Ok(Gate::Ran(old.display().to_string(), diff.into()))
    }

    fn print(&self, out: &mut impl Write, base: &str, diff: &Differences) -> io::Result<()> {
        print_left_out(out, &diff.left_out)?;
        section(out, "Regressions, in instructions an input", counts(&diff.regressions))?;
        section(out, "Functions behind the regressions", functions(&diff.regressed_functions))?;
        section(out, "Changed answers", answers(&diff.answers))?;
        section(out, "Gains, in instructions an input", counts(&diff.gains))?;
        section(out, "Functions behind the gains", functions(&diff.gained_functions))?;
        let lists = [
            ("Added", &diff.added),
            ("Removed", &diff.removed),
            ("Changed inputs, which are not compared", &diff.changed),
        ];
        for (title, names) in lists.into_iter().filter(|(_, names)| !names.is_empty()) {
            writeln!(out, "{title}\n  {}\n", names.join("\n  "))?;
        }
        self.print_times(out, &diff.times)?;
        section(out, "Instructions by variant", means(&diff.means))?;
        writeln!(
            out,
            "{}: of {} counts, {} rose and {} fell by more than {}%; {} answers changed",
            if diff.passed() { "ok" } else { "FAILED" },
            diff.compared,
            diff.regressions.len(),
            diff.gains.len(),
            self.threshold,
            diff.answers.len(),
        )?;
        let same = if diff.is_same_source { ", whose source is the same" } else { "" };
        writeln!(out, "The base was {base}{same}.")
    }

    /// With a filter, every time is shown. Without, only those that clearly moved.
    fn print_times(&self, out: &mut impl Write, times: &[TimeChange]) -> io::Result<()> {
        let mut table = Table::new(2, ["case", "verdict", "base", "change", "99% interval"]);
        let (margin, mut unclear) = (self.threshold.max(LAYOUT_PERCENT) / 100.0, 0);
        for &TimeChange { ref id, base_ns, ratio: Interval { low, median, high } } in times {
            let verdict = match (low > 1.0 + margin, high < 1.0 - margin) {
                (true, _) => "slower",
                (_, true) => "faster",
                _ if self.choice.filter.is_some() => "unclear",
                _ => {
                    unclear += 1;
                    continue;
                }
            };
            let interval = format!("{} to {}", units::change(low), units::change(high));
            let numbers = [units::time(base_ns), units::change(median), interval];
            table.row([id.clone(), verdict.to_owned()].into_iter().chain(numbers));
        }
        section(out, "Wall time", table)?;
        if unclear > 0 {
            writeln!(out, "Of {} wall times, {unclear} did not clearly move.", times.len())?;
        }
        Ok(())
    }
}

fn section(out: &mut impl Write, title: &str, table: Table) -> io::Result<()> {
    if table.is_empty() { Ok(()) } else { writeln!(out, "{title}\n{table}\n") }
}

fn counts(changes: &[CountChange]) -> Table {
    let mut table = Table::new(1, ["case", "base", "now", "change"]);
    for change in changes {
        let [base, head] = [change.base, change.head].map(units::number);
        table.row([change.id.clone(), base, head, units::change(change.ratio())]);
    }
    table
}

fn functions(changes: &[FunctionChange]) -> Table {
    let mut table = Table::new(2, ["function", "variant", "of its instructions"]);
    for FunctionChange { variant, function, share } in changes {
        table.row([function.clone(), variant.clone(), units::change(1.0 + share)]);
    }
    table
}

fn means(changes: &[MeanChange]) -> Table {
    let mut table = Table::new(1, ["variant", "cases", "best", "worst", "mean"]);
    for MeanChange { variant, cases, ratios } in changes {
        let changes = [ratios.least, ratios.greatest, ratios.mean].map(units::change);
        table.row([variant.clone(), cases.to_string()].into_iter().chain(changes));
    }
    table
}

fn answers(changes: &[AnswerChange]) -> Table {
    let mut table = Table::new(2, ["case", "change"]);
    for AnswerChange { id, first } in changes {
        let change = match first {
            [Some(old), Some(new)] if old != new => format!("from {old} to {new}"),
            _ => "on a later input of the pool".to_owned(),
        };
        table.row([id.clone(), change]);
    }
    table
}

fn percent(text: &str) -> Result<f64> {
    let number = text.trim_end_matches('%').parse().ok().filter(|it| (0.0..1e6).contains(it));
    number.context("expected a percentage, such as 2 or 0.5")
}
