//! What a stress test must know of a problem.

use std::marker::PhantomData;

use gridbench_core::{SimdLevel, Size};
use gridbench_generators::Rng;

use crate::edit::Edit;
use crate::{AnyInput, AnyProblem, Input, Scope};

/// An input with edits, extremes and known mistakes of its own, in place of the defaults.
pub trait Stress: Input + Sized {
    /// Wrong solvers, each with one mistake that people make.
    const MISTAKES: &'static [Mistake<Self>];

    /// Whether it keeps to the guarantees of `scope`. Its size is checked already.
    fn is_within(&self, scope: &Scope) -> bool;

    /// One try at a random input of about `size`.
    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self>;

    /// Named inputs that take each limit to its extreme within `size`, the quickest to solve first.
    fn extremes(size: Size, rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send;

    /// How hard it is to trace by hand.
    fn weight(&self) -> Weight;

    /// Whether a smaller input is not worth a wait.
    fn is_small(&self) -> bool;

    /// Edits that may lower the weight, the boldest first.
    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send;

    /// A small change in any direction.
    fn mutation(&self, rng: &mut Rng) -> Edit;

    /// The input after `edit`, if that is a valid one.
    fn edited(&self, edit: &Edit, scope: &Scope) -> Option<Self>;
}

/// Ordered by its fields in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// Cells, and whatever else the input lists.
    pub bulk: usize,
    /// The cells that a reader must look at: those that are not the background.
    pub clutter: usize,
    /// The sum of the coordinates and the other numbers.
    pub numbers: u64,
}

/// One more listed item is about as much to trace as this many more cells.
pub const CELLS_AN_ITEM: usize = 8;

/// A solver that is wrong on purpose. It takes inputs within the judge's limits, and gives the
/// [checksum](crate::AnyAnswer::checksum) of its answer: a whole number itself, or the sum of a list.
pub struct Mistake<I> {
    info: MistakeInfo,
    draw: Option<fn(&mut Rng) -> I>,
    solve: fn(&I) -> i64,
}

/// What a search needs to know of a [`Mistake`].
#[derive(Clone, Copy, Debug)]
pub struct MistakeInfo {
    /// What is wrong, in words that suit a file name.
    pub name: &'static str,
    /// Whether it shows only on large inputs, such as the extremes.
    pub needs_large: bool,
    /// Its witness takes so long to find that no other input should wait for it.
    pub goes_last: bool,
}

impl<I> Mistake<I> {
    /// One that shows on small random inputs.
    pub const fn new(name: &'static str, solve: fn(&I) -> i64) -> Self {
        Self { info: MistakeInfo { name, needs_large: false, goes_last: false }, draw: None, solve }
    }

    /// It shows on rare inputs, of which `draw` gives a fair share.
    pub const fn among(self, draw: fn(&mut Rng) -> I) -> Self {
        Self { draw: Some(draw), ..self }
    }

    /// It shows only on large inputs.
    pub const fn large(self) -> Self {
        Self { info: MistakeInfo { needs_large: true, ..self.info }, ..self }
    }

    /// Its witness is looked for after all the others.
    pub const fn last(self) -> Self {
        Self { info: MistakeInfo { goes_last: true, ..self.info }, ..self }
    }
}

/// An iterator that threads can take turns on.
pub type Stream<'a, T> = Box<dyn Iterator<Item = T> + Send + 'a>;

/// [`Stress`], for inputs of any type. A mistake is known by its place in the list.
#[expect(missing_docs, reason = "the methods are those of `Stress`")]
pub trait AnyStress: Send + Sync {
    fn is_within(&self, input: &AnyInput, scope: &Scope) -> bool;
    fn random(
        &self,
        of: &'static AnyProblem,
        size: Size,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<AnyInput>;
    fn extremes(
        &self,
        of: &'static AnyProblem,
        size: Size,
        rng: Rng,
    ) -> Stream<'static, (&'static str, AnyInput)>;
    fn weight(&self, input: &AnyInput) -> Weight;
    fn is_small(&self, input: &AnyInput) -> bool;
    fn simplifications<'a>(&self, input: &'a AnyInput) -> Stream<'a, Edit>;
    fn mutation(&self, input: &AnyInput, rng: &mut Rng) -> Edit;
    fn edited(&self, input: &AnyInput, edit: &Edit, scope: &Scope) -> Option<AnyInput>;

    fn mistakes(&self) -> Vec<MistakeInfo> {
        Vec::new()
    }

    /// An input on which a mistake may show, if it has a way of its own to draw one.
    fn draw_for(&self, _of: &'static AnyProblem, _mistake: usize, _: &mut Rng) -> Option<AnyInput> {
        None
    }

    /// Whether a mistake misses the answer to the input.
    fn shows(&self, _mistake: usize, _: &AnyInput) -> bool {
        false
    }
}

pub(crate) struct Typed<I>(pub(crate) PhantomData<fn(I)>);

impl<I: Stress> AnyStress for Typed<I> {
    fn is_within(&self, input: &AnyInput, scope: &Scope) -> bool {
        input.typed::<I>().is_within(scope)
    }

    fn random(
        &self,
        of: &'static AnyProblem,
        size: Size,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<AnyInput> {
        I::random(size, scope, rng).map(|input| of.input(input))
    }

    fn extremes(
        &self,
        of: &'static AnyProblem,
        size: Size,
        rng: Rng,
    ) -> Stream<'static, (&'static str, AnyInput)> {
        Box::new(I::extremes(size, rng).map(|(name, input)| (name, of.input(input))))
    }

    fn weight(&self, input: &AnyInput) -> Weight {
        input.typed::<I>().weight()
    }

    fn is_small(&self, input: &AnyInput) -> bool {
        input.typed::<I>().is_small()
    }

    fn simplifications<'a>(&self, input: &'a AnyInput) -> Stream<'a, Edit> {
        Box::new(input.typed::<I>().simplifications())
    }

    fn mutation(&self, input: &AnyInput, rng: &mut Rng) -> Edit {
        input.typed::<I>().mutation(rng)
    }

    fn edited(&self, input: &AnyInput, edit: &Edit, scope: &Scope) -> Option<AnyInput> {
        input.typed::<I>().edited(edit, scope).map(|edited| input.problem.input(edited))
    }

    fn mistakes(&self) -> Vec<MistakeInfo> {
        I::MISTAKES.iter().map(|mistake| mistake.info).collect()
    }

    fn draw_for(&self, of: &'static AnyProblem, mistake: usize, rng: &mut Rng) -> Option<AnyInput> {
        I::MISTAKES[mistake].draw.map(|draw| of.input(draw(rng)))
    }

    fn shows(&self, mistake: usize, input: &AnyInput) -> bool {
        let right = input.problem.solve(input, SimdLevel::best());
        (I::MISTAKES[mistake].solve)(input.typed()) != right.checksum()
    }
}
