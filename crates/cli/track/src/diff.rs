//! What differs between two sets of results.

use std::collections::BTreeMap;

use gridbench_measure::statistics::{Interval, Ratios};
use gridbench_measure::{CaseResults, Kind, Measurement};

/// A heap that grows by no more than this is not listed, whatever share of it that is.
pub const HEAP_SLACK_BYTES: f64 = 4096.0;

/// The changes that are not listed, in percent.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds {
    /// Of instructions.
    pub instructions: f64,
    /// Of the peak heap.
    pub heap: f64,
}

/// The differences from a base to a head. Entries are named `problem/family/size/variant`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    /// The head's exact variants that disagree with the reference, and how, in words.
    pub wrong: BTreeMap<String, String>,
    /// What was asked for and could not be tested, and why.
    pub gaps: BTreeMap<String, String>,
    /// Answers that changed on the same inputs.
    pub answers: Vec<AnswerChange>,
    /// Instructions that rose past the threshold, worst first.
    pub regressions: Vec<CountChange>,
    /// Instructions that fell past it, best first.
    pub gains: Vec<CountChange>,
    /// Peak heaps that rose past the threshold and [`HEAP_SLACK_BYTES`], worst first.
    pub heap_regressions: Vec<CountChange>,
    /// Those that fell as far, best first.
    pub heap_gains: Vec<CountChange>,
    /// How many heaps were compared.
    pub heaps_compared: usize,
    /// The functions behind the regressions, by variant, the greatest rise first.
    pub regressed_functions: Vec<FunctionChange>,
    /// The functions behind the gains, by variant, the greatest fall first.
    pub gained_functions: Vec<FunctionChange>,
    /// How each variant's counts moved as a whole.
    pub means: Vec<MeanChange>,
    /// What neither side counted, as too slow.
    pub left_out: Vec<String>,
    /// Whether the two sides had the same source, and so one build.
    pub is_same_source: bool,
    /// Whether the head holds changes that no commit has.
    pub is_dirty: bool,
    /// How many counts were compared.
    pub compared: usize,
    /// What only the head counted.
    pub added: Vec<String>,
    /// What only the base counted.
    pub removed: Vec<String>,
    /// The cases that the base counted on other inputs, which cannot be compared.
    pub changed: Vec<String>,
    /// What has a heap figure in the base, and none in the head.
    pub lost_heaps: Vec<String>,
    /// Wall times, if they were asked for, most slowed first.
    pub times: Vec<TimeChange>,
}

/// An answer that changed on some input of a pool.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnswerChange {
    /// The case and the variant.
    pub id: String,
    /// The base's and the head's answer to the first input.
    pub first: [Option<i64>; 2],
}

/// Instructions an input, or bytes of heap, on both sides.
#[derive(Clone, Debug, PartialEq)]
pub struct CountChange {
    /// The case and the variant.
    pub id: String,
    /// The same in the base. It differs where a new default variant is held to the old one.
    pub base_id: String,
    /// The base's count.
    pub base: f64,
    /// The head's count.
    pub head: f64,
}

impl CountChange {
    /// Its name on each side.
    pub(crate) fn ids(&self) -> [&str; 2] {
        [&self.base_id, &self.id]
    }

    /// The head's count over the base's.
    pub fn ratio(&self) -> f64 {
        self.head / self.base
    }
}

/// The `problem/variant` of `problem/family/size/variant`.
pub fn variant_of(id: &str) -> String {
    let mut parts = id.split('/');
    format!("{}/{}", parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default())
}

/// What one function added to a variant's instructions, on the cases that moved.
#[derive(Clone, Debug, PartialEq)]
pub struct FunctionChange {
    /// `problem/variant`.
    pub variant: String,
    /// Its full path.
    pub function: String,
    /// The change in its own instructions over all of the base's, as a mean over those cases.
    pub share: f64,
}

/// One variant's counts, the head's over the base's.
#[derive(Clone, Debug, PartialEq)]
pub struct MeanChange {
    /// `problem/variant`.
    pub variant: String,
    /// On how many cases it was compared.
    pub cases: usize,
    /// The mean and the extremes.
    pub ratios: Ratios,
}

/// Wall time, from samples that the two sides took in turns.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeChange {
    /// The case and the variant.
    pub id: String,
    /// The base's median nanoseconds an input.
    pub base_ns: f64,
    /// The head's time over the base's.
    pub ratio: Interval,
}

impl Diff {
    /// The differences, where counts that move past the `thresholds` are listed.
    pub fn between(base: &[CaseResults], head: &[CaseResults], thresholds: Thresholds) -> Self {
        let mut diff = Self::default();
        let changed = same_names(base, head)
            .filter(|(old, new)| !old.has_inputs_of(new) && counted(old).next().is_some());
        diff.changed = changed.map(|(case, _)| case.name()).collect();
        diff.added = only_in(head, base, &diff.changed);
        diff.removed = only_in(base, head, &diff.changed);
        let lost = pairs(base, head).filter(|(_, old, new)| {
            let is_compared = old.instructions.and(new.instructions).is_some();
            is_compared && old.peak_heap_bytes.is_some() && new.peak_heap_bytes.is_none()
        });
        diff.lost_heaps = lost.map(|(case, _, new)| case.id(new)).collect();
        diff.add_answers(base, head);
        let counts = changes(base, head, |result| result.instructions);
        diff.compared = counts.len();
        diff.means = (by_variant(&counts).into_iter())
            .filter_map(|(variant, changes)| {
                let ratios = Ratios::of(changes.iter().map(|it| it.ratio()))?;
                Some(MeanChange { variant, cases: changes.len(), ratios })
            })
            .collect();
        [diff.regressions, diff.gains] = moved(counts, thresholds.instructions, 0.0);
        let heaps = changes(base, head, |result| result.peak_heap_bytes.map(|bytes| bytes as f64));
        diff.heaps_compared = heaps.len();
        [diff.heap_regressions, diff.heap_gains] = moved(heaps, thresholds.heap, HEAP_SLACK_BYTES);
        diff
    }

