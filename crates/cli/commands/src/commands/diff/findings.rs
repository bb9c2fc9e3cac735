//! What `diff` prints for people: its sections, and the verdict with its reason.

use gridbench_measure::{Layout, Table, markdown_text, units};
use gridbench_track::Measures;
use gridbench_track::diff::{
    AnswerChange, Change, Diff, FunctionChange, HEAP_SLACK_BYTES, Speed, Thresholds, Trend,
    by_variant, variant_of,
};

use super::rows;
use crate::tracking::{by_family, left_out_list};
use crate::verdict::Verdict;

/// One edit moves a variant on all its cases alike, so a table shows only the first few.
const ROWS_PER_VARIANT: usize = 3;
/// The same where the user named the variants.
const ROWS_PER_NAMED_VARIANT: usize = 8;
/// The verdict's line names at most this many variants for each reason.
const VARIANTS_NAMED: usize = 3;

pub struct Findings {
    /// What the working tree was compared with, in words.
    pub base: String,
    pub diff: Diff,
    pub verdict: Verdict,
    pub thresholds: Thresholds,
    pub measures: Measures,
    pub allows_missing: bool,
    /// If not, tables are cut short.
    pub shows_all: bool,
    pub has_named_variants: bool,
}

impl Findings {
    pub fn text(&self, layout: Layout) -> String {
        let diff = &self.diff;
        let wrong = diff.wrong.iter().map(|(id, how)| [id.clone(), how.clone()]);
        let answers = diff.answers.iter().map(answer_row);
        let moved = diff.changes.iter().filter(|change| change.has_moved());
        let (regressions, gains) = moved.partition::<Vec<_>, _>(|change| change.is_regression());
        let left_out = if self.lists_left_out() { &diff.left_out[..] } else { &[] };
        let mut blocks = vec![
            left_out_list(layout, left_out),
            self.words(layout, "Wrong answers", "fault", wrong.collect()),
            self.words(layout, "Changed answers", "change", answers.collect()),
            self.changes(layout, "Regressions", regressions),
            layout.table("Functions behind the regressions", &functions(&diff.regressed_functions)),
            self.changes(layout, "Gains", gains),
            layout.table("Functions behind the gains", &functions(&diff.gained_functions)),
            layout.list("Added", &by_family(&self.added_but_not_shown())),
            layout.list("Removed", &by_family(&diff.removed)),
            layout.list("Changed inputs, which are not compared", &by_family(&diff.changed_inputs)),
            layout.list("Heaps that are no longer measured", &by_family(&diff.lost_heaps)),
            layout.table(
                "New variants, as multiples of the default",
                &rows::new_variants(&diff.new_variants),
            ),
            layout.table("Means by variant", &rows::variants(&diff.changes)),
        ];
        let (context, verdict) = (self.context(), format!("{}: {}.", self.verdict, self.reason()));
        // A terminal shows the end of what was printed, and a page its start.
        match layout {
            Layout::Plain => blocks.push(format!("{}\n{verdict}\n", context.join("\n"))),
            Layout::Markdown => {
                blocks.rotate_left(1);
                blocks.insert(0, markdown_text(&format!("{verdict} {}", context.join(" "))) + "\n");
            }
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    /// Why the verdict is what it is.
    pub fn reason(&self) -> String {
        let diff = &self.diff;
        let has_speed = |speed| move |change: &Change| change.speed() == speed;
        let time = |change: &Change| {
            change.time.map(|time| format!("{} in time", rows::signed(time.ratio.median)))
        };
        let counts =
            |change: &Change| change.instructions.map(|counts| rows::signed(counts.ratio()));
        let heap = |change: &Change| {
            change.heap.map(|heap| format!("+{}", units::bytes(heap.head - heap.base)))
        };
        let mut faults = vec![
            clause(diff.wrong.keys(), "a wrong answer"),
            clause(diff.answers.iter().map(|answer| &answer.id), "a changed answer"),
            self.clause(has_speed(Speed::Slower), "slower", time),
            self.clause(has_speed(Speed::MoreInstructions), "more instructions", counts),
            self.clause(|change| change.heap_trend() == Trend::Rose, "more heap", heap),
        ];
        if !self.allows_missing {
            faults.extend(
                self.missing().map(|it| Some(format!("{it} (--allow-missing accepts that)"))),
            );
        }
        let gains = [
            self.clause(has_speed(Speed::Faster), "faster", time),
            self.clause(has_speed(Speed::FewerInstructions), "fewer instructions", counts),
            self.clause(|change| change.heap_trend() == Trend::Fell, "less heap", |_| None),
            clause(
                diff.new_variants.iter().map(|change| &change.id),
                "measured for the first time",
            ),
        ];
        let joined = |clauses: &[Option<String>]| {
            clauses.iter().flatten().cloned().collect::<Vec<_>>().join("; ")
        };
        match (joined(&faults), self.verdict.gaps().first(), joined(&gains)) {
            (faults, _, _) if !faults.is_empty() => faults,
            (_, Some(gap), _) => format!("could not test {gap}"),
            (_, _, gains) if !gains.is_empty() => gains,
            _ => "nothing moved past its threshold".to_owned(),
        }
    }

    /// A [`clause`] on the changes that pass `test`, with the `figure` of the one that moved most.
    fn clause(
        &self,
        test: impl Fn(&Change) -> bool,
        what: &str,
        figure: impl Fn(&Change) -> Option<String>,
    ) -> Option<String> {
        let changes: Vec<_> = self.diff.changes.iter().filter(|change| test(change)).collect();
        let clause = clause(changes.iter().map(|change| &change.id), what)?;
        Some(match figure(changes[0]) {
            Some(figure) => format!("{clause} ({figure} on {})", changes[0].id),
            None => clause,
        })
    }

    /// What the base had and can no longer be compared, in words.
    fn missing(&self) -> impl Iterator<Item = String> {
        let missing = [
            (self.diff.removed.len(), "cases or variants that are gone or renamed"),
            (
                self.diff.changed_inputs.len(),
                "cases whose generator or file now gives other inputs",
            ),
            (self.diff.lost_heaps.len(), "heaps that are no longer measured"),
        ];
        missing
            .into_iter()
            .filter(|&(count, _)| count > 0)
            .map(|(count, what)| format!("{what}: {count}"))
    }

    /// What was compared with what, as whole sentences.
    fn context(&self) -> Vec<String> {
        let Self { base, diff, thresholds, .. } = self;
        let same = match (diff.is_same_source, diff.is_same_program) {
            (true, _) => ", whose source is the same",
            (false, true) => ", which builds the same program",
            (false, false) => "",
        };
        let dirty = if diff.is_dirty { " The new side has uncommitted changes." } else { "" };
        let mut lines = vec![format!("The base was {base}{same}.{dirty}")];
        let slack = HEAP_SLACK_BYTES / 1024.0;
        let compared = [
            (diff.count(|it| it.time.is_some()), "time", format!("{}%", thresholds.time)),
            (diff.count(|it| it.is_counted), "count", format!("{}%", thresholds.instructions)),
            (
                diff.count(|it| it.heap.is_some()),
                "heap",
                format!("{}% and {slack} KiB", thresholds.heap),
            ),
        ];
        let some = compared.iter().filter(|(count, ..)| *count > 0);
        let some: Vec<_> = some
            .map(|(count, what, limit)| format!("{} (threshold {limit})", counted(*count, what)))
            .collect();
        if !some.is_empty() {
            lines.push(format!("Compared {}.", some.join(", ")));
            lines.extend((compared[2].0 == 0).then(|| "No heap was compared.".to_owned()));
        }
        if self.measures == Measures::Time {
            lines.push(
                "No instructions were counted, so only a clear change in time shows.".to_owned(),
            );
        }
        if !diff.unreached.is_empty() {
            lines.push(format!("The change cannot reach {}.", diff.unreached.join(", ")));
        }
        if !diff.left_out.is_empty() && !self.lists_left_out() {
            lines.push(format!(
                "Left out as too slow: {}. --filter names them, and --slow runs them up to side 128.",
                diff.left_out.len()
            ));
        }
        let unsteady = diff.changes.iter().filter(|change| change.count_repeats == Some(false));
        for changes in by_variant(unsteady) {
            lines.push(format!(
                "The counts of {} do not repeat, as with threads or a HashSet's order. They are judged \
                 by the closest of several runs.",
                variant_of(&changes[0].id)
            ));
        }
        if self.allows_missing {
            lines.extend(self.missing().map(|what| format!("--allow-missing accepts the {what}.")));
        }
        lines
    }

    /// A table of `changes`, with a sentence for each variant whose clock and instructions disagree.
    fn changes(&self, layout: Layout, title: &str, changes: Vec<&Change>) -> String {
        let (mut shown, mut sentences) = (Vec::new(), Vec::new());
        for group in by_variant(changes.iter().copied()) {
            // The worst case stays first. After it, rows with every measure say more than others.
            let mut ranked = group.clone();
            ranked[1..].sort_by_key(|change| change.branch_misses.is_none());
            // A row of each kind of verdict comes before any second row of a kind.
            let is_first = |change: &Change| {
                group
                    .iter()
                    .find(|it| rows::verdict_of(it) == rows::verdict_of(change))
                    .is_some_and(|it| it.id == change.id)
            };
            ranked.sort_by_cached_key(|change| !is_first(change));
            ranked.truncate(self.rows_per_variant());
            let explained = ranked.iter().filter_map(|it| Some((it, rows::disagreement(it)?)));
            let best = explained.min_by_key(|(change, _)| change.branch_misses.is_none());
            sentences.extend(best.map(|(change, sentence)| format!("{}: {sentence}.", change.id)));
            shown.extend(group.into_iter().filter(|change| ranked.contains(change)));
        }
        layout.table(&cut_title(title, shown.len(), changes.len()), &rows::changes(&shown))
            + &layout.list("", &sentences)
    }

    /// A table whose `rows` are each the name of a benchmark and some words.
    fn words(&self, layout: Layout, title: &str, column: &str, rows: Vec<[String; 2]>) -> String {
        let mut table = Table::new(2, ["case", column]);
        let variants: Vec<_> = rows.iter().map(|[id, _]| variant_of(id)).collect();
        for (at, row) in rows.iter().enumerate() {
            if variants[..at].iter().filter(|it| **it == variants[at]).count()
                < self.rows_per_variant()
            {
                table.row(row.clone());
            }
        }
        layout.table(&cut_title(title, table.len(), rows.len()), &table)
    }

    /// Unless the user chose some variants or cases, the list is long and the same every time.
    fn lists_left_out(&self) -> bool {
        self.shows_all || self.has_named_variants
    }

    fn rows_per_variant(&self) -> usize {
        match (self.shows_all, self.has_named_variants) {
            (true, _) => usize::MAX,
            (false, true) => ROWS_PER_NAMED_VARIANT,
            (false, false) => ROWS_PER_VARIANT,
        }
    }

    /// What was added, but for the new variants that have a table of their own.
    fn added_but_not_shown(&self) -> Vec<String> {
        let is_shown = |name: &String| {
            self.diff
                .new_variants
                .iter()
                .any(|new| new.id == *name || new.id.starts_with(&format!("{name}/")))
        };
        self.diff.added.iter().filter(|name| !is_shown(name)).cloned().collect()
    }
}

/// Says of which variants, and on how many cases, `what` holds: `slower on 7 cases of a/b, a/c`.
fn clause<'a>(ids: impl Iterator<Item = &'a String>, what: &str) -> Option<String> {
    let (mut variants, mut cases) = (Vec::new(), 0);
    for variant in ids.map(|id| variant_of(id)) {
        cases += 1;
        if !variants.contains(&variant) {
            variants.push(variant);
        }
    }
    let more = match variants.len() {
        0 => return None,
        count if count > VARIANTS_NAMED => format!(" and {} more", count - VARIANTS_NAMED),
        _ => String::new(),
    };
    variants.truncate(VARIANTS_NAMED);
    Some(format!("{what} on {} of {}{more}", counted(cases, "case"), variants.join(", ")))
}

/// `1 case` or `7 cases`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn cut_title(title: &str, shown: usize, all: usize) -> String {
    match shown == all {
        true => title.to_owned(),
        false => format!("{title} ({shown} of {all}; --filter or --json shows the rest)"),
    }
}

fn functions(changes: &[FunctionChange]) -> Table {
    let mut table = Table::new(2, ["function", "variant", "of its instructions"]);
    for FunctionChange { variant, function, share } in changes {
        table.row([function.clone(), variant.clone(), units::change(1.0 + share)]);
    }
    table
}

fn answer_row(AnswerChange { id, first }: &AnswerChange) -> [String; 2] {
    let change = match first {
        [Some(old), Some(new)] if old != new => format!("from {old} to {new}"),
        _ => "on a later input of the pool".to_owned(),
    };
    [id.clone(), change]
}
