//! What a probe says that it will count, and what it found of the answers on the way.

use std::collections::{BTreeMap, BTreeSet};

use gridbench_definition::cases::FILE_SIZE;
use gridbench_measure::{CaseResults, Measurement, Skip};
use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::diff::variant_of;

/// The environment variable that asks a probe for the [`Checks`] of its plan.
pub const CHECK_VARIABLE: &str = "GRIDBENCH_CHECK";

/// One side's benchmarks. Each is named `problem/family/size/variant`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    /// The SIMD level.
    pub simd: String,
    /// The cases, with answers and heaps. Counting adds the instructions.
    pub cases: Vec<CaseResults>,
    /// The benchmarks whose cost nobody knows yet, each with the most instructions that its batch
    /// may take. One that takes more is too slow, and is left out once it is counted.
    #[serde(default)]
    pub limits: BTreeMap<String, f64>,
    /// Missing if they were not asked for, or if the probe is too old to know the request.
    pub checks: Option<Checks>,
    /// The benchmarks that had work on other threads when they were counted.
    #[serde(skip)]
    pub threaded: BTreeSet<String>,
}

/// How the exact variants stood against the reference.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checks {
    /// Each that disagreed, and how, in words.
    pub wrong: BTreeMap<String, String>,
    /// Each that no reference could check in time.
    pub unchecked: BTreeSet<String>,
}

impl Plan {
    /// The benchmarks that gave a wrong answer, and how.
    pub fn wrong(&self) -> BTreeMap<String, String> {
        self.checks.iter().flat_map(|checks| checks.wrong.clone()).collect()
    }

    /// What was asked for and was not both counted and checked, with the reason. A variant may
    /// miss a built-in case if it has others.
    pub fn gaps(&self, settings: &Settings) -> BTreeMap<String, String> {
        let Some(Checks { unchecked, .. }) = &self.checks else {
            let reason = "the working tree's gridbench is too old to check them; update it";
            return [("the answers".to_owned(), reason.to_owned())].into();
        };
        let ids = self.cases.iter().flat_map(|case| case.results.iter().map(|it| case.id(it)));
        let tested: BTreeSet<_> =
            ids.filter(|id| !unchecked.contains(id)).map(|id| variant_of(&id)).collect();
        let mut gaps = BTreeMap::new();
        for case in &self.cases {
            for Skip { variant, .. } in case.skipped.iter().filter(|it| is_too_slow(it)) {
                let subject = format!("{}/{variant}", case.problem);
                // A filter on sizes, or a large file, is no request for the slowest variants.
                let is_asked = case.added_variants.contains(variant)
                    || (settings.filter.as_ref())
                        .map_or(case.size != FILE_SIZE, |it| it.as_str().contains(variant));
                if is_asked && !tested.contains(&subject) {
                    gaps.insert(subject, "it is too slow on every case; --slow counts it");
                }
            }
            for id in case.results.iter().map(|it| case.id(it)).filter(|it| unchecked.contains(it))
            {
                if case.size == FILE_SIZE || !tested.contains(&variant_of(&id)) {
                    gaps.insert(id, "no other variant can check its answers in time");
                }
            }
        }
        gaps.into_iter().map(|(subject, reason)| (subject, reason.to_owned())).collect()
    }

    /// The result that is called `id`, and the batch of its case.
    pub(crate) fn result(&mut self, id: &str) -> Option<(usize, &mut Measurement)> {
        let (name, label) = id.rsplit_once('/')?;
        let case = self.cases.iter_mut().find(|case| case.name() == name)?;
        Some((case.batch, case.results.iter_mut().find(|it| it.label() == label)?))
    }
}

/// Leaves out of the counted `runs` whatever passed its limit in all of them.
pub(crate) fn apply_limits(runs: &mut [&mut Plan]) {
    let mut kept = BTreeSet::new();
    for run in runs.iter() {
        for case in &run.cases {
            let is_kept = |result: &&Measurement| {
                let instructions = result.instructions.unwrap_or(0.0) * case.batch as f64;
                run.limits.get(&case.id(result)).is_none_or(|&most| instructions <= most)
            };
            kept.extend(case.results.iter().filter(is_kept).map(|result| case.id(result)));
        }
    }
    for case in runs.iter_mut().flat_map(|run| &mut run.cases) {
        let name = case.name();
        let slow =
            case.results.extract_if(.., |it| !kept.contains(&format!("{name}/{}", it.label())));
        case.skipped
            .extend(slow.map(|it| Skip { variant: it.label(), reason: Skip::TOO_SLOW.into() }));
    }
}

/// What `cases` skip as too slow, as `problem/family/size/variant`.
pub fn left_out(cases: &[CaseResults]) -> Vec<String> {
    let skips = cases.iter().flat_map(|case| case.skipped.iter().map(move |skip| (case, skip)));
    let slow = skips.filter(|(_, skip)| is_too_slow(skip));
    slow.map(|(case, skip)| format!("{}/{}", case.name(), skip.variant)).collect()
}

pub(crate) fn is_too_slow(skip: &Skip) -> bool {
    skip.reason == Skip::TOO_SLOW
}
