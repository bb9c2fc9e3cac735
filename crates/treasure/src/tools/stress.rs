//! Treasure Island as a subject.

mod inputs;
mod zoo;

use gridbench_generators::Dice;
use gridbench_problems::{Problem, Size, Treasure};

use crate::edit::{Edit, fills, square_cuts, straight_cuts};
use crate::subject::Weight;
use crate::{Mistake, Scope, Subject};

/// Up to here, every row is tried together with every column: a loop may have to lose both.
const MOST_CELLS_FOR_PAIRS: usize = 150;

impl Subject for Treasure {
    const ZOO: &'static [Mistake<Self>] = zoo::ZOO;

    fn is_within(&self, scope: &Scope) -> bool {
        scope.has_room_for(self) && self.has_path()
    }

    fn random(size: Size, scope: &Scope, dice: &mut Dice) -> Option<Self> {
        Some(inputs::random(size, scope, dice))
    }

    fn extremes(size: Size, mut dice: Dice) -> impl Iterator<Item = (&'static str, Self)> + Send {
        inputs::EXTREMES.iter().map(move |&(name, draw)| (name, Self::new(draw(size, &mut dice))))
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

    fn mutation(&self, dice: &mut Dice) -> Edit {
        Edit::random(self.grid(), 0, dice)
    }

    fn edited(&self, edit: &Edit, _: &Scope) -> Option<Self> {
        edit.apply(self.grid(), &mut []).map(Self::new)
    }
}
