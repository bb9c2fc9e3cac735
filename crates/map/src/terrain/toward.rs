//! The cheapest way from every cell to some goals.

use std::fmt;

use super::{Terrain, TerrainField};
use crate::checks::require_open;
use crate::{InvalidInput, Pos};

/// What a walker pays to reach some goals on a [`Terrain`], and which step it should take next.
/// [`Terrain::toward`] makes one, with a single search that serves any number of walkers.
///
/// It answers for the terrain as it was when it was made. The two share their costs, so the first
/// [`set_cost`](Terrain::set_cost) during its life copies them.
#[derive(Clone)]
pub struct TerrainToward {
    terrain: Terrain,
    field: TerrainField,
    /// The goals from which no other goal is worth the walk, sorted.
    final_goals: Vec<Pos>,
}

impl TerrainToward {
    pub(super) fn new(terrain: Terrain, goals: &[(Pos, u32)], field: TerrainField) -> Self {
        let is_final = |&&(goal, start): &&(Pos, u32)| field.get(goal) == Some(start);
        let mut final_goals: Vec<_> =
            goals.iter().filter(is_final).map(|&(goal, _)| goal).collect();
        final_goals.sort_unstable();
        Self { terrain, field, final_goals }
    }

    /// Returns the least that a walker from `cell` pays to reach a goal, plus that goal's starting
    /// total. It is `None` if there is no way within the limit.
    pub fn distance(&self, cell: Pos) -> Result<Option<u32>, InvalidInput> {
        require_open(&self.terrain, cell, "the cell")?;
        Ok(self.field.get(cell))
    }

    /// Returns the next cell of that cheapest way. It is `None` where staying is at least as good as
    /// any step, and where there is no way.
    ///
    /// Of equally good steps it takes the first of up, down, left and right, and then the diagonal
    /// ones in reading order.
    pub fn next_step(&self, cell: Pos) -> Result<Option<Pos>, InvalidInput> {
        let Some(total) = self.distance(cell)? else { return Ok(None) };
        if self.final_goals.binary_search(&cell).is_ok() {
            return Ok(None);
        }
        let mut best = None;
        self.terrain.costs.for_each_step(cell, self.terrain.moves, |next, cost, factor| {
            let step = u64::from(cost) * u64::from(factor);
            let is_cheapest = |rest: u32| u64::from(rest) + step == u64::from(total);
            if best.is_none() && self.field.get(next).is_some_and(is_cheapest) {
                best = Some(next);
            }
        });
        Ok(best)
    }

    /// Returns the [`distance`](Self::distance) of every cell.
    pub fn field(&self) -> &TerrainField {
        &self.field
    }

    /// Returns the terrain as it was when this was made.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }
}

impl fmt::Debug for TerrainToward {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("TerrainToward").field("terrain", &self.terrain).finish_non_exhaustive()
    }
}
