//! A map on which each cell has a cost.
//!
//! Every question becomes a `query`, which finds the least *total* cost of reaching each cell that
//! matters. A path is then read backwards off those totals.
//!
//! | File | Job |
//! |---|---|
//! | `costs`, `moves` | The map, and the steps that it allows |
//! | `query` | What a search is asked for, and A*'s estimate |
//! | `tiles`, `sweep` | The usual search, which handles 16 x 16 cells at once with vectors |
//! | `buckets` | The search that takes over where tiles do not pay, a cell at a time |
//! | `blocks`, `field` | The totals, stored only where a search has been |
//! | `closest` | Paths toward a goal that may be out of reach |
//! | `toward` | Steps toward goals, for any number of walkers |

mod blocks;
mod buckets;
mod closest;
mod costs;
mod field;
mod moves;
mod query;
mod sweep;
mod tiles;
mod toward;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use gridbench_grid::not_open;
use gridbench_grid::tuning::{Method, Tuning};
use rayon::prelude::*;

use self::costs::Costs;
pub use self::field::TerrainField;
pub use self::moves::Moves;
use self::query::{Direction, Query};
pub use self::toward::TerrainToward;
use crate::checks::{
    require_each, require_ends, require_length, require_open, require_pairs, require_targets,
};
use crate::strategy::budget::{Budget, Nanos, OverBudget};
use crate::strategy::costs::TERRAIN_FIELD_CELL;
use crate::{InvalidInput, Pos, SimdLevel, Size};

/// Relaxes tiles of 16 x 16 cells with vector instructions.
pub const SWEEPS: &Method = &Method { id: 40, name: "sweeps", unit: "passes" };
/// Searches a cell at a time on a bucket queue. Without it, that search uses a heap.
pub const BUCKETS: &Method = &Method { id: 41, name: "buckets", unit: "cells" };

/// The least share of a list that is worth a thread, in pairs times the cells of the map. That is
/// about 0.2 ms of searching, several times what waking a thread takes.
const CELLS_PER_THREAD: usize = 1 << 17;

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
/// // Block the road, and the way leads through the swamp.
/// terrain.set_cost(Pos::new(1, 1), 0);
/// let chase = terrain.toward(&[to])?;
/// assert_eq!(chase.distance(from)?, Some(10));
/// assert_eq!(chase.next_step(from)?, Some(Pos::new(0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Terrain {
    /// Clones share the costs until one of them is edited.
    costs: Arc<Costs>,
    moves: Moves,
    tuning: Tuning,
}

impl Terrain {
    /// The greatest total cost: 2^31 - 1.
    pub const MAX_TOTAL: u32 = i32::MAX as u32;

    /// Makes a terrain from the cost of each cell, row by row.
    pub fn from_bytes(size: Size, costs: &[u8], moves: Moves) -> Result<Self, InvalidInput> {
        require_length(size, costs.len())?;
        Ok(Self::new(size, costs.to_vec(), moves))
    }

    /// Makes a terrain by calling `cost` for each cell, in reading order.
    pub fn from_fn(size: Size, cost: impl FnMut(Pos) -> u8, moves: Moves) -> Self {
        let mut costs = Vec::with_capacity(size.cells());
        costs.extend(size.positions().map(cost));
        Self::new(size, costs, moves)
    }

    fn new(size: Size, costs: Vec<u8>, moves: Moves) -> Self {
        let tuning = Tuning::new(SimdLevel::best());
        Self { costs: Arc::new(Costs::new(size, costs)), moves, tuning }
    }

