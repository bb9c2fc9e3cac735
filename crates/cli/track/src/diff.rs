//! What differs between two sets of results.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use gridbench_measure::{CaseResults, Kind, Measurement};

pub use crate::change::{Change, Figures, HEAP_SLACK_BYTES, Speed, Thresholds, Time, Trend};

/// The differences from a base to a head. Entries are named `problem/family/size/variant`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    /// The head's exact variants that disagree with the reference, and how, in words.
    pub wrong: BTreeMap<String, String>,
    /// What was asked for and could not be tested, and why.
    pub gaps: BTreeMap<String, String>,
    /// Answers that changed on the same inputs.
    pub answers: Vec<AnswerChange>,
    /// Every benchmark that was compared: regressions, then gains, then the rest, the greatest first.
    pub changes: Vec<Change>,
    /// The variants that the base lacks, each beside the head's default variant. They are not judged.
    pub new_variants: Vec<Change>,
    /// The functions behind the losses of speed, by variant.
    pub regressed_functions: Vec<FunctionChange>,
    /// The functions behind the gains, by variant.
    pub gained_functions: Vec<FunctionChange>,
    /// What was too slow to measure.
    pub left_out: Vec<String>,
    /// The problems that the change cannot reach, of which only the answers were checked.
    pub unreached: Vec<String>,
    /// Whether the two sides had the same source.
    pub is_same_source: bool,
    /// Whether they are the same program, as they can be with different sources too.
    pub is_same_program: bool,
    /// Whether the head holds changes that no commit has.
    pub is_dirty: bool,
    /// What only the head has.
    pub added: Vec<String>,
    /// What only the base has.
    pub removed: Vec<String>,
    /// The cases for which the base had other inputs, and which cannot be compared.
    pub changed_inputs: Vec<String>,
    /// What has a heap figure in the base, and none in the head.
    pub lost_heaps: Vec<String>,
}

/// An answer that changed on some input of a pool.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct AnswerChange {
    /// The case and the variant.
    pub id: String,
    /// The base's and the head's answer to the first input.
    pub first: [Option<i64>; 2],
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

impl Diff {
    /// The differences between two records, of which only what has a count must still be there.
    pub fn of_records(base: &[CaseResults], head: &[CaseResults], thresholds: Thresholds) -> Self {
        Self::new(base, head, thresholds, |result| result.instructions.is_some())
    }

    /// The differences between two plans.
    pub(crate) fn of_plans(
        base: &[CaseResults],
        head: &[CaseResults],
        thresholds: Thresholds,
    ) -> Self {
        Self::new(base, head, thresholds, |_| true)
    }

    fn new(
        base: &[CaseResults],
        head: &[CaseResults],
        thresholds: Thresholds,
        is_tracked: fn(&Measurement) -> bool,
    ) -> Self {
        let changed = same_names(base, head)
            .filter(|(old, new)| !old.has_inputs_of(new) && old.results.iter().any(is_tracked));
        let changed_inputs: Vec<_> = changed.map(|(case, _)| case.name()).collect();
        let lost_heaps = pairs(base, head).filter(|(_, old, new)| {
            let is_lost = old.peak_heap_bytes.is_some() && new.peak_heap_bytes.is_none();
            is_lost && is_tracked(old) && is_tracked(new)
        });
        let answers = pairs(base, head).filter(|(_, old, new)| answers_differ(old, new));
        let mut answers: Vec<_> = answers
            .map(|(case, old, new)| AnswerChange {
                id: case.id(new),
                first: [old.answer, new.answer],
            })
            .collect();
        answers.sort();
        // A new default is what the old default's users now get, so it is held to that one's figures.
        let defaults = same_names(base, head)
            .filter(|(old, new)| {
                old.has_inputs_of(new) && old.default_variant != new.default_variant
            })
            .filter_map(|(old, new)| {
                Some((new, old.result(&old.default_variant)?, new.result(&new.default_variant)?))
            });
        let changes = pairs(base, head).chain(defaults);
        let mut diff = Self {
            answers,
            changes: changes.map(|(case, old, new)| change(case, old, new, thresholds)).collect(),
            added: only_in(head, base, &changed_inputs, is_tracked),
            removed: only_in(base, head, &changed_inputs, is_tracked),
            changed_inputs,
            lost_heaps: lost_heaps.map(|(case, _, new)| case.id(new)).collect(),
            ..Self::default()
        };
        diff.sort();
        diff
    }

    /// Puts the changes in order again, once their verdicts may have changed.
    pub(crate) fn sort(&mut self) {
        let rank = |change: &Change| (!change.is_regression(), !change.has_moved(), change.speed());
        self.changes
            .sort_by(|a, b| rank(a).cmp(&rank(b)).then(b.magnitude().total_cmp(&a.magnitude())));
    }

    /// How many of the changes `test` holds for.
    pub fn count(&self, test: impl Fn(&Change) -> bool) -> usize {
        self.changes.iter().filter(|change| test(change)).count()
    }
}

/// `new` against `old`, which are results on the inputs of `case`.
pub(crate) fn change(
    case: &CaseResults,
    old: &Measurement,
    new: &Measurement,
    thresholds: Thresholds,
) -> Change {
    let counts = old.instructions.zip(new.instructions);
    let heaps = old.peak_heap_bytes.zip(new.peak_heap_bytes);
    Change {
        id: case.id(new),
        base_id: case.id(old),
        instructions: counts.map(|counts| Figures::of_counts(counts.into(), thresholds)),
        heap: heaps.map(|(old, new)| Figures::of_heaps([old as f64, new as f64], thresholds)),
        is_counted: counts.is_some(),
        ..Change::default()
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

/// The `changes` of each `problem/variant`, in the order in which they first come. Those that hold
/// a new default to the old one are a group of their own.
pub fn by_variant<C: Deref<Target = Change>>(changes: impl IntoIterator<Item = C>) -> Vec<Vec<C>> {
    let (mut places, mut groups) = (BTreeMap::new(), Vec::<Vec<C>>::new());
    for change in changes {
        let place = *places.entry(change.ids().map(variant_of)).or_insert(groups.len());
        groups.resize_with(places.len(), Vec::new);
        groups[place].push(change);
    }
    groups
}

fn same_names<'a>(
    base: &'a [CaseResults],
    head: &'a [CaseResults],
) -> impl Iterator<Item = (&'a CaseResults, &'a CaseResults)> {
    let by_name: BTreeMap<_, _> = base.iter().map(|case| (case.name(), case)).collect();
    head.iter().filter_map(move |case| Some((*by_name.get(&case.name())?, case)))
}

/// What `ours` has and `theirs` lacks, but for the `changed` cases. A whole case is named once.
fn only_in(
    ours: &[CaseResults],
    theirs: &[CaseResults],
    changed: &[String],
    is_tracked: fn(&Measurement) -> bool,
) -> Vec<String> {
    let labels = |case: &CaseResults| -> BTreeSet<_> {
        case.results.iter().filter(|it| is_tracked(it)).map(Measurement::label).collect()
    };
    let theirs: BTreeMap<_, _> = theirs.iter().map(|case| (case.name(), labels(case))).collect();
    let mut names = Vec::new();
    for case in ours.iter().filter(|case| !changed.contains(&case.name())) {
        let (name, ours) = (case.name(), labels(case));
        match theirs.get(&name) {
            Some(theirs) => names.extend(ours.difference(theirs).map(|it| format!("{name}/{it}"))),
            None if ours.is_empty() => {}
            None => names.push(name),
        }
    }
    names
}
