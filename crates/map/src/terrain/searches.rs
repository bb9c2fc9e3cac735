//! Each question as a [`Query`], and its answer from the totals.

use gridbench_grid::not_open;
use gridbench_grid::tuning::Tuning;

use super::field::Layout;
use super::query::{Query, TOO_FAR};
use super::{Terrain, TerrainField, buckets, tiles};
use crate::{InvalidInput, Pos};

/// A terrain with the settings of its searches. Each method is that of [`Terrain`].
#[derive(Clone, Copy)]
pub struct Searches<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) tuning: Tuning,
}

impl Searches<'_> {
    /// See [`Terrain::distance`].
    pub fn distance(self, from: Pos, to: Pos) -> Result<Option<u32>, InvalidInput> {
        self.between(from, to)?.get(to).map(require_in_range).transpose()
    }

    /// See [`Terrain::path`].
    pub fn path(self, from: Pos, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        self.path_along(&self.between(from, to)?, to)
    }

    /// See [`Terrain::path_to_closest`].
    pub fn path_to_closest(self, from: Pos, to: Pos) -> Result<Vec<Pos>, InvalidInput> {
        let (terrain, size) = (self.terrain, self.terrain.size());
        terrain.require_open(from, "the start")?;
        if !size.contains(to) {
            return Err(not_open(size, to, &"the goal"));
        }
        // No cell is closer than these. If none is reached, the search has found all that can be.
        let closest: Vec<_> = match terrain.cost(to) {
            0 => size.neighbours(to).filter(|&pos| terrain.cost(pos) != 0).collect(),
            _ => vec![to],
        };
        let field = self.search(&[(from, 0)], &closest, None);
        let rank = |&(pos, total): &(Pos, u32)| {
            let sides = [pos.row.abs_diff(to.row), pos.col.abs_diff(to.col)].map(u64::from);
            (sides[0].pow(2) + sides[1].pow(2), total, pos)
        };
        let reached = closest.iter().filter_map(|&pos| Some((pos, field.get(pos)?)));
        let end = reached.min_by_key(rank).or_else(|| field.reached().min_by_key(rank));
        let path = self.path_along(&field, end.expect("the start is reached").0)?;
        Ok(path.expect("a cell that is reached has a path"))
    }

    /// See [`Terrain::nearest`].
    pub fn nearest(self, from: Pos, targets: &[Pos]) -> Result<Option<(usize, u32)>, InvalidInput> {
        self.terrain.require_open(from, "the start")?;
        self.terrain.require_each(targets.iter().copied(), "target")?;
        if targets.is_empty() {
            return Ok(None);
        }
        let field = self.search(&[(from, 0)], targets, None);
        let totals =
            targets.iter().enumerate().filter_map(|(at, &pos)| Some((field.get(pos)?, at)));
        totals.min().map(|(total, index)| Ok((index, require_in_range(total)?))).transpose()
    }

    /// See [`Terrain::field_from`].
    pub fn field_from(
        self,
        sources: &[(Pos, u32)],
        limit: Option<u32>,
    ) -> Result<TerrainField, InvalidInput> {
        self.terrain.require_each(sources.iter().map(|&(pos, _)| pos), "source")?;
        sources.iter().try_for_each(|&(_, total)| require_in_range(total).map(drop))?;
        let field = self.search(sources, &[], limit);
        // Sweeps give up long before a total gets that far.
        if matches!(field.layout, Layout::Stretches) && field.limit == TOO_FAR {
            let totals = field.blocks.slots.as_flattened().as_flattened();
            require_in_range(if totals.contains(&TOO_FAR) { TOO_FAR } else { 0 })?;
        }
        Ok(field)
    }

    fn between(self, from: Pos, to: Pos) -> Result<TerrainField, InvalidInput> {
        self.terrain.require_open(from, "the start")?;
        self.terrain.require_open(to, "the goal")?;
        Ok(self.search(&[(from, 0)], &[to], None))
    }

    fn path_along(self, field: &TerrainField, to: Pos) -> Result<Option<Vec<Pos>>, InvalidInput> {
        field.get(to).map(require_in_range).transpose()?;
        let mut path = self.terrain.descend_totals(|pos| field.get(pos), to);
        path.iter_mut().for_each(|path| path.reverse());
        Ok(path)
    }

    fn search(self, sources: &[(Pos, u32)], targets: &[Pos], limit: Option<u32>) -> TerrainField {
        let Terrain { costs, moves } = self.terrain;
        let query = Query { costs, moves: *moves, sources, targets, limit };
        tiles::search(&query, self.tuning).unwrap_or_else(|| buckets::search(&query, self.tuning))
    }
}

fn require_in_range(total: u32) -> Result<u32, InvalidInput> {
    let most = Terrain::MAX_TOTAL;
    if total <= most {
        return Ok(total);
    }
    Err(InvalidInput::new(format!(
        "a total cost is past {most}: use smaller costs or factors, or give a field a limit"
    )))
}
