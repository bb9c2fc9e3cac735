//! Which inputs a solution must get right, and how one is shrunk.

use gridbench_definition::Scope;
use gridbench_definition::edit::{Edit, fills, square_cuts, straight_cuts};
use gridbench_definition::stress::{Mistake, Stress, Weight};
use gridbench_generators::Rng;

use super::inputs;
use super::mistakes::MISTAKES;
use crate::{Problem, Size, Treasure};

/// Up to here, every row is tried together with every column: a loop may have to lose both.
const MOST_CELLS_FOR_PAIRS: usize = 150;

impl Stress for Treasure {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    fn is_within(&self, _: &Scope) -> bool {
        self.has_path()
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        Some(inputs::random(size, scope, rng))
    }

    fn extremes(size: Size, mut rng: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        inputs::EXTREMES.iter().map(move |&(name, draw)| (name, Self::new(draw(size, &mut rng))))
    }

    fn weight(&self) -> Weight {
        Weight { bulk: self.grid().size().cells(), clutter: self.grid().open_count(), numbers: 0 }
    }

    fn is_small(&self) -> bool {
        self.grid().size().cells() <= 30
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        let size = self.grid().size();
        let pairs = square_cuts(size).take_while(move |_| size.cells() <= MOST_CELLS_FOR_PAIRS);
        straight_cuts(size).chain(pairs).chain(fills(size, false))
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        Edit::random(self.grid(), 0, rng)
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        edit.apply(self.grid(), &mut []).map(Self::new)
    }
}
