//! One entry of a problem's table of variants.

use std::time::Duration;

use crate::{Answer, Method, SimdLevel, Tuning};

/// One way to solve the problem `P`, whose answer is an `A`.
#[derive(Debug)]
pub struct Variant<P, A = Answer> {
    name: &'static str,
    about: &'static str,
    exact: bool,
    vectorized: bool,
    threaded: bool,
    stoppable: bool,
    domain: Option<Domain<P>>,
    nanoseconds: Option<fn(&P) -> u64>,
    methods: Option<Methods<P, A>>,
    solve: fn(&P, SimdLevel) -> A,
}

/// The methods among which a variant chooses, and its solver with settings for them.
type Methods<P, A> = (&'static [&'static Method], fn(&P, Tuning) -> A);

/// The inputs of a variant that does not take all: in words, and as a test.
type Domain<P> = (&'static str, fn(&P) -> bool);

impl<P, A> Variant<P, A> {
    /// Internal: an exact variant that takes every input.
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        about: &'static str,
        solve: fn(&P, SimdLevel) -> A,
    ) -> Self {
        Self {
            name,
            about,
            exact: true,
            vectorized: false,
            threaded: false,
            stoppable: false,
            domain: None,
            nanoseconds: None,
            methods: None,
            solve,
        }
    }

    /// Internal: the same variant, known to be wrong on some inputs.
    #[doc(hidden)]
    pub const fn inexact(self) -> Self {
        Self { exact: false, ..self }
    }

    /// Internal: the same variant, whose code differs between SIMD levels.
    #[doc(hidden)]
    pub const fn vectorized(self) -> Self {
        Self { vectorized: true, ..self }
    }

    /// Internal: the same variant, which uses `rayon`.
    #[doc(hidden)]
    pub const fn threaded(self) -> Self {
        Self { threaded: true, ..self }
    }

    /// Internal: the same variant, with a guess at its nanoseconds. Without one, the tools measure
    /// how its time grows, which may come out differently from run to run.
    #[doc(hidden)]
    pub const fn cost(self, nanoseconds: fn(&P) -> u64) -> Self {
        Self { nanoseconds: Some(nanoseconds), ..self }
    }

    /// Internal: the same variant, whose cost can be far off, and which checks its deadline.
    #[doc(hidden)]
    pub const fn stoppable(self) -> Self {
        Self { stoppable: true, ..self }
    }

    /// Internal: the same variant, which chooses among `methods`. With no method switched off,
    /// `solve` does just what the variant does.
    #[doc(hidden)]
    pub const fn methods(
        self,
        methods: &'static [&'static Method],
        solve: fn(&P, Tuning) -> A,
    ) -> Self {
        Self { methods: Some((methods, solve)), ..self }
    }

    /// Internal: what was given to [`methods`](Self::methods).
    #[doc(hidden)]
    pub fn tunable(&self) -> Option<Methods<P, A>> {
        self.methods
    }

    /// Internal: whether it is [`stoppable`](Self::stoppable).
    #[doc(hidden)]
    pub fn is_stoppable(&self) -> bool {
        self.stoppable
    }

    /// Internal: whether it has a [`cost`](Self::cost).
    #[doc(hidden)]
    pub fn has_cost(&self) -> bool {
        self.nanoseconds.is_some()
    }

    /// Internal: the same variant, which takes only the inputs that pass `test`.
    #[doc(hidden)]
    pub const fn only_for(self, inputs: &'static str, test: fn(&P) -> bool) -> Self {
        Self { domain: Some((inputs, test)), ..self }
    }

    /// The name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The idea, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// False if it is known to give wrong answers.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// Internal: whether the [`SimdLevel`] changes the code that it runs.
    #[doc(hidden)]
    pub fn is_vectorized(&self) -> bool {
        self.vectorized
    }

    /// Internal: whether it can use more than one thread.
    #[doc(hidden)]
    pub fn is_threaded(&self) -> bool {
        self.threaded
    }

    /// The inputs that it takes, in words, unless it takes all.
    pub fn restriction(&self) -> Option<&'static str> {
        self.domain.map(|(inputs, _)| inputs)
    }

    /// Whether it takes `input`.
    #[inline]
    pub fn applies_to(&self, input: &P) -> bool {
        self.domain.is_none_or(|(_, test)| test(input))
    }

    /// A guess at its time on one thread, to the order of magnitude. It depends on `input` alone.
    pub fn estimated_time(&self, input: &P) -> Duration {
        Duration::from_nanos(self.nanoseconds.map_or(0, |cost| cost(input)))
    }

    /// The answer, or `None` if it does not take `input`.
    ///
    /// Variants that use threads take them from the current `rayon` pool.
    #[inline]
    pub fn solve(&self, input: &P) -> Option<A> {
        self.solve_with(input, SimdLevel::best())
    }

    /// As [`solve`](Self::solve), with the vector instructions of `level`.
    #[inline]
    pub fn solve_with(&self, input: &P, level: SimdLevel) -> Option<A> {
        self.applies_to(input).then(|| (self.solve)(input, level))
    }
}
