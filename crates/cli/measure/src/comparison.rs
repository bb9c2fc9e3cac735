//! The benchmarks on one pool of inputs: which of them run, and whose answers they are held to.

use std::time::Duration;

use gridbench_definition::cases::Case;
use gridbench_definition::{AnyAnswer, AnyInput, AnyVariant, patience};
use gridbench_grid::simd::SimdLevel;

use crate::results::fingerprint;
use crate::{Benchmark, CaseResults, Error, Fault, Kind, Measurement, Skip};

/// Whether a benchmark is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Selection {
    /// No. It may still be the reference.
    Never,
    /// Unless it expects to take too long.
    IfQuick,
    /// However long it takes.
    Always,
}

/// Benchmarks that get the same inputs.
pub struct Comparison {
    /// The pool.
    pub inputs: Vec<AnyInput>,
    /// The SIMD level of the variants.
    pub level: SimdLevel,
    /// The variants in the order of their table, and then whatever was added.
    pub benchmarks: Vec<Benchmark>,
    /// Those that do not run, and why.
    pub skipped: Vec<Skip>,
    /// Results that were measured and checked apart from the rounds.
    pub measured_apart: Vec<Measurement>,
    /// The answers, if they are known from elsewhere.
    pub known_answers: Option<Vec<Option<AnyAnswer>>>,
    /// Whether a benchmark that no reference can check is marked so, and is not an error.
    pub allows_unchecked: bool,
    /// Whether a sample that lost the CPU is set aside and taken again.
    pub drops_disturbed_samples: bool,
    pub(crate) selected: Vec<usize>,
    batch: usize,
}

impl Comparison {
    /// Every variant on `inputs`, of which a sample covers at least `batch`. None is selected.
    pub fn new(inputs: Vec<AnyInput>, batch: usize, level: SimdLevel) -> Self {
        let (benchmarks, skipped, measured_apart, selected) = Default::default();
        let mut new = Self {
            inputs,
            level,
            benchmarks,
            skipped,
            measured_apart,
            known_answers: None,
            allows_unchecked: false,
            drops_disturbed_samples: false,
            selected,
            batch,
        };
        new.add_variants(new.inputs[0].problem.variants.iter());
        new
    }

    /// Adds variants of the inputs' problem.
    pub fn add_variants(&mut self, variants: impl Iterator<Item = &'static AnyVariant>) {
        for variant in variants {
            match Benchmark::variant(variant, &self.inputs, self.level) {
                Some(benchmark) => self.add(benchmark),
                None => self.skip(variant.name, "not applicable"),
            }
        }
    }

    /// Adds a benchmark on the same inputs.
    pub fn add(&mut self, mut benchmark: Benchmark) {
        benchmark.batch = self.batch;
        benchmark.only_input = (self.inputs.len() == 1).then(|| self.inputs[0].clone());
        self.benchmarks.push(benchmark);
    }

    /// Notes that `variant` does not run.
    pub fn skip(&mut self, variant: &str, reason: &str) {
        self.skipped.push(Skip { variant: variant.to_owned(), reason: reason.to_owned() });
    }

    /// The place of the benchmark that has `label`.
    pub fn find(&self, label: &str) -> Option<usize> {
        self.benchmarks.iter().position(|benchmark| benchmark.label() == label)
    }

