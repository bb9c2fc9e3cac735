//! The steps of a diff, from two built programs to their differences.
//!
//! 1. Both sides plan the selected benchmarks that are quick enough to count, and answer them.
//! 2. Those are counted.
//! 3. [`timed`](super::timed) adds the benchmarks that only the clock can afford, and times whatever
//!    the change has touched.
//! 4. [`repeats`](super::repeats) simulates the misses of what moved, and makes sure of each rise.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::builds::{Builds, Head};
use super::{Measures, Tracker, require_results};
use crate::diff::{self, Change, Diff, Thresholds, variant_of};
use crate::functions::FunctionChanges;
use crate::plan::{apply_limits, left_out};
use crate::probe::{Probe, Request};
use crate::reach::unreached_problems;
use crate::{Catalog, Error, Plan, PlanOptions, Settings, variant_matcher};

/// A selection of at most this many benchmarks gets every measure, although that takes longer.
pub(super) const FEW: usize = 4;

/// The places of the two sides in every pair.
pub(super) const BASE: usize = 0;
pub(super) const HEAD: usize = 1;

/// A diff under way.
pub(super) struct Pairing<'a> {
    pub(super) tracker: &'a Tracker<'a>,
    pub(super) builds: &'a Builds,
    pub(super) thresholds: Thresholds,
    pub(super) measures: Measures,
    /// Both are the working tree's if the change cannot reach anything that is selected.
    pub(super) probes: [&'a Probe; 2],
    pub(super) plans: [Plan; 2],
    /// The working tree's. It is empty if that is too old to give one.
    pub(super) catalog: Catalog,
    pub(super) base_has_catalog: bool,
    /// The selected problems that the change cannot reach.
    pub(super) unreached: BTreeSet<String>,
    /// The benchmarks that the base can time, and that are now too slow for that.
    pub(super) no_longer_timed: BTreeSet<String>,
    /// The problems to plan one by one. A `None` stands for all at once.
    parts: Vec<Option<String>>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(
        tracker: &'a Tracker<'a>,
        builds: &'a Builds,
        thresholds: Thresholds,
        measures: Measures,
    ) -> Result<Self, Error> {
        let (settings, head) = (tracker.settings, &builds.head.probe);
        let base = builds.base.as_ref().unwrap_or(head);
        let catalogs = [base.catalog(settings)?, head.catalog(settings)?];
        if measures.has_clock() && catalogs[HEAD].is_none() {
            return Err(Error::NoCatalog);
        }
        let (mut parts, mut unreached) = (vec![None], BTreeSet::new());
        if let [Some(old), Some(new)] = &catalogs {
            let problems = selected_problems(settings, [old, new])?;
            if builds.base.is_some() && measures != Measures::Gate {
                let (all, top) =
                    (new.variants.keys().cloned().collect(), tracker.checkout.repository()?.folder);
                let changed = &builds.changed_files;
                unreached = &problems
                    & &unreached_problems(
                        tracker.checkout,
                        &builds.head.build,
                        &all,
                        &top,
                        changed,
                    );
            }
            // A probe takes one pattern, so a filter cannot be narrowed to one problem.
            if settings.filter.is_none() {
                parts = problems.into_iter().map(Some).collect();
            }
        } else if let Some(catalog) = &catalogs[HEAD] {
            selected_problems(settings, [catalog; 2])?;
        }
        let is_unreached =
            |part: &Option<String>| part.as_ref().is_some_and(|it| unreached.contains(it));
        let probes = [if parts.iter().all(is_unreached) { head } else { base }, head];
        probes.iter().try_for_each(|probe| probe.clear())?;
        let [base_catalog, catalog] = catalogs;
        Ok(Self {
            tracker,
            builds,
            thresholds,
            measures,
            probes,
            plans: Default::default(),
            catalog: catalog.unwrap_or_default(),
            base_has_catalog: base_catalog.is_some(),
            unreached,
            no_longer_timed: BTreeSet::new(),
            parts,
        })
    }

    pub(super) fn compare(mut self) -> Result<Diff, Error> {
        let only_checked = self.plan()?;
        if self.measures.has_counts() {
            self.count()?;
        }
        let to_time = if self.measures.has_clock() { self.plan_times()? } else { BTreeSet::new() };
        let [old, new] = &self.plans;
        require_results(&new.cases).or_else(|error| require_results(&old.cases).or(Err(error)))?;
        let mut diff = Diff::of_plans(&old.cases, &new.cases, self.thresholds);
        for plan in [&self.plans[HEAD]].into_iter().chain(&only_checked) {
            diff.wrong.extend(plan.wrong());
            diff.gaps.extend(plan.gaps(self.tracker.settings));
        }
        let reason = "the base is quick enough to time, and the working tree is not";
        diff.gaps.extend(self.no_longer_timed.iter().map(|id| (id.clone(), reason.to_owned())));
        diff.left_out = left_out(&self.plans[HEAD].cases);
        diff.new_variants = self.beside_the_default(&diff)?;
        if self.measures.has_clock() {
            self.time(&mut diff, &to_time)?;
        }
        diff.sort();
        if !matches!(self.measures, Measures::Gate | Measures::Time) {
            self.simulate_misses(&mut diff.changes)?;
        }
        self.make_sure_of_rises(&mut diff.changes)?;
        diff.sort();

        let mut functions = FunctionChanges::between(self.probes[BASE], self.probes[HEAD]);
        let (losses, others) = diff.changes.iter().partition::<Vec<_>, _>(|it| it.has_lost_speed());
        diff.regressed_functions = functions.behind(losses.into_iter())?;
        diff.gained_functions = functions.behind(others.into_iter())?;
        diff.is_same_source = self.builds.changed_files.is_empty();
        diff.is_same_program = self.builds.base.is_none();
        diff.unreached = self.unreached.into_iter().collect();
        Ok(diff)
    }

    pub(super) fn head(&self) -> &'a Head {
        &self.builds.head
    }

    /// Whether one program stands for both sides.
    pub(super) fn is_one_program(&self) -> bool {
        std::ptr::eq(self.probes[BASE], self.probes[HEAD])
    }

    /// Does `job` for both sides at once, or once for both if they are one program.
    pub(super) fn on_both_sides<T: Clone + Send>(
        &self,
        job: impl Fn(usize) -> Result<T, Error> + Sync,
    ) -> Result<[T; 2], Error> {
        if self.is_one_program() {
            return job(HEAD).map(|result| [result.clone(), result]);
        }
        let (old, new) = rayon::join(|| job(BASE), || job(HEAD));
        // A fault of the working tree's is a finding, and says more than any of the base's.
        let new = new?;
        Ok([old?, new])
    }

    /// The request for the benchmarks that can be counted. A base's answers are only compared.
    pub(super) fn request(&self, side: usize) -> Request {
        let options =
            PlanOptions { trusts_the_clock: self.measures.has_clock(), ..PlanOptions::default() };
        let (checks, saves_inputs) = (side == HEAD, self.measures.has_counts());
        Request { checks, saves_inputs, options, ..Request::to_count(self.tracker.settings) }
    }

    /// Whether the user asked for the variant of the benchmark `id` by name, or added it.
    pub(super) fn is_named(&self, id: &str) -> bool {
        let (variant, cases) = (variant_of(id), &self.plans[HEAD].cases);
        let (problem, label) = variant.split_once('/').unwrap_or_default();
        let added =
            cases.iter().find(|case| case.problem == problem).map(|case| &case.added_variants[..]);
        self.tracker.settings.names(added.unwrap_or_default(), label)
    }

    /// Plans both sides. Returns the checked plans of the problems that need no measuring.
    fn plan(&mut self) -> Result<Vec<Plan>, Error> {
        let (settings, progress) = (&self.head().counted, self.tracker.progress);
        let (unreached, reached) =
            self.parts.iter().map(Option::as_deref).partition::<Vec<_>, _>(|part| {
                !self.is_one_program()
                    && part.is_some_and(|problem| self.unreached.contains(problem))
            });
        progress.begin("checking");
        progress.add_steps(self.parts.len());
        let plan_both = |&part: &Option<&str>| {
            let plans = self
                .on_both_sides(|side| self.probes[side].plan(part, self.request(side), settings));
            plans.inspect(|_| progress.step())
        };
        let both: Vec<_> = reached.par_iter().map(plan_both).collect::<Result<_, _>>()?;
        // Their code is the same on both sides, and the base's plan is probably kept.
        let check = |&part: &Option<&str>| {
            self.probes[BASE].plan(part, self.request(HEAD), settings).inspect(|_| progress.step())
        };
        let only_checked = unreached.par_iter().map(check).collect::<Result<_, _>>()?;
        for [old, new] in both {
            self.plans[BASE].absorb(old);
            self.plans[HEAD].absorb(new);
        }
        self.make_plans_match()?;
        progress.end();
        Ok(only_checked)
    }

    /// Gives both sides the same benchmarks, as far as they have them. Above all, a variant that
    /// became slower must not drop out for that.
    fn make_plans_match(&mut self) -> Result<(), Error> {
        let wanted = self.slow_ones_to_count();
        if self.measures.has_clock() {
            // After a great gain, the base could take hours to count. The clock shows such a gain.
            let mut too_slow = self.plans[BASE].slow_ids();
            for case in &self.plans[HEAD].cases {
                too_slow.remove(&format!("{}/{}", case.name(), case.default_variant));
            }
            self.plans[HEAD].leave_out(|id| too_slow.contains(id));
        }
        let settings = &self.head().counted;
        self.plans = self.on_both_sides(|side| {
            let (mut plan, ids) = (self.plans[side].clone(), &self.plans[1 - side].ids() | &wanted);
            let added = self.probes[side].extend(&mut plan, &ids, self.request(side), settings)?;
            // These stay only if the other side keeps within its own limit.
            plan.limits.extend(added.into_iter().map(|id| (id, 0.0)));
            plan.limits.retain(|id, _| !wanted.contains(id));
            Ok(plan)
        })?;
        Ok(())
    }

    /// The benchmarks at the judge's size that are counted because the user named their variant,
    /// although they are slow. Where there are many, they are left to the clock if there is one.
    fn slow_ones_to_count(&self) -> BTreeSet<String> {
        let at_judge_size = self.catalog.cases.iter().filter(|case| case.is_judge_size);
        let ids = at_judge_size
            .flat_map(|case| case.labels.iter().map(|it| format!("{}/{it}", case.name)));
        let (is_selected, variants) =
            (self.tracker.settings.selector(), &self.tracker.settings.variants);
        let named: BTreeSet<_> =
            ids.filter(|id| !id.contains('@') && is_selected(id) && self.is_named(id)).collect();
        let has_no_clock = self.measures == Measures::Counts && !variants.is_empty();
        if named.len() <= FEW || has_no_clock { named } else { BTreeSet::new() }
    }

    fn count(&mut self) -> Result<(), Error> {
        let (head, progress, is_one) = (self.head(), self.tracker.progress, self.is_one_program());
        let [old, new] = &mut self.plans;
        if is_one {
            head.count(&mut [(self.probes[HEAD], new)], true, progress)?;
            old.clone_from(new);
        } else {
            head.count(&mut [(self.probes[BASE], old), (self.probes[HEAD], new)], false, progress)?;
        }
        apply_limits(&mut [old, new]);
        Ok(())
    }

    /// The benchmarks of the variants that the base lacks, each against the default on its case.
    fn beside_the_default(&self, diff: &Diff) -> Result<Vec<Change>, Error> {
        let [old, new] = &self.plans;
        let known: BTreeSet<_> =
            (&old.ids() | &old.slow_ids()).iter().map(|id| variant_of(id)).collect();
        let mut pairs = Vec::new();
        for case in &new.cases {
            for result in case.results.iter().filter(|it| it.threads == 1 && it.variant != "parse")
            {
                let id = case.id(result);
                let is_new = !known.contains(&variant_of(&id)) && !diff.wrong.contains_key(&id);
                if is_new && result.variant != case.default_variant {
                    pairs.push((case, result, format!("{}/{}", case.name(), case.default_variant)));
                }
            }
        }
        let (head, mut request) = (self.head(), self.request(BASE));
        request.options.with_built_in = true;
        let lacking = pairs.iter().map(|(_, _, id)| id).filter(|id| new.result(id).is_none());
        let mut defaults =
            head.probe.plan_of(&lacking.cloned().collect(), request, &head.counted)?;
        if self.measures.has_counts() && !defaults.cases.is_empty() {
            head.count(&mut [(&head.probe, &mut defaults)], true, self.tracker.progress)?;
        }
        let changes = pairs.into_iter().filter_map(|(case, result, id)| {
            let (_, default) = new.result(&id).or_else(|| defaults.result(&id))?;
            Some(diff::change(case, default, result, self.thresholds))
        });
        Ok(changes.collect())
    }
}

