//! The searches of `cover` on a map of any size, over 8 x 8 tiles.
//!
//! Distances exist only as the search's log. Dropping a ball reads the log's near half, and raising
//! bounds its far half, with one masked vector operation an entry.

use gridbench_grid::dispatch;
use gridbench_grid::search::tiles::TileSearch;
use gridbench_grid::tiled::{Patch, Tiled};

use gridbench_grid::simd::Simd;

use super::cover::{Survey, cover, probe};
use super::{Longest, pairs};
use crate::{Grid, Pos, SimdLevel};

/// An island that needs more searches goes on with the bounds of `pairs`.
const MOST_SEARCHES: u32 = 10;

/// Finds the diameter, given a path that is known already.
pub(super) fn settle(grid: &Grid, level: SimdLevel, longest: &mut Longest) {
    let land = dispatch!(level, _ => Tiled::new(grid));
    let mut map = Large {
        level,
        search: TileSearch::new(&land),
        candidates: land.words.clone(),
        bounds: Vec::new(),
        floor: 0,
    };
    let mut may_be_tree = dispatch!(level, _ => land.has_counts_of_tree());
    for tile in 0..land.words.len() {
        while let Some(patch) = (Patch { tile, cells: u64::MAX }).within(map.candidates[tile]) {
            let farthest = probe(&mut map, patch.first(), longest);
            let is_tree = std::mem::take(&mut may_be_tree) && map.reached_everything();
            let Some(farthest) = farthest else { continue };
            if is_tree {
                // In a tree, the farthest cell from anywhere ends a diameter.
                return longest.offer(map.search(farthest), || land.pos(farthest));
            }
            if let Some(farthest) = cover(&mut map, farthest, MOST_SEARCHES, longest) {
                pairs::settle(&mut map, farthest, longest);
            }
        }
    }
}

pub(super) struct Large<'a> {
    pub(super) level: SimdLevel,
    pub(super) search: TileSearch<'a>,
    /// A word for each tile.
    pub(super) candidates: Vec<u64>,
    /// For each cell, how far its eccentricity is known to be over `floor`. The number saturates,
    /// which can only spoil the choice of a centre.
    bounds: Vec<[u16; 64]>,
    floor: u32,
}

/// `floor` moves in steps this large, so on most maps never.
const FLOOR_STEP: u32 = 1 << 14;

impl Large<'_> {
    fn reached_everything(&self) -> bool {
        let reached = self.search.between(0..self.search.level() + 1);
        dispatch!(self.level, _ => {
            let cells: usize = reached.map(|patch| patch.cells.count_ones() as usize).sum();
            cells == self.search.open().cell_count()
        })
    }

    #[inline]
    fn bound(&self, eccentricity: u32) -> u16 {
        eccentricity.saturating_sub(self.floor).try_into().unwrap_or(u16::MAX)
    }

    #[inline(always)]
    fn centre_with<S: Simd>(&self, simd: S, best: u32) -> Option<Patch> {
        let mut low = Vec::new();
        for level in (1..=self.search.level().min(best / 2)).rev() {
            let mut limit = self.bound(best - level);
            for patch in self.search.at(level) {
                let bounds = &self.bounds[patch.tile];
                let cells = simd.at_most(bounds, patch.cells, limit);
                for cell in (Patch { cells, ..patch }).each() {
                    let bound = bounds[cell.cells.trailing_zeros() as usize]
                        .max(self.bound(best.div_ceil(2)));
                    if bound < limit {
                        limit = bound;
                        low.clear();
                    }
                    if bound == limit {
                        low.push(cell);
                    }
                }
            }
            if !low.is_empty() {
                // Ties lie along a line across open land, whose middle is the better centre.
                let middle = low.len() / 2;
                return Some(
                    *low.select_nth_unstable_by_key(middle, |cell| (cell.tile, cell.cells)).1,
                );
            }
        }
        None
    }
}

impl Survey for Large<'_> {
    type Cell = Patch;

    fn pos(&self, cell: Patch) -> Pos {
        self.search.open().pos(cell)
    }

    fn search(&mut self, source: Patch) -> u32 {
        dispatch!(self.level, _ => self.search.eccentricity(source))
    }

    fn drop_ball(&mut self, best: u32) -> Option<Patch> {
        let Self { search, candidates, .. } = self;
        let (far, farthest) = (0..=search.level()).rev().find_map(|level| {
            let found = search.at(level).find_map(|patch| patch.within(candidates[patch.tile]));
            found.map(|patch| (level, patch.first()))
        })?;
        for patch in search.between(0..far.min(best - far) + 1) {
            candidates[patch.tile] &= !patch.cells;
        }
        farthest.within(candidates[farthest.tile])
    }

    fn raise_bounds(&mut self, best: u32) {
        if self.bounds.is_empty() {
            self.bounds = vec![[0; 64]; self.candidates.len()];
        }
        let end = self.search.level() + 1;
        let floor = best / 2 / FLOOR_STEP * FLOOR_STEP;
        if std::mem::replace(&mut self.floor, floor) != floor {
            self.search.between(0..end).for_each(|patch| self.bounds[patch.tile] = [0; 64]);
        }
        // On an island that matters, no eccentricity is under half of `best`.
        dispatch!(self.level, simd => for level in best / 2 + 1..end {
            let bound = self.bound(level);
            for patch in self.search.at(level) {
                simd.raise(&mut self.bounds[patch.tile], patch.cells, bound);
            }
        });
    }

    fn centre(&self, best: u32) -> Option<Patch> {
        dispatch!(self.level, simd => self.centre_with(simd, best))
    }
}