    /// The name of the problem's default variant.
    pub fn default_variant(&self) -> &'static str {
        self.inputs[0].problem.default_variant().name
    }

    /// The estimated batch of the quickest exact variant besides the default. With that much
    /// patience, the default has something to be compared with.
    pub fn runner_up_estimate(&self) -> Duration {
        let quickest = self.reference(self.default_variant(), Duration::ZERO, 1);
        quickest.map_or(Duration::ZERO, |at| self.benchmarks[at].estimated_batch())
    }

    /// Chooses who runs, and gives their places. The default variant is never too slow.
    pub fn select(
        &mut self,
        patience: Duration,
        selection: impl Fn(&Benchmark) -> Selection,
    ) -> Result<Vec<usize>, Error> {
        for at in 0..self.benchmarks.len() {
            let is_default = self.benchmarks[at].name == self.default_variant();
            let benchmark = &mut self.benchmarks[at];
            let label = benchmark.label();
            match selection(benchmark) {
                Selection::Never => {}
                Selection::IfQuick
                    if !is_default
                        && (benchmark.estimated_batch() > patience
                            || !benchmark.ends_in_time(
                                patience,
                                &self.inputs[0],
                                self.level,
                            )?) =>
                {
                    self.skip(&label, Skip::TOO_SLOW);
                }
                Selection::IfQuick | Selection::Always => self.selected.push(at),
            }
        }
        Ok(self.selected.clone())
    }

    /// Holds every answer that a benchmark has given, and at least a batch, against the
    /// reference's. An inexact variant is held to them too: it is for the caller to forgive it.
    pub fn check(&mut self, at: usize) -> Result<Option<Fault>, Error> {
        self.unless_broken(at, Benchmark::first_batch)?;
        if let Some(breakdown) = self.benchmarks[at].breakdown() {
            return Ok(Some(breakdown));
        }
        let (name, count) = (self.benchmarks[at].name.clone(), self.benchmarks[at].answers().len());
        let (reference, expected) = loop {
            if let Some(known) = &self.known_answers {
                break ("the known answer".to_owned(), &known[..]);
            }
            let Some(place) = self.reference(&name, patience::SAMPLE, count) else {
                self.benchmarks[at].is_checked = false;
                let error = Error::failed(name, "no other variant can check it in time");
                return if self.allows_unchecked { Ok(None) } else { Err(error) };
            };
            // A bench fails without a reference, so it waits for one whose cost cannot be far off.
            let is_foreseeable = |it: &AnyVariant| it.declares_cost() && !it.is_stoppable;
            if count == 0
                || !self.allows_unchecked
                    && self.benchmarks[place].variant.is_some_and(is_foreseeable)
                || self.benchmarks[place].ends_in_time(
                    Duration::MAX,
                    &self.inputs[0],
                    self.level,
                )?
            {
                self.benchmarks[place].answer(count)?;
                break (self.benchmarks[place].label(), self.benchmarks[place].answers());
            }
        };
        let latest = self.benchmarks[at].answers().iter().map(Option::as_ref).enumerate();
        let earlier =
            self.benchmarks[at].changed_answers.iter().map(|(input, it)| (*input, it.as_ref()));
        Ok(latest.chain(earlier).find_map(|(input, answer)| match (answer, expected.get(input)?) {
            (Some(answer), Some(expected)) if answer != expected => {
                let [answer, expected] = self.inputs[input].contrast(answer, expected);
                let how = format!("gives {answer} and {reference} {expected}");
                Some(Fault { benchmark: self.benchmarks[at].label(), how, input })
            }
            _ => None,
        }))
    }

    /// As [`check`](Self::check), but an inexact variant may give a wrong answer.
    pub fn fault(&mut self, at: usize) -> Result<Option<Fault>, Error> {
        let (fault, benchmark) = (self.check(at)?, &self.benchmarks[at]);
        Ok(if benchmark.kind == Kind::Inexact { benchmark.breakdown() } else { fault })
    }

    /// Does `work` on a benchmark. If the benchmark panics or crashes, there is no result and no
    /// error, since [`check`](Self::check) reports that as a fault.
    pub(crate) fn unless_broken<T>(
        &mut self,
        at: usize,
        work: impl FnOnce(&mut Benchmark) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match work(&mut self.benchmarks[at]) {
            Err(_) if self.benchmarks[at].breakdown().is_some() => Ok(None),
            result => result.map(Some),
        }
    }

    /// What is known of the selected.
    pub fn measurements(&self) -> Vec<Measurement> {
        let selected = self.selected.iter().map(|&at| self.benchmarks[at].measurement());
        selected.chain(self.measured_apart.iter().cloned()).collect()
    }

    /// What is known of `case`, whose inputs these are.
    pub fn results(&self, case: &Case) -> CaseResults {
        let added = case.problem.variants.iter().filter(|it| it.is_added);
        CaseResults {
            problem: case.problem.name.to_owned(),
            family: case.family.clone(),
            size: case.size.clone(),
            cells: self.inputs[0].size().cells() as u64,
            flags: case.flags.clone(),
            pool: case.pool,
            batch: case.batch,
            input_hash: fingerprint(&self.inputs, "\n"),
            oracle: case.problem.oracle().name.to_owned(),
            default_variant: self.default_variant().to_owned(),
            added_variants: added.map(|it| it.name.to_owned()).collect(),
            results: self.measurements(),
            skipped: self.skipped.clone(),
        }
    }

    /// The place of the reference for the first `count` inputs. Answers that it has cost nothing.
    fn reference(&self, on_trial: &str, patience: Duration, count: usize) -> Option<usize> {
        let cost = |variant: &AnyVariant| {
            let benchmark = &self.benchmarks[self.find(variant.name)?];
            let owed = count.saturating_sub(benchmark.answers().len());
            Some(benchmark.estimate.saturating_mul(owed as u32))
        };
        let variants = &self.inputs[0].problem.variants;
        self.find(patience::reference(variants, Some(on_trial), patience, cost)?.name)
    }
}