    /// Internal: returns the same terrain at another SIMD level, or with a method switched off.
    #[doc(hidden)]
    pub fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuning, ..self.clone() }
    }

    /// Returns its shape.
    pub fn size(&self) -> Size {
        self.costs.size
    }

    /// Returns its rule of moves.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Returns the cost of each cell, row by row.
    pub fn costs(&self) -> &[u8] {
        self.costs.cells()
    }

    /// Returns the cost of `pos`, which is 0 on a wall and off the map.
    #[inline]
    pub fn cost(&self, pos: Pos) -> u8 {
        self.costs.at(pos)
    }

    /// Changes a cell, in constant time. If a clone or a [`TerrainToward`] still shares the costs,
    /// they are copied first.
    ///
    /// # Panics
    /// If `pos` is off the map.
    pub fn set_cost(&mut self, pos: Pos, cost: u8) {
        assert!(self.size().contains(pos), "{pos:?} is off a {} map", self.size());
        Arc::make_mut(&mut self.costs).set(pos, cost);
    }

    /// Returns the memory that it holds. A search frees its buffers when it ends.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<Costs>() + self.costs().len()
    }

    /// Returns the least total cost from one cell to another.
    pub fn distance(&self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        require_ends(self, from, to)?;
        self.search_between(from, to).get(to).map(require_in_range).transpose()
    }

    /// Returns the [`distance`](Self::distance) of each pair. Many pairs that all share their start or
    /// their goal are answered by one search. Other long lists take threads from the current `rayon` pool.
    pub fn distances(&self, pairs: &[(Pos, Pos)]) -> Result<Vec<Option<u32>>, InvalidInput> {
        require_pairs(self, pairs)?;
        if let Some(totals) = self.distances_with_one_end(pairs) {
            return totals
                .into_iter()
                .map(|total| total.map(require_in_range).transpose())
                .collect();
        }
        let distance = |&(from, to): &(Pos, Pos)| self.distance(from, to);
        let share = CELLS_PER_THREAD.div_ceil(self.size().cells());
        if pairs.len() >= 2 * share && rayon::current_num_threads() > 1 {
            pairs.par_iter().with_min_len(share).map(distance).collect()
        } else {
            pairs.iter().map(distance).collect()
        }
    }

    /// Returns a cheapest path, with both its ends.
    pub fn path(&self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        require_ends(self, from, to)?;
        self.path_along(&self.search_between(from, to), to)
    }

    /// Returns a cheapest path to `to`. If that is a wall or cut off, the path leads to the reachable
    /// cell that is nearest to `to` in a straight line. Of equally near cells it takes the cheapest to
    /// reach, and then the first in reading order.
    ///
    /// `from` may be a wall too, as it is for a unit that blocks its own cell.
    pub fn path_to_closest(&self, from: Pos, to: Pos) -> Result<Vec<Pos>, InvalidInput> {
        for (pos, what) in [(from, "the start"), (to, "the goal")] {
            if !self.size().contains(pos) {
                return Err(not_open(self.size(), pos, &what));
            }
        }
        closest::path(self, from, to)
    }

    /// Returns the index of the target that is cheapest to reach, and its total. Of equally cheap
    /// targets it takes the first.
    pub fn nearest(
        &self,
        from: Pos,
        targets: &[Pos],
    ) -> Result<Option<(usize, u32)>, InvalidInput> {
        require_targets(self, from, targets)?;
        if targets.is_empty() {
            return Ok(None);
        }
        let field = Query { targets, ..self.query(&[(from, 0)]) }.search();
        let totals =
            targets.iter().enumerate().filter_map(|(index, &pos)| Some((field.get(pos)?, index)));
        totals.min().map(|(total, index)| Ok((index, require_in_range(total)?))).transpose()
    }

    /// Returns the least total cost to every cell *from* any of `sources`. For walkers that head *to*
    /// those cells, use [`toward`](Self::toward).
    pub fn field(&self, sources: &[Pos]) -> Result<TerrainField, InvalidInput> {
        self.field_from(&starting_at_zero(sources), None)
    }

    /// Like [`field`](Self::field), but each source has a starting total. Cells whose total is past
    /// `limit` count as out of reach, and are not searched.
    pub fn field_from(
        &self,
        sources: &[(Pos, u32)],
        limit: Option<u32>,
    ) -> Result<TerrainField, InvalidInput> {
        self.whole_field(Query { limit, ..self.query(sources) }, "source")
    }

    /// Returns the cheapest way from every cell *to* any of `goals`.
    pub fn toward(&self, goals: &[Pos]) -> Result<TerrainToward, InvalidInput> {
        self.toward_from(&starting_at_zero(goals), None)
    }

    /// Like [`toward`](Self::toward), but each goal has a starting total, which makes it less
    /// attractive. Cells whose total is past `limit` count as out of reach, and are not searched.
    pub fn toward_from(
        &self,
        goals: &[(Pos, u32)],
        limit: Option<u32>,
    ) -> Result<TerrainToward, InvalidInput> {
        let query = Query { limit, direction: Direction::ToSources, ..self.query(goals) };
        Ok(TerrainToward::new(self.clone(), goals, self.whole_field(query, "goal")?))
    }

    /// Returns the path from `from` down a [`field`](Self::field) to its source, unless `from` is out
    /// of its reach. This is the cheapest way from that source, backwards. If costs have risen since
    /// the field was made, the path ends where the field no longer holds.
    pub fn descend(
        &self,
        field: &TerrainField,
        from: Pos,
    ) -> Result<Option<Vec<Pos>>, InvalidInput> {
        if field.size != self.size() {
            let (theirs, ours) = (field.size, self.size());
            return Err(InvalidInput::new(format!("the field is {theirs}, and the map {ours}")));
        }
        require_open(self, from, "the start")?;
        Ok(self.descend_totals(|pos| field.get(pos), from))
    }

    /// Internal: like [`descend`](Self::descend) from an open cell, for totals in any container.
    #[doc(hidden)]
    pub fn descend_totals(
        &self,
        total_at: impl Fn(Pos) -> Option<u32>,
        from: Pos,
    ) -> Option<Vec<Pos>> {
        let (mut path, mut pos, mut total) = (vec![from], from, total_at(from)?);
        loop {
            // Find the first neighbour from which a step into `pos` gives its total, or less.
            let (cost, mut before) = (u64::from(self.cost(pos)), None);
            self.costs.for_each_step(pos, self.moves, |next, _, factor| {
                if before.is_none() {
                    let step = cost * u64::from(factor);
                    let leads_here = |&theirs: &u32| u64::from(theirs) + step <= u64::from(total);
                    before = total_at(next).filter(leads_here).map(|total| (next, total));
                }
            });
            let Some(before) = before else { return Some(path) };
            (pos, total) = before;
            path.push(pos);
        }
    }

    /// Returns the query for every total from `sources`. Other queries are variations of it.
    fn query<'a>(&'a self, sources: &'a [(Pos, u32)]) -> Query<'a> {
        Query {
            costs: &self.costs,
            moves: self.moves,
            tuning: self.tuning,
            sources,
            direction: Direction::FromSources,
            targets: &[],
            limit: None,
        }
    }

    fn search_between(&self, from: Pos, to: Pos) -> TerrainField {
        Query { targets: &[to], ..self.query(&[(from, 0)]) }.search()
    }

    /// If all `pairs` have the same start or the same goal, searches for them until one field is cheaper.
    fn distances_with_one_end(&self, pairs: &[(Pos, Pos)]) -> Option<Vec<Option<u32>>> {
        let &(start, goal) = pairs.first()?;
        let has_one_start = pairs.iter().all(|&(from, _)| from == start);
        if !has_one_start && pairs.iter().any(|&(_, to)| to != goal) {
            return None;
        }
        let price = self.size().cells() as Nanos * TERRAIN_FIELD_CELL;
        let search = |from, to, mut limit: Budget| {
            let field =
                Query { targets: &[to], ..self.query(&[(from, 0)]) }.search_while(&mut |cost| {
                    limit.spend(cost);
                    if limit.is_spent() {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                });
            (if limit.is_spent() { Err(OverBudget) } else { Ok(field.get(to)) }, limit.spent)
        };
        Some(Budget::new(price).search_list(pairs, || price, search).unwrap_or_else(|| {
            let (end, direction) = match has_one_start {
                true => (start, Direction::FromSources),
                false => (goal, Direction::ToSources),
            };
            let field = Query { direction, ..self.query(&[(end, 0)]) }.search();
            pairs
                .iter()
                .map(|&(from, to)| field.get(if has_one_start { to } else { from }))
                .collect()
        }))
    }

    /// Checks and runs a query that has no targets. An error calls a bad source `what`.
    fn whole_field(&self, query: Query, what: &str) -> Result<TerrainField, InvalidInput> {
        require_each(self, query.sources.iter().map(|&(pos, _)| pos), what)?;
        query.sources.iter().try_for_each(|&(_, total)| require_in_range(total).map(drop))?;
        let field = query.search();
        if field.has_overflowed() { Err(too_far()) } else { Ok(field) }
    }

    /// Returns the path from a source of `field` to `to`.
    fn path_along(&self, field: &TerrainField, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        field.get(to).map(require_in_range).transpose()?;
        let mut path = self.descend_totals(|pos| field.get(pos), to);
        path.iter_mut().for_each(|path| path.reverse());
        Ok(path)
    }
}

fn starting_at_zero(cells: &[Pos]) -> Vec<(Pos, u32)> {
    cells.iter().map(|&pos| (pos, 0)).collect()
}

fn require_in_range(total: u32) -> Result<u32, InvalidInput> {
    if total <= Terrain::MAX_TOTAL { Ok(total) } else { Err(too_far()) }
}

#[cold]
fn too_far() -> InvalidInput {
    let most = Terrain::MAX_TOTAL;
    InvalidInput::new(format!(
        "a total cost is past {most}: use smaller costs or factors, or give a field a limit"
    ))
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.costs == other.costs && self.moves == other.moves
    }
}

impl Eq for Terrain {}

impl fmt::Debug for Terrain {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, moves) = (self.size(), self.moves);
        out.debug_struct("Terrain").field("size", &size).field("moves", &moves).finish()
    }
}
