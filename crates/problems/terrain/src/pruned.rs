//! A*: the searches of `buckets`, ordered by the total plus a lower bound on the rest of the way.
//!
//! The bound is the cost of the way if every cell cost the least that any does. No step lowers it by
//! more than the step costs, so a cell's total is still final when it is popped. A bucket gives its
//! newest cell first, which on even ground heads straight for the goal.
//!
//! It gains little where most cells cost far more than the least, and in a maze.

use super::buckets::Buckets;
use crate::{Journeys, Pos, SimdLevel, Terrain, Totals, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("pruned", "A* on those buckets", solve).cost(super::buckets::cost);

fn solve(input: &Journeys, _: SimdLevel) -> Totals {
    let (mut search, bound) = (Buckets::new(input), Bound::new(input.terrain()));
    input.pairs().iter().map(|&pair| total(&mut search, bound, pair)).collect()
}

pub(super) fn total(search: &mut Buckets, bound: Bound, (start, goal): (Pos, Pos)) -> Option<u32> {
    search.total(start, goal, |pos| bound.between(pos, goal))
}

/// A lower bound on the cost between two cells.
#[derive(Clone, Copy)]
pub struct Bound {
    /// The cost of each cell of the longer side of the way, and of the shorter.
    along: u64,
    across: u64,
}

impl Bound {
    /// Returns the bound for the costs and moves of `terrain`.
    pub fn new(terrain: &Terrain) -> Self {
        let (costs, moves) = (terrain.costs(), terrain.moves());
        let least = costs.iter().fold(u8::MAX, |least, cost| least.min(cost.wrapping_sub(1)));
        let diagonal = moves.diagonal().unwrap_or(2 * moves.straight());
        // Cheap diagonal steps can follow an axis by zigzag. Expensive ones lose to two straight steps.
        let along = moves.straight().min(diagonal);
        let across = moves.straight().min(diagonal - along);
        let [along, across] =
            [along, across].map(|factor| u64::from(factor) * (u64::from(least) + 1));
        Self { along, across }
    }

    /// No way from `a` to `b` costs less.
    #[inline]
    pub fn between(self, a: Pos, b: Pos) -> u64 {
        let (rows, cols) = (a.row.abs_diff(b.row), a.col.abs_diff(b.col));
        self.along * u64::from(rows.max(cols)) + self.across * u64::from(rows.min(cols))
    }
}
