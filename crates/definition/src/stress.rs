//! What a stress test must know of a problem.

use std::hash::Hash;

use gridbench_generators::{Dice, Generate};
use gridbench_problems::Size;

use crate::Scope;
use crate::edit::Edit;

/// A problem whose solutions can be stress-tested.
pub trait Subject: Generate + Hash {
    /// Wrong solvers, each with one mistake that people make.
    const ZOO: &'static [Mistake<Self>];

    /// Whether a solution must get this input right. Nothing else is ever sent to one.
    fn is_within(&self, scope: &Scope) -> bool;

    /// One try at a random input of about `size`.
    fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Option<Self>;

    /// Named inputs that take each limit to its extreme within `size`, the quickest to solve first.
    fn extremes(size: Size, dice: Dice) -> impl Iterator<Item = (&'static str, Self)> + Send;

    /// How hard it is to trace by hand.
    fn weight(&self) -> Weight;

    /// Whether a smaller input is not worth a wait.
    fn is_small(&self) -> bool;

    /// Edits that may lower the weight, the boldest first.
    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send;

    /// A small change in any direction.
    fn mutation(&self, dice: &mut Dice) -> Edit;

    /// The input after `edit`, if that is a valid one.
    fn edited(&self, edit: &Edit, scope: &Scope) -> Option<Self>;
}

/// Ordered by its fields in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight {
    /// Cells, and passengers.
    pub(crate) bulk: usize,
    /// The cells that a reader must look at: land, walls or rocks. Tight fuel counts as one.
    pub(crate) clutter: usize,
    /// The sum of the coordinates and the fuel.
    pub(crate) numbers: u64,
}

/// A solver that is wrong on purpose. It takes inputs within the judge's limits.
pub struct Mistake<P> {
    pub(crate) name: &'static str,
    pub(crate) habitat: Habitat<P>,
    /// Its witness takes so long to find that no other input should wait for it.
    pub(crate) goes_last: bool,
    solve: fn(&P) -> i64,
}

/// The inputs on which a mistake shows.
pub(crate) enum Habitat<P> {
    /// Small random ones.
    Small,
    /// Rare ones, of which this draws a fair share.
    Rare(fn(&mut Dice) -> P),
    /// Large ones, such as [`Subject::extremes`].
    Large,
}

impl<P: Subject> Mistake<P> {
    pub(crate) const fn new(name: &'static str, solve: fn(&P) -> i64) -> Self {
        Self { name, habitat: Habitat::Small, goes_last: false, solve }
    }

    pub(crate) const fn among(self, draw: fn(&mut Dice) -> P) -> Self {
        Self { habitat: Habitat::Rare(draw), ..self }
    }

    pub(crate) const fn large(self) -> Self {
        Self { habitat: Habitat::Large, ..self }
    }

    pub(crate) const fn last(self) -> Self {
        Self { goes_last: true, ..self }
    }

    /// What is wrong, in words that suit a file name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it misses the answer to `input`.
    pub fn fails(&self, input: &P) -> bool {
        (self.solve)(input) != input.solve().to_i64()
    }
}
