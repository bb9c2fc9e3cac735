//! Everything that one thread keeps between its searches of a four-way map.

use std::cell::OnceCell;

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos, with_bit_instructions};
use gridbench_index::Index;
use gridbench_search::nearest::Found;
use gridbench_search::shape::Shape;

use super::budget::Nanos;
use super::costs;
use super::field::Fields;
use super::nearest::{Targets, look_up};
use super::pair::Router;

/// The buffers for each kind of search. Each is built when it is first needed, so every call must
/// be given the same map, and [`set_open`](Self::set_open) must be told of each edit.
pub struct Buffers {
    /// Searches between two cells.
    pub router: Router,
    pub(super) tuning: Tuning,
    pub(super) fields: Fields,
    pub(super) shape: LazyShape,
    targets: Option<Targets>,
}

impl Buffers {
    /// Returns buffers with nothing built yet.
    #[inline]
    pub fn new(tuning: Tuning) -> Self {
        let (fields, shape, targets) = Default::default();
        Self { router: Router::new(tuning), tuning, fields, shape, targets }
    }

    /// Records that the cell at `pos` has changed, in constant time.
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.router.set_open(pos, is_open);
        self.fields.forget_map();
        self.shape = LazyShape::default();
        if let Some(targets) = &mut self.targets {
            targets.set_open(pos, is_open);
        }
    }

    /// Returns the steps from the nearest of `sources` to every cell, in reading order. Walls and
    /// unreachable cells have `NO_WAY`.
    pub fn field(&mut self, grid: &Grid, sources: &[Pos]) -> &mut Vec<u32> {
        self.fields.from(grid, self.shape.get(grid, self.tuning), self.tuning, sources)
    }

    /// Returns the nearest of the open `targets`, as [`Targets::nearest`] does.
    pub fn nearest(
        &mut self,
        grid: &Grid,
        index: Option<&Index>,
        from: Pos,
        targets: &[Pos],
    ) -> (Found, Nanos) {
        // Searching for a set of targets needs buffers as large as the map. Avoid them if the index can
        // answer faster than one leap of a flood, or if there is only one target to aim at.
        let leap = costs::flood_leap(self.tuning.level);
        match (targets, index) {
            ([], _) => return (None, 0),
            (_, Some(index)) if targets.len() as Nanos * costs::INDEX_QUERY <= leap => {
                return (look_up(index, grid.size(), from, targets).0, 0);
            }
            (&[target], _) => {
                let found = self.router.distance(grid, from, target).map(|steps| (target, steps));
                return (found, self.router.cost_over_index());
            }
            _ => {}
        }
        let set =
            self.targets.get_or_insert_with(|| Targets::new(grid.size(), Vec::new(), self.tuning));
        set.replace(targets);
        set.nearest(grid, index, from)
    }

    /// Returns the estimated cost of building the whole index of `grid`.
    pub fn index_price(&self, grid: &Grid) -> Nanos {
        costs::whole_index(grid.size(), self.shape.get(grid, self.tuning))
    }

    /// Returns the memory that the buffers hold.
    pub fn bytes(&self) -> usize {
        let targets = self.targets.as_ref().map_or(0, Targets::bytes);
        size_of::<Self>() + self.router.bytes() + self.fields.bytes() + targets
    }
}

/// The [`Shape`] of the map. Counting it takes a pass over the map, so that waits until it is
/// needed.
#[derive(Default)]
pub(super) struct LazyShape(OnceCell<Shape>);

impl LazyShape {
    pub(super) fn get(&self, grid: &Grid, tuning: Tuning) -> Shape {
        *self.0.get_or_init(|| with_bit_instructions!(tuning.level, Shape::of(grid)))
    }
}
