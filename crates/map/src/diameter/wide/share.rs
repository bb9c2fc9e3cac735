//! What one thread does on its blocks between the floods, a whole block at an operation.

use gridbench_grid::simd::Simd;
use gridbench_grid::vectorized;
use gridbench_search::flood::layout::{self, Both, CORE, HALO};
use gridbench_search::numbers::{Numbers, USUAL_PLACES};

use gridbench_search::flood::{Balls, Block, Flood, Front, Visitor};

use super::chart::Chart;
use crate::diameter::scout::Scout;
use crate::{Grid, Pos};

/// One thread's blocks. Each pass leaves its result here, for `Wide` to merge.
pub(super) struct Share<S: Simd> {
    pub(super) flood: Flood<S, Knowledge<S>>,
    /// The visits of the last leap.
    pub(super) visits: usize,
    /// The digits of the charts that have had to allocate.
    pub(super) extra_digits: usize,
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

/// What is known of the cells of one block.
pub(super) struct Knowledge<S: Simd> {
    candidates: Both<S>,
    /// Whether the search writes `chart`.
    is_charted: bool,
    pub(super) chart: Chart<S>,
    /// Lower bounds on the eccentricities.
    bounds: Numbers<S, 8>,
}

/// Writes the charts during a flood.
struct Charter<'a, S> {
    simd: S,
    extra_digits: &'a mut usize,
}

impl<S: Simd> Visitor<S> for Charter<'_, S> {
    type Data = Knowledge<S>;

    #[inline(always)]
    fn load(&mut self, _: Pos) -> Knowledge<S> {
        Knowledge {
            candidates: Both::empty(self.simd),
            is_charted: true,
            chart: Chart::new(self.simd),
            bounds: Numbers::zero(self.simd),
        }
    }

    #[inline(always)]
    fn prepare(&mut self, Knowledge { is_charted, chart, .. }: &mut Knowledge<S>, level: u32) {
        if *is_charted && chart.is_unprepared(level) {
            let before = chart.distances.digits.capacity();
            chart.prepare(self.simd, level);
            let after = chart.distances.digits.capacity();
            if after > before {
                *self.extra_digits += after - if before > USUAL_PLACES { before } else { 0 };
            }
        }
    }

    #[inline(always)]
    fn see(&mut self, block: &mut Block<S, Knowledge<S>>, level: u32, balls: &Balls<S>) {
        if block.data.is_charted {
            block.data.chart.record(self.simd, level, balls);
        }
    }
}

impl<S: Simd> Share<S> {
    pub(super) fn new(flood: Flood<S, Knowledge<S>>) -> Self {
        let (open, centres) = (Vec::new(), Vec::new());
        Self {
            flood,
            visits: 0,
            extra_digits: 0,
            open,
            unreached: 0,
            eccentricity: 0,
            farthest: None,
            cells: 0,
            centres,
        }
    }

    pub(super) fn leave(&mut self) {
        self.flood.unload();
        self.extra_digits = 0;
        self.open.clear();
    }

    /// Begins a search that charts all blocks, or only those with candidates.
    pub(super) fn start(&mut self, charts_all: bool) {
        for block in &mut self.flood.blocks {
            (block.data.chart.end, block.data.is_charted) = (0, charts_all);
        }
        self.open.iter().for_each(|&place| self.flood.blocks[place].data.is_charted = true);
        self.unreached = self.open.len();
    }

    pub(super) fn leap(
        &mut self,
        grid: &Grid,
        level: u32,
        outside: &[Front<S>],
        watches_candidates: bool,
    ) {
        vectorized!(self.flood.simd, {
            self.flood.publish(outside);
            let mut charter =
                Charter { simd: self.flood.simd, extra_digits: &mut self.extra_digits };
            self.visits = self.flood.visit(grid, level, &mut charter);
            while watches_candidates
                && let Some(last) = self.unreached.checked_sub(1)
                && let Block { data: Knowledge { chart, candidates, .. }, .. } =
                    &self.flood.blocks[self.open[last]]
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
                block.data.chart.finish(simd);
                last = last.max((block.data.chart.end, place));
                if is_first && !block.data.chart.seen.is_empty() {
                    block.data.candidates = block.data.chart.seen;
                    cells += block.data.candidates.count() as usize;
                    self.open.push(place);
                }
            }
            // Looking at a late block first spares most of the others.
            let mut eccentricity = 0;
            for Block { data: Knowledge { chart, .. }, .. } in
                blocks.get(last.1).into_iter().chain(&*blocks)
            {
                if chart.end > eccentricity && !chart.seen.is_empty() {
                    eccentricity = eccentricity.max(chart.distances.largest(chart.seen).0);
                }
            }
            let (last, mut farthest) =
                (self.open.iter().max_by_key(|&&place| blocks[place].data.chart.end), None);
            for &place in last.into_iter().chain(&self.open) {
                let Block { data: Knowledge { chart, candidates, .. }, .. } = &blocks[place];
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
                let Block { data: Knowledge { candidates, .. }, corner, .. } =
                    self.flood.blocks[place];
                let rows = layout::rows(self.flood.simd, candidates);
                for row in 0..CORE.min(scout.rows() - corner.row) {
                    scout.remove(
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
                if block.data.chart.distances.base <= radius || block.corner == corner {
                    block.data.candidates =
                        block.data.candidates & block.data.chart.distances.over(radius);
                    if block.corner == corner {
                        let bit = layout::bit(source);
                        block
                            .data
                            .candidates
                            .set_row(bit.row, block.data.candidates.row(bit.row) & !(1 << bit.col));
                    }
                    if block.data.candidates.is_empty() {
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
                let Block { data: Knowledge { chart, candidates, bounds, .. }, .. } =
                    &self.flood.blocks[place];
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
            for Block { data: Knowledge { chart, bounds, .. }, .. } in &mut self.flood.blocks {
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
            for block @ Block { data: Knowledge { chart, bounds, .. }, .. } in &self.flood.blocks {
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
        let count = |&place: &usize| self.flood.blocks[place].data.candidates.count() as usize;
        vectorized!(self.flood.simd, self.open.iter().map(count).sum())
    }
}
