//! A variant of any problem.

use std::any::TypeId;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gridbench_core::{Method, SimdLevel, Step, Tuning, Variant};

use crate::growth::Growth;
use crate::timed::{self, Timed};
use crate::{AnswerForm, AnyAnswer, AnyInput, Input, ToAnswer, patience};

/// One way to solve a problem.
pub struct AnyVariant {
    /// The name on the command line.
    pub name: &'static str,
    /// The idea, in a line.
    pub about: &'static str,
    /// False if it is known to give wrong answers.
    pub is_exact: bool,
    /// Whether the SIMD level changes the code that it runs.
    pub is_vectorized: bool,
    /// Whether it can use more than one thread.
    pub is_threaded: bool,
    /// Whether it watches a deadline, so that a run can be ended.
    pub is_stoppable: bool,
    /// Whether an outside crate added it to a finished problem. Then it judges no other.
    pub is_added: bool,
    /// Whether it comes from a problem's own table, and not from an outside crate.
    pub is_built_in: bool,
    /// The inputs that it takes, in words, unless it takes all.
    pub restriction: Option<&'static str>,
    /// If it chooses among methods: itself without each of them in turn, as `NAME:no-METHOD`.
    pub reduced: Vec<AnyVariant>,
    /// If it is one of those: the method that is switched off.
    pub method_off: Option<&'static Method>,
    pub(crate) input_type: TypeId,
    pub(crate) form: AnswerForm,
    /// The fewest cells on which it has run far past its estimate.
    pub(crate) overran_at: AtomicUsize,
    applies_to: Hook<bool>,
    cost: Cost,
    solve: Box<Solve>,
    timed: Box<OnPool>,
    explain: Option<Box<Explain>>,
}

type Hook<T> = Box<dyn Fn(&AnyInput) -> T + Send + Sync>;
type Solve = dyn Fn(&AnyInput, SimdLevel) -> Option<AnyAnswer> + Send + Sync;
type Explain = dyn Fn(&AnyInput, SimdLevel) -> (AnyAnswer, Vec<Step>) + Send + Sync;
type OnPool = dyn Fn(&[AnyInput], SimdLevel) -> Timed + Send + Sync;

enum Cost {
    Declared(Hook<Duration>),
    Measured(Growth),
}

impl AnyVariant {
    /// A function or closure, which is taken to be exact on every input.
    pub fn function<I: Input, A: ToAnswer>(
        name: impl AsRef<str>,
        solve: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        let solve = Arc::new(solve);
        Self::new(name.as_ref(), move |input, _| Some(solve(input)))
    }

