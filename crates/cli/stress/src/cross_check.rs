//! Runs every variant on an input and compares the answers.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use gridbench_definition::patience::Expected;
use gridbench_definition::suite::{TestInput, TestSet, nearly_empty_maps};
use gridbench_definition::{AnyAnswer, AnyInput, AnyProblem, AnyVariant, Attempt, patience};
use gridbench_generators::Family;
use gridbench_grid::Size;
use gridbench_grid::simd::SimdLevel;

use crate::failure::Failure;
use crate::outcome::Fault;
use crate::program::Run;

/// Without one of its methods a solver may take quadratic time, and it cannot be stopped. So it is
/// checked only on maps of at most this many cells.
const MOST_REDUCED_CELLS: usize = 1 << 16;
/// A check of a few variants is run after each edit, so its reference gets only this fraction of the
/// patience. The inputs that are left go to a faster reference, which the full check vouches for.
const NARROW_SHARE: u32 = 10;
/// A variant that takes longer than this on a nearly empty map is spared the larger ones.
const SLOW_ON_AN_EMPTY_MAP: Duration = Duration::from_millis(100);
/// A set is dealt out to the threads in about this many parts.
const PARTS: usize = 512;

/// What to check, and how long a variant may take.
pub struct Checker {
    /// Whose variants.
    pub problem: &'static AnyProblem,
    /// Those that are checked.
    pub variants: Vec<&'static AnyVariant>,
    /// Vectorized variants run at each of these, and the others at the first.
    pub levels: Vec<SimdLevel>,
    /// A variant that expects to take longer on an input is skipped, unless it is the reference or
    /// the default.
    pub patience: Duration,
}

/// A run that differs from the reference.
#[derive(Clone, Debug)]
pub struct Miss {
    /// Where the input came from.
    pub origin: String,
    /// The input, and what the variant did with it.
    pub failure: Failure,
    /// The SIMD level of that run.
    pub level: SimdLevel,
    /// Whether the variant is right at another level.
    pub depends_on_level: bool,
    /// The variant that says otherwise, or `None` for the known answer.
    pub reference: Option<&'static str>,
}

/// One variant's record over some inputs.
#[derive(Clone)]
pub struct Tally {
    /// Whose it is.
    pub variant: &'static AnyVariant,
    /// Inputs on which it gave the reference's answer.
    pub agreed: u64,
    /// Inputs on which it did not.
    pub missed: u64,
    /// The misses that are findings: all of an exact variant's, and any variant's panics.
    pub failed: u64,
    /// Inputs that it does not take.
    pub not_applicable: u64,
    /// Inputs on which it would have taken too long.
    pub too_slow: u64,
    /// The largest map on which it was checked.
    pub largest: Option<Size>,
    /// The earliest miss.
    pub first_miss: Option<Box<Miss>>,
}

/// What a cross-check found.
#[derive(Clone)]
pub struct Tallies {
    /// A tally for each variant, in order.
    pub variants: Vec<Tally>,
    /// The family of each recipe that gave no input.
    pub refused: Vec<Family>,
    /// Inputs that no reference answered in time, so that nothing was checked on them.
    pub unchecked: u64,
    /// Inputs whose answer is an empty list.
    pub empty: u64,
    /// A reference that panicked, and is not among those that are checked.
    pub broken_reference: Option<&'static str>,
}

impl Tally {
    fn note_size(&mut self, size: Size) {
        self.largest =
            self.largest.filter(|largest| largest.cells() >= size.cells()).or(Some(size));
    }
}

impl Tallies {
    /// Whether no variant failed.
    pub fn passed(&self) -> bool {
        self.variants.iter().all(|tally| tally.failed == 0)
    }

    /// These and later ones as one.
    pub fn merge(mut self, later: Self) -> Self {
        self.refused.extend(later.refused);
        self.unchecked += later.unchecked;
        self.empty += later.empty;
        self.broken_reference = self.broken_reference.or(later.broken_reference);
        for (tally, later) in self.variants.iter_mut().zip(later.variants) {
            tally.agreed += later.agreed;
            tally.missed += later.missed;
            tally.failed += later.failed;
            tally.not_applicable += later.not_applicable;
            tally.too_slow += later.too_slow;
            later.largest.into_iter().for_each(|size| tally.note_size(size));
            tally.first_miss = tally.first_miss.take().or(later.first_miss);
        }
        self
    }
}

