//! What `diff` prints: tables, or one JSON object.

use std::collections::HashMap;

use gridbench_measure::statistics::Interval;
use gridbench_measure::{Layout, Table, markdown_text, units};
use gridbench_track::diff::{
    AnswerChange, CountChange, Diff, FunctionChange, HEAP_SLACK_BYTES, MeanChange, Thresholds,
    TimeChange, variant_of,
};
use serde_json::{Value, json};

use crate::tracking::{by_family, left_out_list};
use crate::verdict::Verdict;

const JSON_FORMAT: u32 = 1;
/// One edit moves a variant on all its cases alike, so a table shows only the first few.
const ROWS_A_VARIANT: usize = 3;
/// Two builds of the same code can differ by this much in time, through their layout in memory.
const LAYOUT_PERCENT: f64 = 10.0;

pub struct Findings {
    /// What the working tree was compared with, in words.
    pub base: String,
    pub diff: Diff,
    pub verdict: Verdict,
    pub thresholds: Thresholds,
    pub allows_missing: bool,
    /// If not, tables are cut short, and only the times that clearly moved are shown.
    pub shows_all: bool,
}

impl Findings {
    pub fn text(&self, layout: Layout) -> String {
        let (diff, times) = (&self.diff, self.times());
        let table = |title: &str, header: &[&str], rows| self.table(layout, title, header, rows);
        let counts = |title, changes: &[CountChange], unit: fn(f64) -> String| {
            let rows = changes.iter().map(|it| count_row(it, unit)).collect();
            table(title, &["case", "base", "now", "change"], rows)
        };
        let wrong = diff.wrong.iter().map(|(id, how)| vec![id.clone(), how.clone()]);
        let mut blocks = vec![
            table("Wrong answers", &["case", "fault"], wrong.collect()),
            counts("Regressions, in instructions an input", &diff.regressions, units::number),
            layout.table("Functions behind the regressions", &functions(&diff.regressed_functions)),
            table(
                "Changed answers",
                &["case", "change"],
                diff.answers.iter().map(answer_row).collect(),
            ),
            counts("Peak heaps that grew", &diff.heap_regressions, units::bytes),
            counts("Gains, in instructions an input", &diff.gains, units::number),
            layout.table("Functions behind the gains", &functions(&diff.gained_functions)),
            counts("Peak heaps that shrank", &diff.heap_gains, units::bytes),
            layout.list("Added", &by_family(&diff.added)),
            layout.list("Removed", &by_family(&diff.removed)),
            layout.list("Changed inputs, which are not compared", &by_family(&diff.changed)),
            layout.list("Heaps that are no longer measured", &by_family(&diff.lost_heaps)),
            layout.table("Wall time", &times),
            layout.table("Instructions by variant", &means(&diff.means)),
        ];
        // A terminal shows the end of what was printed, and a page its start.
        let (left_out, verdict) =
            (left_out_list(layout, &diff.left_out), self.closing_lines(times.len()));
        let (first, last) = match layout {
            Layout::Plain => (left_out, verdict.join("\n") + "\n"),
            Layout::Markdown => (markdown_text(&verdict.join(" ")) + "\n", left_out),
        };
        blocks.insert(0, first);
        blocks.push(last);
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    /// A table whose `rows` each begin with the name of a benchmark.
    fn table(
        &self,
        layout: Layout,
        title: &str,
        header: &[&str],
        rows: Vec<Vec<String>>,
    ) -> String {
        let word_columns = if header.len() == 2 { 2 } else { 1 };
        let (mut table, mut shown, all) =
            (Table::new(word_columns, header), HashMap::new(), rows.len());
        for row in rows {
            let place = *shown.entry(variant_of(&row[0])).and_modify(|it| *it += 1).or_insert(1);
            if self.shows_all || place <= ROWS_A_VARIANT {
                table.row(row);
            }
        }
        match table.len() {
            shown if shown == all => layout.table(title, &table),
            shown => layout.table(
                &format!("{title} ({shown} of {all}; --filter or --json shows the rest)"),
                &table,
            ),
        }
    }

    fn closing_lines(&self, times_shown: usize) -> Vec<String> {
        let Self { base, diff, thresholds, .. } = self;
        let mut lines = vec![format!(
            "{}: of {} counts, {} rose and {} fell by more than {}%; {} answers changed.",
            self.verdict,
            diff.compared,
            diff.regressions.len(),
            diff.gains.len(),
            thresholds.instructions,
            diff.answers.len(),
        )];
        if !diff.wrong.is_empty() {
            lines.push(format!("Wrong answers of exact variants: {}.", diff.wrong.len()));
        }
        let missing = [
            (diff.removed.len(), "cases or variants that are gone or renamed"),
            (diff.changed.len(), "cases whose generator or file now gives other inputs"),
            (diff.lost_heaps.len(), "heaps that are no longer measured"),
        ];
        let allows = if self.allows_missing { "accepts" } else { "would accept" };
        for (count, what) in missing.into_iter().filter(|&(count, _)| count > 0) {
            lines.push(format!("Not compared, as {what}: {count}. --allow-missing {allows} that."));
        }
        if diff.heaps_compared == 0 {
            lines.push("No heap was compared.".to_owned());
        } else {
            let (all, grown, slack) =
                (diff.heaps_compared, diff.heap_regressions.len(), HEAP_SLACK_BYTES / 1024.0);
            lines.push(format!(
                "Of {all} peak heaps, {grown} grew by more than {}% and {slack} KiB.",
                thresholds.heap
            ));
        }
        if let (all, unclear @ 1..) = (diff.times.len(), diff.times.len() - times_shown) {
            lines.push(format!("Of {all} wall times, {unclear} did not clearly move."));
        }
        let same = if diff.is_same_source { ", whose source is the same" } else { "" };
        lines.push(format!("The base was {base}{same}."));
        if diff.is_dirty {
            lines.push("The new side is a dirty tree: it has uncommitted changes.".to_owned());
        }
        lines
    }

    fn times(&self) -> Table {
        let mut table = Table::new(2, ["case", "verdict", "base", "change", "99% interval"]);
        let margin = self.thresholds.instructions.max(LAYOUT_PERCENT) / 100.0;
        for &TimeChange { ref id, base_ns, ratio: Interval { low, median, high } } in
            &self.diff.times
        {
            let verdict = match (low > 1.0 + margin, high < 1.0 - margin) {
                (true, _) => "slower",
                (_, true) => "faster",
                _ if self.shows_all => "unclear",
                _ => continue,
            };
            let interval = format!("{} to {}", units::change(low), units::change(high));
            let numbers = [units::time(base_ns), units::change(median), interval];
            table.row([id.clone(), verdict.to_owned()].into_iter().chain(numbers));
        }
        table
    }

    pub fn json(&self) -> Value {
        let diff = &self.diff;
        let entry = |id: &str, measure: &str, base: Value, now: Value| {
            let (case, variant) = id.rsplit_once('/').unwrap_or_default();
            json!({"case": case, "variant": variant, "measure": measure, "base": base, "now": now})
        };
        let moved = |counts: &[CountChange], heaps: &[CountChange]| -> Value {
            let counts = counts
                .iter()
                .map(|it| entry(&it.id, "instructions", it.base.into(), it.head.into()));
            let bytes = |count: f64| Value::from(count as u64);
            counts
                .chain(heaps.iter().map(|it| entry(&it.id, "heap", bytes(it.base), bytes(it.head))))
                .collect()
        };
        let functions = |changes: &[FunctionChange]| -> Value {
            let function = |it: &FunctionChange| json!({"variant": it.variant, "function": it.function, "share": it.share});
            changes.iter().map(function).collect()
        };
        let answer =
            |it: &AnswerChange| entry(&it.id, "answer", it.first[0].into(), it.first[1].into());
        let time = |it: &TimeChange| {
            let [low, now, high] =
                [it.ratio.low, it.ratio.median, it.ratio.high].map(|ratio| ratio * it.base_ns);
            let mut entry = entry(&it.id, "time", it.base_ns.into(), now.into());
            (entry["low"], entry["high"]) = (low.into(), high.into());
            entry
        };
        json!({
            "format": JSON_FORMAT,
            "passed": self.verdict.holds(),
            "base": self.base,
            "compared": diff.compared,
            "regressions": moved(&diff.regressions, &diff.heap_regressions),
            "gains": moved(&diff.gains, &diff.heap_gains),
            "regressed_functions": functions(&diff.regressed_functions),
            "gained_functions": functions(&diff.gained_functions),
            "wrong_answers": diff.wrong,
            "answers": diff.answers.iter().map(answer).collect::<Value>(),
            "times": diff.times.iter().map(time).collect::<Value>(),
            "added": diff.added,
            "removed": diff.removed,
            "changed_inputs": diff.changed,
            "lost_heaps": diff.lost_heaps,
            "not_tested": self.verdict.gaps(),
            "left_out": diff.left_out,
        })
    }
}

fn count_row(it: &CountChange, unit: fn(f64) -> String) -> Vec<String> {
    let change = if it.base > 0.0 { units::change(it.ratio()) } else { "new".to_owned() };
    let name = match it.base_id.rsplit_once('/').filter(|_| it.base_id != it.id) {
        Some((_, old)) => format!("{}, as the default in place of {old}", it.id),
        None => it.id.clone(),
    };
    vec![name, unit(it.base), unit(it.head), change]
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

fn answer_row(AnswerChange { id, first }: &AnswerChange) -> Vec<String> {
    let change = match first {
        [Some(old), Some(new)] if old != new => format!("from {old} to {new}"),
        _ => "on a later input of the pool".to_owned(),
    };
    vec![id.clone(), change]
}
