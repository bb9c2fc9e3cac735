//! Second looks at the benchmarks that moved: their simulated misses, and whether their figures repeat.
//!
//! A count need not repeat. The work of threads depends on their timing, and that of a `HashSet` on
//! its random keys. Such a figure is measured several times on both sides, and has moved only if all
//! of one side's figures are past all of the other's.

use std::collections::BTreeSet;
use std::time::Duration;

use super::pairing::{BASE, FEW, HEAD, Pairing};
use crate::callgrind::{Cost, SIMULATION};
use crate::diff::{Change, Figures, Speed, Trend, by_variant};
use crate::probe::Request;
use crate::{Error, PlanOptions};

/// How many more times a figure that does not repeat is measured. Were it high or low by the toss of
/// a coin, it would seem to have risen every time in one case of 260,000.
const REPEATS: usize = 8;
/// A heap takes only a few different sizes, so it must be the same this many more times to be believed.
const HEAP_REPEATS: usize = 3;
/// Two counts are the same if they differ by no more than this share of the threshold.
const TOLERANCE: f64 = 0.05;

/// Misses are simulated for this many variants, the worst first.
const SIMULATED_VARIANTS: usize = 3;
/// The instructions that are simulated for each variant, which take half a second on each side.
const SIMULATED_INSTRUCTIONS: f64 = 20e6;
/// The most cases of each variant. Valgrind is slow to read each one's input, too.
const SIMULATED_CASES: usize = 8;
/// The most for one case, where a variant has only larger ones.
const LARGEST_SIMULATION: f64 = 500e6;
/// A rough rate, for the cases that were only timed.
const INSTRUCTIONS_PER_NS: f64 = 4.0;