    /// Adds the answers that changed between these results.
    pub(crate) fn add_answers(&mut self, base: &[CaseResults], head: &[CaseResults]) {
        for (case, old, new) in pairs(base, head) {
            if answers_differ(old, new) {
                self.answers
                    .push(AnswerChange { id: case.id(new), first: [old.answer, new.answer] });
            }
        }
        self.answers.sort();
        self.answers.dedup_by(|a, b| a.id == b.id);
    }
}

/// The exact variants of a record that disagree with the oracle, or where that did not run, with
/// the first exact variant.
pub fn wrong_answers(cases: &[CaseResults]) -> BTreeMap<String, String> {
    let mut wrong = BTreeMap::new();
    for case in cases {
        let exact = || case.results.iter().filter(|it| it.kind == Kind::Exact);
        let Some(reference) = case.result(&case.oracle).or(exact().next()) else { continue };
        for result in exact().filter(|it| answers_differ(it, reference)) {
            wrong.insert(case.id(result), format!("it disagrees with {}", reference.label()));
        }
    }
    wrong
}

fn answers_differ(a: &Measurement, b: &Measurement) -> bool {
    a.answer.zip(b.answer).is_some_and(|(a, b)| a != b)
        || a.answers_hash.as_ref().zip(b.answers_hash.as_ref()).is_some_and(|(a, b)| a != b)
}

/// The results that both sides have, on the same inputs.
pub(crate) fn pairs<'a>(
    base: &'a [CaseResults],
    head: &'a [CaseResults],
) -> impl Iterator<Item = (&'a CaseResults, &'a Measurement, &'a Measurement)> {
    same_names(base, head).filter(|(old, new)| old.has_inputs_of(new)).flat_map(|(old, new)| {
        new.results
            .iter()
            .filter_map(move |result| Some((new, old.result(&result.label())?, result)))
    })
}

/// The changes of each `problem/variant`, in the order in which they first come.
pub(crate) fn by_variant(changes: &[CountChange]) -> Vec<(String, Vec<&CountChange>)> {
    let mut groups: Vec<(String, Vec<_>)> = Vec::new();
    for change in changes {
        let variant = variant_of(&change.id);
        match groups.iter_mut().find(|(name, _)| *name == variant) {
            Some((_, group)) => group.push(change),
            None => groups.push((variant, vec![change])),
        }
    }
    groups
}

fn changes(
    base: &[CaseResults],
    head: &[CaseResults],
    measure: fn(&Measurement) -> Option<f64>,
) -> Vec<CountChange> {
    // A new default is what the old default's users now get, so it is held to that one's figures.
    let defaults = same_names(base, head)
        .filter(|(old, new)| old.has_inputs_of(new) && old.default_variant != new.default_variant)
        .filter_map(|(old, new)| {
            Some((new, old.result(&old.default_variant)?, new.result(&new.default_variant)?))
        });
    let measured = pairs(base, head).chain(defaults).filter_map(|(case, old, new)| {
        let (id, base_id) = (case.id(new), case.id(old));
        Some(CountChange { id, base_id, base: measure(old)?, head: measure(new)? })
    });
    measured.collect()
}

/// The rises and the falls of more than both `percent` and `slack`, the greatest first.
fn moved(mut changes: Vec<CountChange>, percent: f64, slack: f64) -> [Vec<CountChange>; 2] {
    changes.retain(|it| (it.head - it.base).abs() > slack.max(percent * it.base / 100.0));
    let (mut rises, mut falls): (Vec<_>, Vec<_>) =
        changes.into_iter().partition(|it| it.head > it.base);
    rises.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
    falls.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
    [rises, falls]
}

fn same_names<'a>(
    base: &'a [CaseResults],
    head: &'a [CaseResults],
) -> impl Iterator<Item = (&'a CaseResults, &'a CaseResults)> {
    let by_name: BTreeMap<_, _> = base.iter().map(|case| (case.name(), case)).collect();
    head.iter().filter_map(move |case| Some((*by_name.get(&case.name())?, case)))
}

fn counted(case: &CaseResults) -> impl Iterator<Item = &Measurement> {
    case.results.iter().filter(|result| result.instructions.is_some())
}

/// What `ours` counted and `theirs` did not, but for the `changed` cases. A whole case is named once.
fn only_in(ours: &[CaseResults], theirs: &[CaseResults], changed: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for case in ours.iter().filter(|case| !changed.contains(&case.name())) {
        let Some(other) = theirs.iter().find(|other| other.name() == case.name()) else {
            names.extend(counted(case).next().map(|_| case.name()));
            continue;
        };
        let lacking =
            counted(case).filter(|ours| counted(other).all(|it| it.label() != ours.label()));
        names.extend(lacking.map(|result| case.id(result)));
    }
    names
}
