//! The inputs that a solution is sent, and how one is shrunk: as for `routes`, with mistakes of its own.

use gridbench_core::Size;
use gridbench_definition::Scope;
use gridbench_definition::edit::Edit;
use gridbench_definition::stress::{Mistake, Stress, Weight};
use gridbench_generators::Rng;
use gridbench_routes::Routes;

use super::mistakes::MISTAKES;
use crate::OctileRoutes;

impl Stress for OctileRoutes {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    fn is_within(&self, scope: &Scope) -> bool {
        self.0.is_within(scope)
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        Routes::random(size, scope, rng).map(Self)
    }

    fn extremes(size: Size, rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        Routes::extremes(size, rng).map(|(name, routes)| (name, Self(routes)))
    }

    fn weight(&self) -> Weight {
        self.0.weight()
    }

    fn is_small(&self) -> bool {
        self.0.is_small()
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        self.0.simplifications()
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        self.0.mutation(rng)
    }

    fn edited(&self, edit: &Edit, scope: &Scope) -> Option<Self> {
        self.0.edited(edit, scope).map(Self)
    }
}