    /// An entry of a problem's table.
    pub fn of<I: Input, A: ToAnswer>(variant: &'static Variant<I, A>) -> Self {
        let plain = Self::new(variant.name(), |input, level| variant.solve_with(input, level));
        let mut entry = plain.described_as(variant);
        let Some((methods, solve)) = variant.tunable() else { return entry };
        let explain = |off: Option<&'static Method>| -> Box<Explain> {
            Box::new(move |input, level| {
                let all = Tuning::new(level);
                let tuning = off.map_or(all, |method| all.without(method));
                tuning.explain(|tuning| solve(input.typed(), tuning).to_answer())
            })
        };
        entry.explain = Some(explain(None));
        for &method in methods {
            let name = format!("{}:no-{}", variant.name(), method.name);
            let reduced = Self::new(&name, move |input, level| {
                variant.applies_to(input).then(|| solve(input, Tuning::new(level).without(method)))
            });
            entry.reduced.push(Self {
                method_off: Some(method),
                explain: Some(explain(Some(method))),
                ..reduced.described_as(variant)
            });
        }
        entry
    }

    /// The same solver and name, with all else that the table says of `variant`.
    fn described_as<I: Input, A: ToAnswer>(self, variant: &'static Variant<I, A>) -> Self {
        let declared = Cost::Declared(Box::new(|input| variant.estimated_time(input.typed())));
        Self {
            about: variant.about(),
            is_built_in: true,
            is_exact: variant.is_exact(),
            is_vectorized: variant.is_vectorized(),
            is_threaded: variant.is_threaded(),
            restriction: variant.restriction(),
            is_stoppable: variant.is_stoppable(),
            applies_to: Box::new(|input| variant.applies_to(input.typed())),
            cost: if variant.has_cost() { declared } else { self.cost },
            ..self
        }
    }

    /// As [`function`](Self::function), where `solve` gets a SIMD level and may refuse an input.
    pub fn new<I: Input, A: ToAnswer>(
        name: &str,
        solve: impl Fn(&I, SimdLevel) -> Option<A> + Clone + Send + Sync + 'static,
    ) -> Self {
        let to_time = solve.clone();
        Self {
            // The tools keep their variants until the program ends, so this loses nothing.
            name: name.to_owned().leak(),
            about: "",
            is_exact: true,
            is_vectorized: false,
            is_threaded: false,
            is_added: false,
            is_built_in: false,
            restriction: None,
            reduced: Vec::new(),
            method_off: None,
            explain: None,
            input_type: TypeId::of::<I>(),
            form: A::FORM,
            is_stoppable: false,
            overran_at: AtomicUsize::new(usize::MAX),
            applies_to: Box::new(|_| true),
            cost: Cost::Measured(Growth::default()),
            solve: Box::new(move |input, level| Some(solve(input.typed(), level)?.to_answer())),
            timed: Box::new(move |inputs, level| {
                let solve = to_time.clone();
                timed::function(inputs, move |it| solve(it, level))
            }),
        }
    }

    /// Whether it takes `input`.
    pub fn applies_to(&self, input: &AnyInput) -> bool {
        (self.applies_to)(input)
    }

    /// Whether its estimates come from its own table entry, and so are the same in every run.
    pub fn declares_cost(&self) -> bool {
        matches!(self.cost, Cost::Declared(_))
    }

    /// A guess at its time on one thread, to the order of magnitude.
    pub fn estimate(&'static self, input: &AnyInput) -> Duration {
        const A_DAY: Duration = Duration::from_secs(24 * 60 * 60);
        match &self.cost {
            _ if self.has_overrun(input) => A_DAY,
            Cost::Declared(cost) => cost(input).min(A_DAY),
            Cost::Measured(growth) => growth.estimate(self, input).min(A_DAY),
        }
    }

    /// As [`estimate`](Self::estimate), for a run that is wanted if it may be quick. A measured
    /// estimate knows only the map's size, so it says nothing where the oracle has next to no work.
    pub fn likely_time(&'static self, input: &AnyInput) -> Duration {
        let is_trivial = || input.problem.oracle().estimate(input) < patience::QUICK / 10;
        if !self.declares_cost() && is_trivial() { Duration::ZERO } else { self.estimate(input) }
    }

    /// Whether a run of it was left behind on a map no larger than that of `input`.
    pub fn has_overrun(&self, input: &AnyInput) -> bool {
        let overran_at = self.overran_at.load(Ordering::Relaxed);
        overran_at < usize::MAX && input.size().cells() >= overran_at
    }

    /// The answer, however long it takes, or `None` if it does not take `input`.
    pub fn solve(&self, input: &AnyInput, level: SimdLevel) -> Option<AnyAnswer> {
        (self.solve)(input, level)
    }

    /// The answer and the methods that found it, if it chooses among methods and takes `input`.
    pub fn explain(&self, input: &AnyInput, level: SimdLevel) -> Option<(AnyAnswer, Vec<Step>)> {
        let explain = self.explain.as_ref().filter(|_| self.applies_to(input))?;
        Some(explain(input, level))
    }

    /// It, ready to be timed on the pool `inputs`.
    pub fn timed(&self, inputs: &[AnyInput], level: SimdLevel) -> Timed {
        (self.timed)(inputs, level)
    }
}
