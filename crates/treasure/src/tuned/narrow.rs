//! The searches for islands that would leave a block mostly empty: specks and corridors.
//!
//! They run over 8 x 8 tiles, and their distances exist only as the search's log.

use gridbench_grid::dispatch;
use gridbench_grid::search::tiles::TileSearch;
use gridbench_grid::tiled::{Patch, Tiled, around};

use super::Longest;
use super::cover::IslandSearch;
use crate::{Pos, SimdLevel};

pub(super) struct Narrow<'a> {
    pub(super) level: SimdLevel,
    pub(super) search: TileSearch<'a>,
    pub(super) candidates: Tiled,
}

/// An island that is better searched over blocks.
pub(super) struct TooWide;

impl<'a> Narrow<'a> {
    pub(super) fn new(land: &'a Tiled, level: SimdLevel) -> Self {
        Self { level, search: TileSearch::new(land), candidates: land.clone() }
    }

    /// The cells of `patch` that are candidates, if any are.
    #[inline]
    pub(super) fn candidates_in(&self, patch: Patch) -> Option<Patch> {
        patch.within(self.candidates.words[patch.tile])
    }

    /// As [`search_and_drop`](super::cover::search_and_drop), but it gives up once `is_wide` holds of a
    /// level and the number of tiles in it.
    #[inline]
    pub(super) fn scout(
        &mut self,
        source: Patch,
        is_wide: impl Fn(u32, usize) -> bool,
        longest: &mut Longest,
    ) -> Result<Option<Patch>, TooWide> {
        let search = &mut self.search;
        dispatch!(self.level, {
            search.start(source);
            while search.advance() {
                if is_wide(search.level(), search.at(search.level()).len()) {
                    return Err(TooWide);
                }
            }
            Ok(())
        })?;
        longest.offer(self.search.level(), || self.pos(source));
        Ok(self.drop_ball(longest.steps))
    }

    /// The middle of a shortest path from the last search's source to the cell `goal`.
    pub(super) fn halfway(&self, goal: Patch) -> Patch {
        let search = &self.search;
        let find = |level: u32, wanted: &[Patch]| {
            search.at(level).find_map(|patch| {
                patch.within(wanted.iter().find(|wanted| wanted.tile == patch.tile)?.cells)
            })
        };
        let distance = (0..=search.level()).rev().find(|&level| find(level, &[goal]).is_some());
        let distance = distance.expect("the goal is on this island");
        (distance / 2..distance).rev().fold(goal, |cell, level| {
            let nearer = find(level, &around(cell, search.open().stride()));
            nearer.expect("a reached cell has a neighbour one step nearer").first()
        })
    }
}

impl IslandSearch for Narrow<'_> {
    type Cell = Patch;

    fn pos(&self, cell: Patch) -> Pos {
        self.candidates.pos(cell)
    }

    fn search(&mut self, source: Patch) -> u32 {
        dispatch!(self.level, self.search.eccentricity(source))
    }

    fn drop_ball(&mut self, best: u32) -> Option<Patch> {
        let (far, farthest) = (0..=self.search.level()).rev().find_map(|level| {
            Some((
                level,
                self.search.at(level).find_map(|patch| self.candidates_in(patch))?.first(),
            ))
        })?;
        for patch in self.search.between(0..far.min(best - far) + 1) {
            self.candidates.words[patch.tile] &= !patch.cells;
        }
        self.candidates_in(farthest)
    }

    /// A log keeps no bounds, but in a corridor the middle of a long path is central.
    fn centre(&mut self, farthest: Patch, _: u32) -> Option<Patch> {
        Some(self.halfway(farthest))
    }
}
