mod findings;
mod json;
mod rows;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use gridbench_measure::Layout;
use gridbench_track::diff::{Change, Diff as Differences, Thresholds, wrong_answers};
use gridbench_track::{Gate, Measures, Record, Settings, has_valgrind, retain_benchmarks};

use self::findings::Findings;
use crate::arguments::{Machine, problems};
use crate::terminal::note;
use crate::tracking::{Choice, checkout, require_countable_level, with_tracker};
use crate::verdict::Verdict;

const HEAP_PERCENT: f64 = 10.0;

/// Say whether the working tree is slower or faster than a revision (needs the source)
///
/// Builds both sides, checks their answers, counts their instructions, and times what the change has
/// touched. A clear result of the clock decides; otherwise the instructions do. Two stored records
/// can be compared anywhere.
#[derive(Args, Debug)]
#[command(
    override_usage = "gridbench diff [OPTIONS] [PROBLEM]\n       gridbench diff [OPTIONS] <OLD> <NEW>",
    after_help = "\
Examples:
  gridbench diff
  gridbench diff treasure --variants bounded
  gridbench diff --base main --filter 'treasure/.*/1024/tuned'
  gridbench diff --inputs treasure=maps/ --heap-threshold 5 --markdown
  gridbench diff results/OLD.json results/NEW.json
  git bisect run gridbench diff --bisect --base GOOD

Exit status: 1 if an answer is wrong or changed, a benchmark is clearly slower, its instructions rose \
and it is not clearly faster, a heap grew, or something that the base had can no longer be compared; \
2 if something that was asked for could not be tested."
)]
pub struct Diff {
    /// Only this problem; or two stored records, which are compared without running anything
    #[arg(num_args = 1..=2, value_name = "PROBLEM | OLD NEW", action = clap::ArgAction::Set)]
    subjects: Vec<PathBuf>,

    /// Only these variants, also at the judge's size; a name can be a pattern, such as 'alt-*'
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    variants: Vec<String>,

    /// The git revision to compare with [default: HEAD]
    #[arg(long, value_name = "REV")]
    base: Option<String>,

    /// The rise in instructions that is let through
    #[arg(long, value_name = "PERCENT", default_value = "2", value_parser = percent)]
    threshold: f64,

    /// The change in time that the whole 99% interval must be past
    #[arg(long, value_name = "PERCENT", default_value = "15", value_parser = percent)]
    time_threshold: f64,

    /// The growth of a peak heap that is let through; 4 KiB always are [default: 10]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    heap_threshold: Option<f64>,

    /// Pass although a case or a variant that the base counted is gone, or its inputs changed
    #[arg(long)]
    allow_missing: bool,

    #[command(flatten)]
    choice: Choice,

    /// Time every selected benchmark, large cases included, and not only what the change touched
    #[arg(long)]
    time: bool,

    /// Judge by time alone, which needs no valgrind [default: on systems other than Linux that lack it]
    #[arg(long, conflicts_with = "time")]
    time_only: bool,

    /// Judge by instructions alone, so that the verdict is the same in every run
    #[arg(long, conflicts_with_all = ["time", "time_only"])]
    counts_only: bool,

    /// Exit 125, which `git bisect run` skips, in place of 2
    #[arg(long, requires = "base")]
    bisect: bool,

    /// Compare instructions with the newest record in results/, as CI does; exit 125 if that cannot be done in a checkout without history
    #[arg(long, conflicts_with_all = ["base", "time", "time_only", "inputs"])]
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
        let measures = self.measures();
        if !measures.has_clock() {
            require_countable_level(machine)?;
        }
        let problem = self.problem()?;
        if self.bisect {
            verdict.skip_if_incomplete();
        }
        let compare = |settings: &Settings| {
            let settings =
                Settings { problem, variants: self.variants.clone(), ..settings.clone() };
            self.compare(&settings, measures, verdict)
        };
        let (base, diff) = match self.choice.with_settings(machine, compare)? {
            Some(Gate::Ran(base, diff)) => (base, *diff),
            Some(Gate::NoHistory(reason)) => {
                verdict.skip_if_incomplete();
                bail!("the gate did not run, in a checkout without history: {reason}");
            }
            None => return Ok(()),
        };
        let findings = Findings {
            base,
            verdict: self.verdict(&diff, measures),
            diff,
            thresholds: self.thresholds(),
            allows_missing: self.allow_missing,
            shows_all: self.choice.filter.is_some(),
            has_named_variants: !self.variants.is_empty(),
            measures,
        };
        let text = match self.json {
            true => format!("{:#}\n", json::of(&findings)),
            false => findings.text(if self.markdown { Layout::Markdown } else { Layout::Plain }),
        };
        verdict.merge(findings.verdict);
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn measures(&self) -> Measures {
        if self.gate {
            Measures::Gate
        } else if self.counts_only || self.subjects.len() == 2 {
            Measures::Counts
        } else if self.time_only || !cfg!(target_os = "linux") && !has_valgrind() {
            Measures::Time
        } else if self.time {
            Measures::BothOnAll
        } else {
            Measures::Both
        }
    }

