//! What a probe says that it can measure, and what it found of the answers on the way.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use gridbench_definition::cases::FILE_SIZE;
use gridbench_measure::{CaseResults, Measurement, Skip};
use serde::{Deserialize, Serialize};

use crate::Settings;
use crate::diff::variant_of;

/// The environment variable that asks a probe for the [`Checks`] of its plan.
pub const CHECK_VARIABLE: &str = "GRIDBENCH_CHECK";

/// The environment variable that holds the [`PlanOptions`] as JSON.
pub const OPTIONS_VARIABLE: &str = "GRIDBENCH_PLAN";
/// How a line with a probe's sample begins. Any other line is a variant's own output.
pub const SAMPLE_MARK: &str = "gridbench sample: ";

/// How a probe makes its plan. An older probe ignores the options that it does not know.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlanOptions {
    /// The longest that a batch may expect to take, in place of the usual limits for counting.
    pub patience: Option<Duration>,
    /// Whether the clock may decide which variants without a declared cost are too slow. That is
    /// far quicker than to count them and see, but need not be the same in every run.
    pub trusts_the_clock: bool,
    /// Whether only the first batch of each pool is answered.
    pub first_batch_only: bool,
    /// Whether an outside crate's program includes gridbench's own variants.
    pub with_built_in: bool,
}

/// What a probe has, which it can tell without making any input.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Catalog {
    /// The names of each problem's variants.
    pub variants: BTreeMap<String, Vec<String>>,
    /// The cases that can be timed.
    pub cases: Vec<CatalogCase>,
}

/// One case of a [`Catalog`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CatalogCase {
    /// `problem/family/size`.
    pub name: String,
    /// Whether it is within the judge's limits.
    pub is_judge_size: bool,
    /// Whether it is too large to be counted.
    pub is_large: bool,
    /// Whether a plain `cargo bench` runs it.
    pub is_default: bool,
    /// Its benchmarks that match the request.
    pub labels: Vec<String>,
}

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

    /// What was asked for and was not both measured and checked, with the reason. A variant may
    /// miss a built-in case if it has others.
    pub fn gaps(&self, settings: &Settings) -> BTreeMap<String, String> {
        let Some(Checks { unchecked, .. }) = &self.checks else {
            let reason = "the working tree's gridbench is too old to check them; update it";
            return [("the answers".to_owned(), reason.to_owned())].into();
        };
        let tested: BTreeSet<_> =
            self.ids().difference(unchecked).map(|id| variant_of(id)).collect();
        let mut gaps = BTreeMap::new();
        for case in &self.cases {
            for Skip { variant, .. } in case.skipped.iter().filter(|it| is_too_slow(it)) {
                let subject = format!("{}/{variant}", case.problem);
                // A filter on sizes, or a large file, is no request for the slowest variants.
                let is_asked = settings.names(&case.added_variants, variant)
                    || settings.filter.is_none() && case.size != FILE_SIZE;
                if is_asked && !tested.contains(&subject) {
                    gaps.insert(subject, "it is too slow on every case; --slow runs it");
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

    /// The case and the result that are called `id`.
    pub(crate) fn result(&self, id: &str) -> Option<(&CaseResults, &Measurement)> {
        let (name, label) = id.rsplit_once('/')?;
        let case = self.cases.iter().find(|case| case.name() == name)?;
        Some((case, case.result(label)?))
    }

    /// The names of the benchmarks that have results.
    pub(crate) fn ids(&self) -> BTreeSet<String> {
        self.cases.iter().flat_map(|case| case.results.iter().map(|it| case.id(it))).collect()
    }

    /// The names of the benchmarks that are too slow.
    pub(crate) fn slow_ids(&self) -> BTreeSet<String> {
        left_out(&self.cases).into_iter().collect()
    }

    /// Keeps only the benchmarks that `is_wanted` accepts, and the cases that still have any.
    pub(crate) fn retain(&mut self, is_wanted: impl Fn(&str) -> bool) {
        retain_benchmarks(&mut self.cases, &is_wanted);
        if let Some(checks) = &mut self.checks {
            checks.wrong.retain(|id, _| is_wanted(id));
        }
    }

    /// Adds the benchmarks of another plan of the same program. A result replaces a skip.
    pub(crate) fn absorb(&mut self, more: Self) {
        if self.simd.is_empty() {
            (self.simd, self.checks) = (more.simd, more.checks);
        } else if let Some((checks, more)) = self.checks.as_mut().zip(more.checks) {
            checks.wrong.extend(more.wrong);
            checks.unchecked.extend(more.unchecked);
        }
        self.limits.extend(more.limits);
        for found in more.cases {
            let Some(case) = self.cases.iter_mut().find(|case| case.name() == found.name()) else {
                self.cases.push(found);
                continue;
            };
            for result in found.results {
                if case.result(&result.label()).is_none() {
                    case.skipped.retain(|skip| skip.variant != result.label());
                    case.results.push(result);
                }
            }
            for skip in found.skipped {
                if case.result(&skip.variant).is_none() && !case.skipped.contains(&skip) {
                    case.skipped.push(skip);
                }
            }
        }
    }

    /// Marks the benchmarks for which `is_too_slow` holds as too slow, and drops their results.
    pub(crate) fn leave_out(&mut self, is_too_slow: impl Fn(&str) -> bool) {
        for case in &mut self.cases {
            let name = case.name();
            let slow =
                case.results.extract_if(.., |it| is_too_slow(&format!("{name}/{}", it.label())));
            let skip =
                |it: Measurement| Skip { variant: it.label(), reason: Skip::TOO_SLOW.into() };
            case.skipped.extend(slow.map(skip));
        }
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
    for run in runs {
        run.leave_out(|id| !kept.contains(id));
    }
}

/// What `cases` skip as too slow, as `problem/family/size/variant`.
pub fn left_out(cases: &[CaseResults]) -> Vec<String> {
    let skips = cases.iter().flat_map(|case| case.skipped.iter().map(move |skip| (case, skip)));
    let slow = skips.filter(|(_, skip)| is_too_slow(skip));
    slow.map(|(case, skip)| format!("{}/{}", case.name(), skip.variant)).collect()
}

/// Keeps only the benchmarks that `is_wanted` accepts, and the cases that still have any.
pub fn retain_benchmarks(cases: &mut Vec<CaseResults>, is_wanted: impl Fn(&str) -> bool) {
    for case in cases.iter_mut() {
        let name = case.name();
        case.results.retain(|result| is_wanted(&format!("{name}/{}", result.label())));
        case.skipped
            .retain(|skip| is_too_slow(skip) && is_wanted(&format!("{name}/{}", skip.variant)));
    }
    cases.retain(|case| !case.results.is_empty() || !case.skipped.is_empty());
}

fn is_too_slow(skip: &Skip) -> bool {
    skip.reason == Skip::TOO_SLOW
}
