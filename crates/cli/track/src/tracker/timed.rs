//! Which benchmarks a diff times.
//!
//! Where the user selected some, all of those are timed, since a worse order of memory accesses
//! moves no count. Otherwise only those that the change has touched are, so that the noise of the
//! others cannot fail it. Nothing is timed where both sides run the same code.
//!
//! A variant that the user named is timed at the judge's size even if it is too slow to count. A
//! filter adds every large case that it matches. Without a filter, a few large cases of the
//! variants that are timed are added.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use gridbench_definition::patience;

use super::Measures;
use super::clock::{Clock, Subject};
use super::pairing::{BASE, FEW, HEAD, Pairing};
use crate::diff::{Change, Diff, Trend, pairs, variant_of};
use crate::probe::Request;
use crate::{CatalogCase, Error, PlanOptions};

/// Once this many of a variant's cases have moved one way in two sets of samples, it is beyond doubt
/// that the variant has, and its other cases need no second set.
const CONFIRMATIONS: usize = 3;
/// A benchmark that one side finds quick enough may take this many times as long on the other.
const SLOWER_SIDE: u32 = 8;

impl Pairing<'_> {
    /// Adds the benchmarks that are timed and not counted to both plans. Returns all that are to be timed.
    pub(super) fn plan_times(&mut self) -> Result<BTreeSet<String>, Error> {
        let mut to_time = if self.times_all() { self.plans[HEAD].ids() } else { self.touched() };
        for (ids, is_large, is_named) in self.uncounted(&to_time) {
            to_time.extend(ids.iter().cloned());
            self.add_to_plans(&ids, is_large, is_named)?;
        }
        to_time.retain(|id| !self.is_one_program() && self.is_reached(id));
        Ok(to_time)
    }

    /// Times the changes that are in `to_time`, and the new variants.
    pub(super) fn time(&self, diff: &mut Diff, to_time: &BTreeSet<String>) -> Result<(), Error> {
        let Diff { changes, new_variants, wrong, answers, .. } = diff;
        // A wrong answer has no speed.
        let is_right =
            |id: &String| !wrong.contains_key(id) && answers.iter().all(|it| it.id != *id);
        let mut changes: Vec<_> =
            changes.iter_mut().filter(|it| to_time.contains(&it.id) && is_right(&it.id)).collect();
        let (settings, progress) = (self.tracker.settings, self.tracker.progress);
        let start =
            |probes, is_current| Clock::start(probes, is_current, settings, self.thresholds.time);
        progress.begin("timing");
        progress.add_steps(changes.len() + new_variants.len());
        let first_sets = |changes: &mut [&mut Change], probes, is_current| {
            if changes.is_empty() {
                return Ok(());
            }
            // Each side makes a case's inputs only once if its benchmarks come together.
            changes.sort_by(|a, b| a.id.cmp(&b.id));
            let mut clock = start(probes, is_current)?;
            changes.iter_mut().try_for_each(|change| {
                change.time = Some(clock.compare(&self.subject(change))?);
                progress.step();
                Ok::<_, Error>(())
            })
        };
        first_sets(&mut Vec::from_iter(new_variants), [self.probes[HEAD]; 2], true)?;
        first_sets(&mut changes, self.probes, self.base_has_catalog)?;

        // Where a process's memory happens to lie can slow it for as long as it lives. So the second
        // sets are taken by new processes.
        changes.retain(|change| clock_trend(change) != Trend::Flat);
        changes.sort_by(|a, b| b.magnitude().total_cmp(&a.magnitude()));
        progress.add_steps(changes.len());
        let (mut clock, mut confirmed) = (None, BTreeMap::new());
        for change in changes {
            let first = clock_trend(change);
            let confirmed =
                confirmed.entry((variant_of(&change.id), first == Trend::Rose)).or_insert(0);
            let excuses_a_rise = first == Trend::Fell && change.instruction_trend() == Trend::Rose;
            if *confirmed < CONFIRMATIONS || excuses_a_rise {
                let clock = match &mut clock {
                    Some(clock) => clock,
                    none => none.insert(start(self.probes, self.base_has_catalog)?),
                };
                let second = clock.compare(&self.subject(change))?;
                let second = change.time.insert(second);
                if second.trend == first {
                    *confirmed += 1;
                } else {
                    second.trend = Trend::Flat;
                }
            }
            progress.step();
        }
        progress.end();
        Ok(())
    }

    /// Whether every selected benchmark is timed, and not only those that counting shows as touched.
    fn times_all(&self) -> bool {
        let settings = self.tracker.settings;
        let is_other_level = settings.simd.is_some() && settings.simd != self.head().counted.simd;
        self.measures != Measures::Both || settings.is_selection() || is_other_level
    }

    fn is_reached(&self, id: &str) -> bool {
        !self.unreached.contains(id.split('/').next().unwrap_or_default())
    }

    /// The counted benchmarks that are new, whose count moved at all, or that ran code of a changed file.
    fn touched(&self) -> BTreeSet<String> {
        if self.is_one_program() {
            return BTreeSet::new();
        }
        let [old, new] = &self.plans;
        let line_ends: Vec<_> =
            self.builds.changed_files.iter().map(|it| format!("/{}\n", it.display())).collect();
        let runs_changed_file = |id: &str| {
            // Callgrind names the source file of every instruction that it saw.
            let profile = fs::read(self.probes[HEAD].profile(id)).unwrap_or_default();
            let profile = String::from_utf8_lossy(&profile);
            line_ends.iter().any(|end| profile.contains(end))
        };
        let mut touched = new.ids();
        for (case, old, new) in pairs(&old.cases, &new.cases) {
            let id = case.id(new);
            if old.instructions == new.instructions && !runs_changed_file(&id) {
                touched.remove(&id);
            }
        }
        if touched.is_empty() {
            // Something changed that no count saw, such as a constant or the code for large maps.
            // The variants that matter most are timed to be safe.
            for case in &new.cases {
                let matters = |name: &String| {
                    *name == case.default_variant || case.added_variants.contains(name)
                };
                touched.extend(
                    case.results.iter().filter(|it| matters(&it.variant)).map(|it| case.id(it)),
                );
            }
        }
        touched
    }

    /// The benchmarks that are timed although they have no count, in groups. Each group comes with
    /// whether it is of large cases or threads, and whether the user named its variants.
    fn uncounted(&self, touched: &BTreeSet<String>) -> Vec<(BTreeSet<String>, bool, bool)> {
        let (settings, plan) = (self.tracker.settings, &self.plans[HEAD]);
        let variants =
            |ids: &BTreeSet<String>| ids.iter().map(|id| variant_of(id)).collect::<BTreeSet<_>>();
        let (planned, slow, is_selected) = (plan.ids(), plan.slow_ids(), settings.selector());
        let (touched, has_results) = (variants(touched), variants(&planned));
        let selected = self.catalog.cases.iter().flat_map(|case| {
            case.labels.iter().map(move |label| (case, label, format!("{}/{label}", case.name)))
        });
        let selected: Vec<_> = selected.filter(|(_, _, id)| is_selected(id)).collect();
        let spares_nothing = self.measures == Measures::BothOnAll || selected.len() <= FEW;
        let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
        for (&CatalogCase { is_judge_size, is_large, is_default, .. }, label, id) in selected {
            let is_large = is_large || label.contains('@');
            let (variant, is_named) = (variant_of(&id), self.is_named(&id));
            let variant = variant.split('@').next().unwrap_or_default();
            let is_affordable = match is_large {
                true => is_default || spares_nothing || settings.filter.is_some(),
                false => slow.contains(&id) && is_named && (is_judge_size || spares_nothing),
            };
            let is_untested = is_named && !has_results.contains(variant);
            let is_wanted = self.times_all() || touched.contains(variant) || is_untested;
            if is_affordable && is_wanted && (self.is_one_program() || self.is_reached(&id)) {
                groups.entry((is_large, is_named)).or_default().insert(id);
            }
        }
        groups.into_iter().map(|((is_large, is_named), ids)| (ids, is_large, is_named)).collect()
    }

    /// Has both sides answer those of `ids` that are quick enough to time.
    fn add_to_plans(
        &mut self,
        ids: &BTreeSet<String>,
        is_large: bool,
        is_named: bool,
    ) -> Result<(), Error> {
        let plan = |side: usize, ids: &BTreeSet<String>, times: u32| {
            let patience = Some(times * if is_named { patience::SAMPLE } else { patience::QUICK });
            let request = Request {
                includes_large: is_large,
                // This is how a base that is too old to know the options comes to run them.
                runs_slow: times > 1 && side == BASE && !self.base_has_catalog,
                // No reference is quick on a large case, so there the base's answers stand in for it.
                checks: side == HEAD && !is_large,
                saves_inputs: side == HEAD && self.measures.has_counts(),
                is_fresh: false,
                options: PlanOptions {
                    patience,
                    first_batch_only: !is_large,
                    ..PlanOptions::default()
                },
            };
            self.probes[side].plan_of(ids, request, self.tracker.settings)
        };
        let first = self.on_both_sides(|side| plan(side, ids, 1))?;
        let [mut old, mut new] = self.on_both_sides(|side| {
            let mut ours = first[side].clone();
            // A loss must be seen. A gain on a large case is not worth the wait for the base.
            if side == HEAD || !is_large {
                ours.absorb(plan(side, &(&ours.slow_ids() & &first[1 - side].ids()), SLOWER_SIDE)?);
            }
            Ok(ours)
        })?;
        self.no_longer_timed.extend(&new.slow_ids() & &old.ids());
        let (old_ids, too_slow) = (old.ids(), &old.slow_ids() | &new.slow_ids());
        for plan in [&mut old, &mut new] {
            plan.leave_out(|id| too_slow.contains(id));
            plan.retain(|id| match is_large {
                // Most variants are too slow for most large cases, which is no news unless asked for.
                true if too_slow.contains(id) => self.tracker.settings.filter.is_some() && is_named,
                true => old_ids.contains(id),
                false => true,
            });
            let results = plan.cases.iter_mut().flat_map(|case| &mut case.results);
            // The heap of several threads depends on their timing.
            results
                .filter(|result| result.threads > 1)
                .for_each(|result| result.peak_heap_bytes = None);
        }
        self.plans[BASE].absorb(old);
        self.plans[HEAD].absorb(new);
        Ok(())
    }

    fn subject<'c>(&self, change: &'c Change) -> Subject<'c> {
        let (case, result) = self.plans[HEAD].result(&change.id).expect("it was planned");
        let answered = if result.answers_hash.is_some() { case.pool } else { case.batch };
        Subject { ids: change.ids(), batch: case.batch, answered }
    }
}

fn clock_trend(change: &Change) -> Trend {
    change.time.map_or(Trend::Flat, |time| time.trend)
}
