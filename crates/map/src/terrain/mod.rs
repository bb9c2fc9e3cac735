//! A map on which each cell has a cost.
//!
//! Every question is one `query`. It starts with vector sweeps over `tiles`, and goes to a queue of
//! `buckets` if those give up. A path is then read backwards off the totals.

mod blocks;
mod buckets;
mod costs;
mod field;
mod moves;
mod query;
mod searches;
mod sweep;
mod tiles;

use std::fmt;

use gridbench_grid::not_open;
use gridbench_grid::tuning::{Method, Tuning};

use self::costs::Costs;
pub use self::field::TerrainField;
pub use self::moves::Moves;
pub use self::searches::Searches;
use crate::checks::require_length;
use crate::{InvalidInput, Pos, SimdLevel, Size};

/// Relaxes tiles of 16 x 16 cells with vector instructions.
pub const SWEEPS: &Method = &Method { id: 40, name: "sweeps", unit: "passes" };
/// Searches a cell at a time on a bucket queue. Without it, that search uses a heap.
pub const BUCKETS: &Method = &Method { id: 41, name: "buckets", unit: "cells" };

/// A map on which a cell costs 1 to 255, and 0 is a wall. A step costs the cell that it enters, times
/// a factor of its [`Moves`], so the way back may cost more or less than the way there.
///
/// It needs no preparation and keeps nothing between questions, so cells may change at any time, and
/// threads may share it. A position on a wall or off the map is an error, and so is an answer past
/// [`MAX_TOTAL`](Self::MAX_TOTAL). `None` means that there is no way.
///
/// ```
/// use gridbench_map::{Moves, Pos, Size, Terrain};
///
/// // A road runs around a swamp.
/// let costs = [1, 9, 1, 1, 1, 1];
/// let mut terrain = Terrain::from_bytes(Size::new(2, 3)?, &costs, Moves::FOUR_WAYS)?;
/// let (from, to) = (Pos::new(0, 0), Pos::new(0, 2));
/// assert_eq!(terrain.distance(from, to)?, Some(4));
///
/// terrain.set_cost(Pos::new(1, 1), 0);
/// let field = terrain.field(&[from])?;
/// assert_eq!(field.get(to), Some(10));
/// assert_eq!(terrain.descend(&field, to)?, Some(vec![to, Pos::new(0, 1), from]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Terrain {
    costs: Costs,
    moves: Moves,
}

impl Terrain {
    /// The greatest total cost: 2^31 - 1.
    pub const MAX_TOTAL: u32 = i32::MAX as u32;

    /// The terrain with a cost for each cell, row by row.
    pub fn from_bytes(size: Size, costs: &[u8], moves: Moves) -> Result<Self, InvalidInput> {
        require_length(size, costs.len())?;
        Ok(Self { costs: Costs::new(size, costs.to_vec()), moves })
    }

    /// The terrain whose cells cost what `cost` says. It is asked in reading order.
    pub fn from_fn(size: Size, cost: impl FnMut(Pos) -> u8, moves: Moves) -> Self {
        let mut costs = Vec::with_capacity(size.cells());
        costs.extend(size.positions().map(cost));
        Self { costs: Costs::new(size, costs), moves }
    }

    /// The shape.
    pub fn size(&self) -> Size {
        self.costs.size
    }

    /// Its rule of moves.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The cost of each cell, row by row.
    pub fn costs(&self) -> &[u8] {
        self.costs.cells()
    }

    /// The cost of `pos`; 0 on a wall and off the map.
    #[inline]
    pub fn cost(&self, pos: Pos) -> u8 {
        self.costs.at(pos)
    }