impl Checker {
    /// A checker of every variant for the built-in inputs, at every SIMD level.
    pub fn new(problem: &'static AnyProblem) -> Self {
        let (variants, levels) =
            (problem.all_variants().collect(), SimdLevel::available().collect());
        Self { problem, variants, levels, patience: patience::QUICK }
    }

    /// The tallies of no inputs.
    pub fn no_tallies(&self) -> Tallies {
        let tally = |variant| Tally {
            variant,
            agreed: 0,
            missed: 0,
            failed: 0,
            not_applicable: 0,
            too_slow: 0,
            largest: None,
            first_miss: None,
        };
        let variants = self.variants.iter().copied().map(tally).collect();
        Tallies { variants, refused: Vec::new(), unchecked: 0, empty: 0, broken_reference: None }
    }

    /// Checks a set on all threads, and calls `tick` after each of its slots.
    pub fn check_set(&self, set: &TestSet, tick: &(dyn Fn() + Sync)) -> Tallies {
        let add = |mut tallies: Tallies, slot| {
            match (set.input)(slot) {
                Ok(test) => self.check(&test, &mut tallies),
                Err(family) => tallies.refused.push(family),
            }
            tick();
            tallies
        };
        // The parts are not rayon's jobs: a threaded variant would steal those while it waits for its
        // own, and then seem to hang.
        let (next, length) = (AtomicUsize::new(0), set.slots.div_ceil(PARTS));
        let take_a_part = || {
            let first =
                Some(next.fetch_add(length, Ordering::Relaxed)).filter(|&it| it < set.slots)?;
            Some((first, (first..set.slots.min(first + length)).fold(self.no_tallies(), add)))
        };
        let mut parts =
            rayon::broadcast(|_| Vec::from_iter(std::iter::from_fn(take_a_part))).concat();
        parts.sort_by_key(|&(first, _)| first);
        parts.into_iter().map(|(_, part)| part).fold(self.no_tallies(), Tallies::merge)
    }

    /// Checks every variant on ever larger maps with few open cells, which show a number that
    /// overflows. An estimate may know only a map's size, so here the clock decides who goes on.
    pub fn check_large_maps(&self, seed: u64) -> Tallies {
        let (mut tallies, mut slow) = (self.no_tallies(), Vec::new());
        for test in nearly_empty_maps(self.problem, seed) {
            let start = Instant::now();
            let (reference, expected) = match self.expected(&test.input, Duration::MAX, &slow) {
                Ok(expected) => expected,
                Err(panicked) => {
                    panicked.into_iter().for_each(|it| self.blame(it, &test, &mut tallies));
                    break;
                }
            };
            let is_reference_slow = start.elapsed() > SLOW_ON_AN_EMPTY_MAP;
            for tally in &mut tallies.variants {
                let (variant, start) = (tally.variant, Instant::now());
                if !variant.applies_to(&test.input) {
                    tally.not_applicable += 1;
                } else if slow.contains(&variant.name) || variant.has_overrun(&test.input) {
                    tally.too_slow += 1;
                } else {
                    self.run(&test, Some(&expected), Some(reference.name), tally);
                    slow.extend((start.elapsed() > SLOW_ON_AN_EMPTY_MAP).then_some(variant.name));
                }
            }
            slow.extend(is_reference_slow.then_some(reference.name));
        }
        tallies
    }

    /// Adds one input to `tallies`. Variants are held to its known answer, or else the reference's.
    pub fn check(&self, test: &TestInput, tallies: &mut Tallies) {
        let (input, default) = (&test.input, self.problem.default_variant().name);
        let (reference, expected) = match test.answer.clone() {
            Some(answer) => (None, answer),
            None => match self.expected(input, self.patience, &[]) {
                Ok((reference, answer)) => (Some(reference.name), answer),
                Err(Some(panicked)) => return self.blame(panicked, test, tallies),
                Err(None) => return tallies.unchecked += 1,
            },
        };
        tallies.empty += u64::from(expected.is_empty());
        let suits_reduced = self.suits_reduced(input);
        for tally in &mut tallies.variants {
            let variant = tally.variant;
            // Whoever brings a variant wants it checked, even if it is as slow as the oracle. The few
            // inputs with known answers are the only ones with long distances, so they get more time.
            let patience = match (variant.is_added, &test.answer) {
                (true, Some(_)) => patience::LONG,
                (true, None) => self.patience.max(5 * patience::QUICK),
                (false, _) => self.patience,
            };
            if !variant.applies_to(input) {
                tally.not_applicable += 1;
            } else if variant.method_off.is_some() && !suits_reduced
                || Some(variant.name) != reference && variant.has_overrun(input)
            {
                tally.too_slow += 1;
            } else if Some(variant.name) == reference && !variant.is_vectorized {
                tally.agreed += 1;
                tally.note_size(input.size());
            } else if ![reference, Some(default)].contains(&Some(variant.name))
                && variant.method_off.is_none()
                && variant.estimate(input) > patience
            {
                tally.too_slow += 1;
            } else {
                self.run(test, Some(&expected), reference, tally);
            }
        }
    }

