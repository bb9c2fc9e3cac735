//! What one thread does on its blocks between the floods, a whole block at an operation.

use gridbench_grid::blocks::{CORE, HALO};
use gridbench_grid::numbers::Numbers;
use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;

use super::colours;
use super::flood::{Block, Flood, Front};
use crate::Pos;
use crate::tuned::scout::Scout;

/// One thread's blocks. Each pass leaves its result here, for `Wide` to merge.
pub(super) struct Share<'a, S: Simd> {
    pub(super) flood: Flood<'a, S>,
    /// The places in the flood of the blocks with candidates.
    open: Vec<usize>,
    /// The first so many of those may have a candidate that the search has not reached.
    pub(super) unreached: usize,
    /// The largest distance that the search charted.
    pub(super) eccentricity: u32,
    /// The farthest candidate, and its distance.
    pub(super) farthest: Option<(u32, Pos)>,
    /// The cells that the first search reached.
    pub(super) cells: usize,
    /// Central cells, each after its bound.
    pub(super) centres: Vec<(u32, Pos)>,
}

impl<S: Simd> Block<S> {
    #[inline]
    pub(super) fn pos(&self, bit: Pos) -> Pos {
        let place = colours::place(bit);
        Pos::new(self.corner.row + place.row - HALO, self.corner.col + place.col - HALO)
    }
}

impl<'a, S: Simd> Share<'a, S> {
    pub(super) fn new(flood: Flood<'a, S>) -> Self {
        let (open, centres) = (Vec::new(), Vec::new());
        Self { flood, open, unreached: 0, eccentricity: 0, farthest: None, cells: 0, centres }
    }

    pub(super) fn leave(&mut self) {
        self.flood.leave();
        self.open.clear();
    }

    /// Begins a search that charts all blocks, or only those with candidates.
    pub(super) fn start(&mut self, charts_all: bool) {
        for block in &mut self.flood.blocks {
            (block.chart.end, block.is_charted) = (0, charts_all);
        }
        self.open.iter().for_each(|&place| self.flood.blocks[place].is_charted = true);
        self.unreached = self.open.len();
    }

    pub(super) fn leap(&mut self, level: u32, outside: &[Front<S>], watches_candidates: bool) {
        vectorized!(self.flood.simd, {
            self.flood.leap(level, outside);
            while watches_candidates
                && let Some(last) = self.unreached.checked_sub(1)
                && let Block { chart, candidates, .. } = &self.flood.blocks[self.open[last]]
                && chart.end > 0
                && (*candidates - chart.seen).is_empty()
            {
                self.unreached = last;
            }
        });
    }

    /// Ends a search. What the first one of an island reached becomes the candidates.
    pub(super) fn finish(&mut self, is_first: bool) {
        vectorized!(self.flood.simd, {
            self.flood.clear();
            let (simd, blocks) = (self.flood.simd, &mut self.flood.blocks);
            let (mut last, mut cells) = ((0, 0), 0);
            for (place, block) in blocks.iter_mut().enumerate() {
                block.chart.finish(simd);
                last = last.max((block.chart.end, place));
                if is_first && !block.chart.seen.is_empty() {
                    block.candidates = block.chart.seen;
                    cells += block.candidates.count() as usize;
                    self.open.push(place);
                }
            }
            // Looking at a late block first spares most of the others.
            let mut eccentricity = 0;
            for Block { chart, .. } in blocks.get(last.1).into_iter().chain(&*blocks) {
                if chart.end > eccentricity && !chart.seen.is_empty() {
                    eccentricity = eccentricity.max(chart.distances.largest(chart.seen).0);
                }
            }
            let (last, mut farthest) =
                (self.open.iter().max_by_key(|&&place| blocks[place].chart.end), None);
            for &place in last.into_iter().chain(&self.open) {
                let Block { chart, candidates, .. } = &blocks[place];
                if farthest.is_none_or(|(far, _)| chart.end > far) {
                    let (distance, cells) = chart.distances.largest(*candidates);
                    farthest =
                        farthest.max(cells.first().map(|it| (distance, blocks[place].pos(it))));
                }
            }
            (self.eccentricity, self.farthest, self.cells) = (eccentricity, farthest, cells);
        });
    }

    /// Removes the candidates from `scout`.
    pub(super) fn remove_from(&self, scout: &mut Scout) {
        vectorized!(
            self.flood.simd,
            for &place in &self.open {
                let Block { candidates, corner, .. } = self.flood.blocks[place];
                let rows = colours::rows(self.flood.simd, candidates);
                for row in 0..CORE.min(scout.rows() - corner.row) {
                    scout.toggle(
                        Pos::new(corner.row + row, corner.col),
                        rows.row(HALO + row) >> HALO,
                    );
                }
            }
        );
    }

    /// Drops the candidates within `radius`, and `source`.
    pub(super) fn drop_ball(&mut self, source: Pos, radius: u32) {
        vectorized!(self.flood.simd, {
            let corner = Pos::new(source.row / CORE * CORE, source.col / CORE * CORE);
            let mut kept = 0;
            for at in 0..self.open.len() {
                let block = &mut self.flood.blocks[self.open[at]];
                if block.chart.distances.base <= radius || block.corner == corner {
                    block.candidates = block.candidates & block.chart.distances.over(radius);
                    if block.corner == corner {
                        let bit = colours::bit(source);
                        block
                            .candidates
                            .set_row(bit.row, block.candidates.row(bit.row) & !(1 << bit.col));
                    }
                    if block.candidates.is_empty() {
                        continue;
                    }
                }
                self.open[kept] = self.open[at];
                kept += 1;
            }
            self.open.truncate(kept);
        });
    }

    /// Whether each candidate's bound and distance add up to at most `best`.
    pub(super) fn is_within_ellipse(&self, best: u32) -> bool {
        vectorized!(self.flood.simd, {
            for &place in &self.open {
                let Block { chart, candidates, bounds, .. } = &self.flood.blocks[place];
                if !(*candidates & bounds.sum_over(&chart.distances, best)).is_empty() {
                    return false;
                }
            }
            true
        })
    }

    pub(super) fn raise_bounds(&mut self) {
        vectorized!(self.flood.simd, {
            let mut rebased = Numbers::zero(self.flood.simd);
            for Block { chart, bounds, .. } in &mut self.flood.blocks {
                if chart.end > bounds.base {
                    bounds.raise_to(chart.distances.base);
                    let mut distances = &chart.distances;
                    if distances.base < bounds.base {
                        rebased.fill(distances.base);
                        rebased.raise(distances);
                        rebased.raise_to(bounds.base);
                        distances = &rebased;
                    }
                    bounds.raise(distances);
                }
            }
        });
    }

    /// Lists cells whose bound and distance add up to at most `best`. All blocks that have the
    /// lowest such bound give one.
    pub(super) fn find_centres(&mut self, best: u32) {
        vectorized!(self.flood.simd, {
            self.centres.clear();
            let mut least = u32::MAX;
            for block @ Block { chart, bounds, .. } in &self.flood.blocks {
                if bounds.base <= least && bounds.base + chart.distances.base <= best {
                    let cells = chart.seen - bounds.sum_over(&chart.distances, best);
                    if !cells.is_empty() {
                        let (bound, cells) = bounds.smallest(cells);
                        least = least.min(bound);
                        self.centres.extend(cells.middle().map(|it| (bound, block.pos(it))));
                    }
                }
            }
        });
    }

    pub(super) fn candidates(&self) -> usize {
        let count = |&place: &usize| self.flood.blocks[place].candidates.count() as usize;
        vectorized!(self.flood.simd, self.open.iter().map(count).sum())
    }
}