impl Pairing<'_> {
    /// Adds the misses of as many of the `changes` that moved as is quick. They come worst first.
    pub(super) fn simulate_misses(&self, changes: &mut [Change]) -> Result<(), Error> {
        let moved =
            changes.iter_mut().filter(|it| it.speed() != Speed::Same && !it.id.contains('@'));
        for mut moved in by_variant(moved).into_iter().take(SIMULATED_VARIANTS) {
            moved.retain(|change| self.work(change) <= LARGEST_SIMULATION);
            if self.plans[HEAD].ids().len() > FEW {
                let least = moved.iter().map(|change| self.work(change)).fold(f64::MAX, f64::min);
                let mut left = SIMULATED_INSTRUCTIONS.max(least);
                moved.retain(|change| {
                    let fits = self.work(change) <= left;
                    left -= if fits { self.work(change) } else { 0.0 };
                    fits
                });
                moved.truncate(SIMULATED_CASES);
            }
            let costs = self.count_again(&moved, &SIMULATION)?;
            for (change, costs) in moved.iter_mut().zip(costs) {
                let batch = self.batch(change);
                let per_input = |pick: fn(Cost) -> u64| costs.map(|cost| pick(cost) as f64 / batch);
                let figures = |pick| Some(Figures::of_counts(per_input(pick), self.thresholds));
                change.branch_misses = figures(|cost| cost.branch_misses);
                change.cache_misses = figures(|cost| cost.cache_misses);
                self.note_repeat(change, per_input(|cost| cost.instructions));
                change.instructions = change.instructions.or(figures(|cost| cost.instructions));
            }
        }
        Ok(())
    }

    /// Measures again until one rise is beyond doubt, or none is left. A variant that was seen not to
    /// repeat has its falls measured again too.
    pub(super) fn make_sure_of_rises(&self, changes: &mut [Change]) -> Result<(), Error> {
        let mut has_failed = changes.iter().any(|change| change.speed() == Speed::Slower);
        for mut changes in by_variant(changes) {
            let is_rise = |change: &Change| change.speed() == Speed::MoreInstructions;
            let is_steady = |change: &Change| change.count_repeats == Some(true);
            if !has_failed && !changes.iter().any(|it| is_rise(it) && is_steady(it)) {
                let rises = changes.iter_mut().filter(|change| is_rise(change));
                if let Some(least) = rises.min_by(|a, b| self.work(a).total_cmp(&self.work(b))) {
                    let costs = self.count_again(&[least], &[])?[0];
                    let batch = self.batch(least);
                    self.note_repeat(least, costs.map(|cost| cost.instructions as f64 / batch));
                }
            }
            if changes.iter().any(|change| change.count_repeats == Some(false)) {
                self.settle_counts(&mut changes)?;
            }
            has_failed |= changes.iter().any(|change| is_rise(change));
            if !has_failed {
                self.settle_heaps(&mut changes)?;
                has_failed = changes.iter().any(|change| change.heap_trend() == Trend::Rose);
            }
        }
        Ok(())
    }

    /// Notes whether the counts of `change` came out the same `again`.
    fn note_repeat(&self, change: &mut Change, again: [f64; 2]) {
        let Some(Figures { base, head, .. }) = change.instructions else { return };
        let allowed = TOLERANCE * self.thresholds.instructions / 100.0;
        let is_same = [base, head]
            .iter()
            .zip(again)
            .all(|(first, again)| (again - first).abs() <= allowed * first);
        let has_threads =
            self.plans.iter().zip(change.ids()).any(|(plan, id)| plan.threaded.contains(id));
        change.count_repeats = Some(is_same && !has_threads && change.count_repeats != Some(false));
    }

    /// Counts one variant's cases that moved again and again, for as long as they seem to have moved.
    fn settle_counts(&self, changes: &mut [&mut Change]) -> Result<(), Error> {
        for _ in 0..REPEATS {
            let is_open = |change: &Change| {
                change.is_counted
                    && matches!(change.speed(), Speed::MoreInstructions | Speed::FewerInstructions)
            };
            let mut open: Vec<_> =
                changes.iter_mut().map(|it| &mut **it).filter(|it| is_open(it)).collect();
            let costs = self.count_again(&open, &[])?;
            for (change, costs) in open.iter_mut().zip(costs) {
                let again = costs.map(|cost| cost.instructions as f64 / self.batch(change));
                let closest = change.instructions.map(|so_far| closest(so_far, again));
                change.instructions = closest.map(|it| Figures::of_counts(it, self.thresholds));
                change.count_repeats = Some(false);
            }
        }
        Ok(())
    }

    /// Measures the heaps of one variant that grew again, until one of them is beyond doubt.
    fn settle_heaps(&self, changes: &mut [&mut Change]) -> Result<(), Error> {
        let options = PlanOptions {
            patience: Some(Duration::MAX),
            first_batch_only: true,
            ..PlanOptions::default()
        };
        let request = Request {
            includes_large: true,
            runs_slow: true,
            is_fresh: true,
            options,
            ..Request::default()
        };
        let mut is_steady = changes.iter().all(|change| change.count_repeats != Some(false));
        changes.sort_by(|a, b| self.work(a).total_cmp(&self.work(b)));
        for change in changes {
            is_steady &=
                !self.plans.iter().zip(change.ids()).any(|(plan, id)| plan.threaded.contains(id));
            for repeat in 0..REPEATS {
                let Some(so_far) = change.heap.filter(|heap| heap.trend == Trend::Rose) else {
                    break;
                };
                if is_steady && repeat == HEAP_REPEATS {
                    break;
                }
                let again = self.on_both_sides(|side| {
                    let id = change.ids()[side];
                    let plan = self.probes[side].plan_of(
                        &BTreeSet::from([id.to_owned()]),
                        request,
                        &self.head().counted,
                    )?;
                    Ok(plan.result(id).and_then(|(_, result)| result.peak_heap_bytes))
                })?;
                let [Some(base), Some(head)] = again else { break };
                let again = [base as f64, head as f64];
                is_steady &= again == [so_far.base, so_far.head];
                change.heap = Some(Figures::of_heaps(closest(so_far, again), self.thresholds));
            }
            if change.heap_trend() == Trend::Rose {
                break;
            }
        }
        Ok(())
    }

    /// The costs of a batch of each of `changes`, which are of one variant, on each side.
    fn count_again(
        &self,
        changes: &[&mut Change],
        options: &[&str],
    ) -> Result<Vec<[Cost; 2]>, Error> {
        let Some(first) = changes.first() else { return Ok(Vec::new()) };
        let split = |id| str::rsplit_once(id, '/').unwrap_or_default();
        let cases: Vec<_> = changes.iter().map(|change| split(&change.id).0).collect();
        let [old, new] = self.on_both_sides(|side| {
            // The case that began the first count begins this one too, and bears the same set-up.
            let (problem, label) = (cases[0].split('/').next(), split(first.ids()[side]).1);
            let opening = self.plans[side].cases.iter().find(|case| {
                Some(&*case.problem) == problem
                    && case.result(label).is_some_and(|it| it.instructions.is_some())
            });
            let opening = opening.map(|case| case.name());
            let others = cases.iter().copied().filter(|&case| Some(case) != opening.as_deref());
            let order: Vec<_> = opening.as_deref().into_iter().chain(others).collect();
            let costs = self.head().counter().costs(self.probes[side], label, &order, options)?;
            let cost_of =
                |case| costs[order.iter().position(|it| it == case).expect("it was counted")];
            Ok(cases.iter().map(cost_of).collect::<Vec<_>>())
        })?;
        Ok(old.into_iter().zip(new).map(Into::into).collect())
    }

    fn batch(&self, change: &Change) -> f64 {
        self.plans[HEAD].result(&change.id).map_or(1.0, |(case, _)| case.batch as f64)
    }

    /// About how many instructions a batch takes on the slower side.
    fn work(&self, change: &Change) -> f64 {
        let counted = change.instructions.map(|counts| counts.base.max(counts.head));
        let timed =
            change.time.map(|time| time.base_ns * time.ratio.median.max(1.0) * INSTRUCTIONS_PER_NS);
        counted.or(timed).unwrap_or(f64::INFINITY) * self.batch(change)
    }
}

/// Of the figures `so_far` and those measured `again`, the two that come closest to denying the trend.
/// They are equal once the two sides' ranges overlap.
fn closest(so_far: Figures, again: [f64; 2]) -> [f64; 2] {
    if so_far.head > so_far.base {
        let base = so_far.base.max(again[BASE]);
        [base, so_far.head.min(again[HEAD]).max(base)]
    } else {
        let base = so_far.base.min(again[BASE]);
        [base, so_far.head.max(again[HEAD]).min(base)]
    }
}