    /// Whether the variants with a method switched off are sure to end soon: the map is small, and
    /// some variant is quick on it with no such methods at all.
    fn suits_reduced(&self, input: &AnyInput) -> bool {
        let is_quick = |it: &'static AnyVariant| {
            it.reduced.is_empty() && it.applies_to(input) && it.estimate(input) <= self.patience
        };
        input.size().cells() <= MOST_REDUCED_CELLS && self.problem.variants.iter().any(is_quick)
    }

    /// The reference and its answer. Where the default is checked, whole or reduced, it also tests
    /// the reference. Otherwise the reference must be none of those that are checked. It is never
    /// one of those called `slow`.
    fn expected(&self, input: &AnyInput, patience: Duration, slow: &[&str]) -> Expected {
        let is_checked = |name| self.variants.iter().any(|it| it.name == name);
        let default = self.problem.default_variant().name;
        if is_checked(default) || self.variants.iter().any(|it| it.method_off.is_some()) {
            return input.expected_among(Some(default), patience, |it| !slow.contains(&it.name));
        }
        input.expected_among(None, patience / NARROW_SHARE, |it| {
            !is_checked(it.name) && !slow.contains(&it.name)
        })
    }

    /// Holds a reference that panicked to the default's answer, so that it fails.
    fn blame(&self, panicked: &AnyVariant, test: &TestInput, tallies: &mut Tallies) {
        let default = self.problem.default_variant();
        let expected = match default.attempt(&test.input, self.levels[0]) {
            Attempt::Answered(answer, _) => Some(answer),
            _ => None,
        };
        match tallies.variants.iter_mut().find(|it| it.variant.name == panicked.name) {
            Some(tally) => self.run(test, expected.as_ref(), Some(default.name), tally),
            None => tallies.broken_reference = Some(panicked.name),
        }
    }

    fn run(
        &self,
        test: &TestInput,
        expected: Option<&AnyAnswer>,
        reference: Option<&'static str>,
        tally: &mut Tally,
    ) {
        let (variant, input): (_, &AnyInput) = (tally.variant, &test.input);
        let levels = if variant.is_vectorized { &self.levels } else { &self.levels[..1] };
        let is_needed =
            variant.name == self.problem.default_variant().name || variant.method_off.is_some();
        let (patience, mut failures) =
            (if is_needed { Duration::MAX } else { self.patience }, Vec::new());
        // Origins are numbered, so the levels go first in turn, and alike in every run.
        let turn = |id| -> usize { test.origin.bytes().chain([id]).map(usize::from).sum() };
        let turn = variant.method_off.map_or(0, |method| turn(method.id));
        for &level in levels.iter().cycle().skip(turn % levels.len()).take(levels.len()) {
            match variant.attempt_if_quick(patience, input, level) {
                // Many variants have a method switched off, so only their misses run at every level.
                Attempt::Answered(answer, _) if Some(&answer) == expected => {
                    if variant.method_off.is_some() && failures.is_empty() {
                        break;
                    }
                }
                Attempt::Overran(_) if failures.is_empty() => return tally.too_slow += 1,
                attempt => {
                    let failure = |run| Failure::of(input.clone(), expected.cloned(), run);
                    failures.extend(Run::of(attempt).and_then(failure).map(|it| (level, it)));
                }
            }
        }
        tally.note_size(input.size());
        let depends_on_level = failures.len() < levels.len();
        let Some((level, failure)) = failures.into_iter().next() else { return tally.agreed += 1 };
        tally.missed += 1;
        if variant.is_exact || failure.fault != Fault::WrongAnswer {
            tally.failed += 1;
        }
        tally.first_miss.get_or_insert_with(|| {
            Box::new(Miss {
                origin: test.origin.clone(),
                failure,
                level,
                depends_on_level,
                reference,
            })
        });
    }
}