    /// The problem that was named, if any. It need not be one of this program's, since the working
    /// tree's may have others. Revisions, which `git diff` would take here, are refused.
    fn problem(&self) -> Result<Option<String>> {
        let words: Vec<_> = self.subjects.iter().map(|word| word.to_string_lossy()).collect();
        let is_problem =
            |word: &str| problems().iter().any(|it| it.name.eq_ignore_ascii_case(word));
        let is_revision = |word: &&str| {
            !is_problem(word)
                && !Path::new(word).is_file()
                && checkout().is_ok_and(|it| it.has_commit(word))
        };
        // `A..B` and `A...B` begin with a revision too.
        if let Some(revision) =
            words.iter().filter_map(|word| word.split("..").next()).find(is_revision)
        {
            bail!(
                "`diff` compares the working tree with one revision, which goes after --base: \
                 `gridbench diff --base {revision}`"
            );
        }
        match &words[..] {
            [word] => {
                let is_record = !is_problem(word) && self.subjects[0].is_file();
                ensure!(!is_record, "a record is compared with another: `gridbench diff OLD NEW`");
                Ok(Some(word.clone().into_owned()))
            }
            [_, _] => {
                let runs = self.base.is_some() || self.gate || self.time || self.time_only;
                ensure!(
                    !runs && !self.choice.slow && self.choice.inputs.is_empty(),
                    "two records are compared without running anything, so --base, --gate, --time, \
                     --time-only, --slow and --inputs do not apply"
                );
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn verdict(&self, diff: &Differences, measures: Measures) -> Verdict {
        let mut verdict = Verdict::default();
        // Where the clock had nothing to time, the two sides' answers were still compared.
        let compared = diff.count(|change| change.is_counted || measures.has_clock());
        match compared + diff.new_variants.len() {
            0 => {
                verdict.could_not_test("the change", "the two sides have no counted case in common")
            }
            compared => verdict.tested("the change", compared as u64),
        }
        if self.heap_threshold.is_some() && diff.count(|change| change.heap.is_some()) == 0 {
            verdict.could_not_test("the heap", "both sides need `gridbench::measure_heap!();`");
        }
        diff.gaps.iter().for_each(|(subject, reason)| verdict.could_not_test(subject, reason));
        let answers = diff.wrong.len() + diff.answers.len();
        verdict.found((answers + diff.count(Change::is_regression)) as u64);
        if !self.allow_missing {
            verdict.found(
                (diff.removed.len() + diff.changed_inputs.len() + diff.lost_heaps.len()) as u64,
            );
        }
        verdict
    }

    fn thresholds(&self) -> Thresholds {
        Thresholds {
            instructions: self.threshold,
            time: self.time_threshold,
            heap: self.heap_threshold.unwrap_or(HEAP_PERCENT),
        }
    }

    fn compare(
        &self,
        settings: &Settings,
        measures: Measures,
        verdict: &mut Verdict,
    ) -> Result<Option<Gate>> {
        if let [old, new] = &self.subjects[..] {
            return self.compare_records(old, new, settings).map(Some);
        } else if self.gate {
            return with_tracker(settings, verdict, |tracker| tracker.gate(self.thresholds()));
        }
        let base = self.base.as_deref().unwrap_or("HEAD");
        let diff = with_tracker(settings, verdict, |tracker| {
            tracker.diff(base, self.thresholds(), measures)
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
        let is_selected = settings.selector();
        wrong.retain(|id, _| is_selected(id));
        retain_benchmarks(&mut base.cases, &is_selected);
        retain_benchmarks(&mut head.cases, &is_selected);
        let mut diff = Differences::of_records(&base.cases, &head.cases, self.thresholds());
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