/// The problems that have a selected variant on either side. A name that neither has is an error.
fn selected_problems(
    settings: &Settings,
    catalogs: [&Catalog; 2],
) -> Result<BTreeSet<String>, Error> {
    let unknown = |kind, name: &str, known: BTreeSet<&String>| {
        let known = known.into_iter().filter(|it| name.contains(':') || !it.contains(':'));
        Error::UnknownName { kind, name: name.to_owned(), known: known.cloned().collect() }
    };
    let mut problems: Vec<_> = catalogs.iter().flat_map(|catalog| &catalog.variants).collect();
    if let Some(name) = &settings.problem {
        problems.retain(|(problem, _)| problem.eq_ignore_ascii_case(name));
        if problems.is_empty() {
            return Err(unknown("problem", name, catalogs[HEAD].variants.keys().collect()));
        }
    }
    let matchers: Vec<_> = settings.variants.iter().map(|name| variant_matcher(name)).collect();
    let variants: BTreeSet<_> = problems.iter().flat_map(|(_, variants)| *variants).collect();
    for (name, matcher) in settings.variants.iter().zip(&matchers) {
        if !variants.iter().any(|variant| matcher.is_match(variant)) {
            return Err(unknown("variant", name, variants));
        }
    }
    let is_selected =
        |variant: &String| matchers.is_empty() || matchers.iter().any(|it| it.is_match(variant));
    problems.retain(|(_, variants)| variants.iter().any(is_selected));
    Ok(problems.into_iter().map(|(problem, _)| problem.clone()).collect())
}
