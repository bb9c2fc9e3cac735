//! What a search is asked for, and the lower bound that aims it.

use std::ops::ControlFlow;

use gridbench_grid::tuning::Tuning;

use super::costs::Costs;
use super::field::Layout;
use super::{Moves, Terrain, TerrainField, buckets, tiles};
use crate::Pos;
use crate::strategy::budget::Nanos;

/// A search from `sources`. With no `targets` it finds every total up to `limit`. With targets, it
/// stops once the nearest are known, and the totals of other cells may then be too high.
pub struct Query<'a> {
    pub costs: &'a Costs,
    pub moves: Moves,
    pub tuning: Tuning,
    /// Open cells, each with its starting total.
    pub sources: &'a [(Pos, u32)],
    pub direction: Direction,
    pub targets: &'a [Pos],
    pub limit: Option<u32>,
}

/// Which way the walker goes. A search always spreads from its sources, but a step costs the cell
/// that the *walker* enters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    FromSources,
    ToSources,
}

/// A search calls this with the cost of each piece of its work, and stops if it says so.
pub type Progress<'a> = &'a mut dyn FnMut(Nanos) -> ControlFlow<()>;

/// The total that stands for all totals past [`Terrain::MAX_TOTAL`].
pub const TOO_FAR: u32 = Terrain::MAX_TOTAL + 1;

impl Query<'_> {
    /// Runs the search, and returns its totals.
    pub fn search(&self) -> TerrainField {
        self.search_while(&mut |_| ControlFlow::Continue(()))
    }

    /// Runs the search until it ends, or until `progress` stops it.
    pub fn search_while(&self, progress: Progress) -> TerrainField {
        tiles::search(self, progress).unwrap_or_else(|| buckets::search(self, progress))
    }

    /// Returns the greatest total that is of interest.
    pub fn bound(&self) -> u32 {
        self.limit.map_or(TOO_FAR, |limit| limit.min(TOO_FAR))
    }

    /// Returns the least key at which a search may stop, once it has reached a target at `total`. Of several
    /// targets, all that are equally near must be found.
    pub fn stop_after(&self, total: u32) -> u64 {
        u64::from(total) + u64::from(self.targets.len() > 1)
    }

    /// Returns how many of `count` blocks to allocate at once. Only a whole field needs most of them.
    pub fn expected_blocks(&self, count: usize) -> usize {
        if self.targets.is_empty() && self.limit.is_none() { count } else { 16 }
    }

    /// Returns where `layout` keeps the targets, sorted.
    pub fn target_places(&self, layout: Layout) -> Vec<(usize, usize)> {
        let mut places: Vec<_> =
            self.targets.iter().map(|&pos| layout.locate(self.costs.size, pos)).collect();
        places.sort_unstable();
        places
    }

    /// Returns the lower bound for these targets. Without any, it is 0 everywhere.
    pub fn heuristic(&self) -> Heuristic {
        let span = |side: fn(&Pos) -> u32| {
            let sides = self.targets.iter().map(side);
            [sides.clone().min().unwrap_or(0), sides.max().unwrap_or(u32::MAX)]
        };
        let straight = u64::from(self.moves.straight());
        let diagonal = self.moves.diagonal().map_or(2 * straight, u64::from);
        // Cheap diagonal steps can follow an axis by zigzag. Expensive ones lose to two straight steps.
        let along = straight.min(diagonal);
        let across = (diagonal - along).min(straight);
        // A lower factor is a lower bound too. This cap keeps the estimate within 32 bits.
        let size = self.costs.size;
        let cap = u64::from(Terrain::MAX_TOTAL / (size.rows() + size.cols()));
        let [along, across] =
            [along, across].map(|factor| (factor * self.costs.least()).min(cap) as u32);
        Heuristic { rows: span(|pos| pos.row), cols: span(|pos| pos.col), along, across }
    }
}

/// A*'s estimate: the cost to the box around the targets, if every cell cost the least that any does.
/// No step lowers it by more than that step costs.
#[derive(Clone, Copy)]
pub struct Heuristic {
    rows: [u32; 2],
    cols: [u32; 2],
    /// The way spans a rectangle. These are the costs per cell of its longer side, and of its shorter.
    along: u32,
    across: u32,
}

impl Heuristic {
    /// Returns the estimate from one cell.
    #[inline(always)]
    pub fn at(&self, pos: Pos) -> u32 {
        self.within(pos, 0)
    }

    /// Returns the least estimate in the square from `corner` to `extent` cells below and right of it.
    #[inline(always)]
    pub fn within(&self, corner: Pos, extent: u32) -> u32 {
        let gap = |first: u32, [least, most]: [u32; 2]| {
            least.saturating_sub(first + extent).max(first.saturating_sub(most))
        };
        let (rows, cols) = (gap(corner.row, self.rows), gap(corner.col, self.cols));
        // A tile may reach past the map, where the estimate may wrap and is never used.
        let along = self.along.wrapping_mul(rows.max(cols));
        along.wrapping_add(self.across.wrapping_mul(rows.min(cols)))
    }
}
