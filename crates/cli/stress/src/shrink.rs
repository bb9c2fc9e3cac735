//! Makes a failing input smaller while it goes on failing.
//!
//! [`Shrinker::descend`] takes every simplification that still fails, and ends in a local minimum.
//! [`Shrinker::wander`] leaves that minimum by changes that are no simpler, for another descent.
//!
//! A simplification removes rows, columns or listed items such as passengers, flips cells, or
//! lowers numbers. It is kept only if the failure stays of the same kind.

use gridbench_definition::{AnyInput, Scope};
use gridbench_generators::Rng;

/// Steps of one wander, and the mutations tried for each.
const WANDER_STEPS: usize = 12;
const TRIES_A_STEP: usize = 16;

/// Inputs to try in order. A gap stands for one that was not valid, so that whoever walks a long
/// stretch of those can still watch the clock.
pub(crate) type Candidates<'a> = &'a mut (dyn Iterator<Item = Option<AnyInput>> + Send);

pub(crate) struct Shrinker<'a, F> {
    pub(crate) scope: &'a Scope,
    /// Gives the first candidate that fails and its place, or nothing once it is time to stop.
    pub(crate) first_failing: F,
}

impl<F: FnMut(Candidates<'_>) -> Option<(usize, AnyInput)>> Shrinker<'_, F> {
    pub(crate) fn descend(&mut self, mut input: AnyInput) -> AnyInput {
        // After a success the round goes on from the same place: to start over would try the
        // bold edits again for every cell.
        let mut place = 0;
        loop {
            let (scope, weight) = (self.scope, input.weight());
            let edits = input.problem.stress.simplifications(&input);
            let found = (self.first_failing)(&mut edits.skip(place).map(|edit| {
                input.edited(&edit, scope)?.fitted(scope).filter(|it| it.weight() < weight)
            }));
            match found {
                Some((offset, simpler)) => (place, input) = (place + offset, simpler),
                None if place > 0 => place = 0,
                None => return input,
            }
        }
    }

    pub(crate) fn wander(&mut self, mut input: AnyInput, rng: &mut Rng) -> AnyInput {
        for _ in 0..WANDER_STEPS {
            // Drawn beforehand, so that the draws do not depend on how far the threads get.
            let edits: Vec<_> =
                (0..TRIES_A_STEP).map(|_| input.problem.stress.mutation(&input, rng)).collect();
            let scope = self.scope;
            let found = (self.first_failing)(
                &mut edits.iter().map(|edit| input.edited(edit, scope)?.fitted(scope)),
            );
            input = found.map_or(input, |(_, mutant)| mutant);
        }
        input
    }
}