    /// Changes a cell, in constant time.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_cost(&mut self, pos: Pos, cost: u8) {
        assert!(self.size().contains(pos), "{pos:?} is off a {} map", self.size());
        self.costs.set(pos, cost);
    }

    /// The least total cost from one cell to another.
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        self.with(best_tuning()).distance(from, to)
    }

    /// A cheapest path, with both its ends.
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        self.with(best_tuning()).path(from, to)
    }

    /// A cheapest path to `to`, or, if that is a wall or cut off, to the reachable cell that is nearest
    /// to it in a straight line. Of equals it takes the cheapest, and then the first in reading order.
    pub fn path_to_closest(&self, from: Pos, to: Pos) -> Result<Vec<Pos>, InvalidInput> {
        self.with(best_tuning()).path_to_closest(from, to)
    }

    /// The index of the target that is cheapest to reach, and its total. Of equals, the first.
    pub fn nearest(
        &self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(usize, u32)>, InvalidInput> {
        self.with(best_tuning()).nearest(from, targets)
    }

    /// The least total cost to every cell from any of `sources`.
    pub fn field(&self, sources: &[Pos]) -> Result<TerrainField, InvalidInput> {
        self.field_from(&sources.iter().map(|&pos| (pos, 0)).collect::<Vec<_>>(), None)
    }

    /// The same, where each source has a first total. Cells whose total is past `limit` are out of
    /// reach, and are not searched.
    pub fn field_from(
        &self,
        sources: &[(Pos, u32)],
        limit: Option<u32>,
    ) -> Result<TerrainField, InvalidInput> {
        self.with(best_tuning()).field_from(sources, limit)
    }

    /// The path from `from` down `field` to its source, unless `from` is out of its reach. If costs
    /// have risen since the field was made, the path ends where the field no longer holds.
    pub fn descend(
        &self,
        field: &TerrainField,
        from: Pos,
    ) -> Result<Option<Vec<Pos>>, InvalidInput> {
        if field.size != self.size() {
            let (theirs, ours) = (field.size, self.size());
            return Err(InvalidInput::new(format!("the field is {theirs}, and the map {ours}")));
        }
        self.require_open(from, "the start")?;
        Ok(self.descend_totals(|pos| field.get(pos), from))
    }

    /// Internal: [`descend`](Self::descend) from an open cell, on totals that are kept in another way.
    #[doc(hidden)]
    pub fn descend_totals(
        &self,
        total_at: impl Fn(Pos) -> Option<u32>,
        from: Pos,
    ) -> Option<Vec<Pos>> {
        let (mut path, mut pos, mut total) = (vec![from], from, total_at(from)?);
        loop {
            // The first neighbour from which a step into `pos` gives its total, or less.
            let (cost, mut before) = (u64::from(self.cost(pos)), None);
            self.costs.for_each_step(pos, self.moves, |next, _, factor| {
                if before.is_none() {
                    let leads_here =
                        |&it: &u32| u64::from(it) + cost * u64::from(factor) <= u64::from(total);
                    before = total_at(next).filter(leads_here).map(|total| (next, total));
                }
            });
            let Some(before) = before else { return Some(path) };
            (pos, total) = before;
            path.push(pos);
        }
    }

    /// Internal: its searches at another SIMD level, or with a method switched off.
    #[doc(hidden)]
    pub fn with(&self, tuning: Tuning) -> Searches<'_> {
        Searches { terrain: self, tuning }
    }

    fn require_open(&self, pos: Pos, what: impl fmt::Display) -> Result<(), InvalidInput> {
        if self.cost(pos) != 0 { Ok(()) } else { Err(not_open(self.size(), pos, &what)) }
    }

    fn require_each(
        &self,
        cells: impl Iterator<Item = Pos>,
        what: &str,
    ) -> Result<(), InvalidInput> {
        cells.enumerate().try_for_each(|(index, pos)| {
            let checked = self.require_open(pos, format_args!("{what} {}", index + 1));
            checked.map_err(|error| error.at_index(index))
        })
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, moves) = (self.size(), self.moves);
        out.debug_struct("Terrain").field("size", &size).field("moves", &moves).finish()
    }
}

fn best_tuning() -> Tuning {
    Tuning::new(SimdLevel::best())
}
