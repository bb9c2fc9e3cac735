//! Which inputs a solution must get right, and how one is shrunk.

use gridbench_definition::Scope;
use gridbench_definition::edit::{Edit, fills, moves, straight_cuts};
use gridbench_definition::maps::{closed_cells, closed_count, coordinate_sum};
use gridbench_definition::stress::{Mistake, Stress, Weight};
use gridbench_generators::{Levels, Rng};

use super::inputs;
use super::mistakes::MISTAKES;
use crate::{Bucket, Grid, Pos, Problem, Size};

impl Stress for Bucket {
    const MISTAKES: &'static [Mistake<Self>] = MISTAKES;

    /// Another size lifts only the rule of 10 x 10, and a family only the rule of one rock.
    fn is_within(&self, scope: &Scope) -> bool {
        let rocks = closed_count(self.grid());
        fixed_size(scope).is_none_or(|size| size == self.grid().size())
            && (rocks == 1 || rocks > 1 && scope.family.is_some())
            && self.barn().manhattan(self.lake()) > 1
            && Levels::new(self.grid()).distance(self.barn(), self.lake()).is_some()
    }

    fn random(size: Size, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        inputs::random(fixed_size(scope).unwrap_or(size), scope, rng)
    }

    fn extremes(size: Size, _: Rng) -> impl Iterator<Item = (&'static str, Self)> + Send {
        inputs::extremes(size)
    }

    fn weight(&self) -> Weight {
        let grid = self.grid();
        let numbers = coordinate_sum(closed_cells(grid).chain([self.barn(), self.lake()]));
        Weight { bulk: grid.size().cells(), clutter: closed_count(grid), numbers }
    }

    fn is_small(&self) -> bool {
        self.grid().size().cells() <= 100 && closed_count(self.grid()) <= 3
    }

    fn simplifications(&self) -> impl Iterator<Item = Edit> + Send {
        let size = self.grid().size();
        straight_cuts(size).chain(fills(size, true)).chain(moves(marks(self)))
    }

    fn mutation(&self, rng: &mut Rng) -> Edit {
        Edit::random(self.grid(), marks(self).len(), rng)
    }

    /// Where the size is fixed, empty rows and columns at the far edges make up for a cut.
    fn edited(&self, edit: &Edit, scope: &Scope) -> Option<Self> {
        let (mut grid, mut marks) = (self.grid().clone(), marks(self));
        marks[2..].iter().for_each(|&rock| grid.set_open(rock, true));
        grid = edit.apply(&grid, &mut marks)?;
        marks[2..].iter().for_each(|&rock| grid.set_open(rock, false));
        let size = fixed_size(scope).unwrap_or(grid.size());
        let padded = Grid::from_fn(size, |pos| grid.is_open(pos) || !grid.size().contains(pos));
        Self::new(padded, marks[0], marks[1]).ok()
    }
}

/// The barn, the lake and the first rock: as a farm must keep one, edits move it and never drop it.
fn marks(farm: &Bucket) -> Vec<Pos> {
    [farm.barn(), farm.lake()].into_iter().chain(closed_cells(farm.grid()).next()).collect()
}

/// The judge's size, unless the scope has another. An input does not state its size, so a solution
/// may take that one for granted.
fn fixed_size(scope: &Scope) -> Option<Size> {
    Some(scope.judge).filter(|&size| size == scope.largest())
}
