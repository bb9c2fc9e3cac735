//! The searches for islands of any size, over blocks that each work like the board of `small`.
//!
//! Each block keeps its distances as binary digits. A visit writes the low three, and only those
//! higher ones that changed since the last visit. It writes them to *all* the cells that were
//! unseen, which therefore hold the right high digits by the time they are reached.

use gridbench_grid::bits::ones;
use gridbench_grid::blocks::{Block, Blocks, CORE, HALO};
use gridbench_grid::chequer::Half;
use gridbench_grid::numbers::Numbers;
use gridbench_grid::search::flood::{Flood, LEAP, Visit, Watcher};
use gridbench_grid::simd::{LANES, Simd};
use gridbench_grid::tiled::Tiled;
use gridbench_grid::vectorized;

use super::cover::IslandSearch;
use crate::Pos;

pub(super) struct Wide<'a, S: Simd> {
    land: &'a Blocks<S>,
    flood: Flood<'a, S>,
    atlas: Atlas<S>,
    /// For each block, the cells that are no longer candidates.
    dropped: Blocks<S>,
    /// For each block, lower bounds on its cells' eccentricities.
    bounds: Vec<Numbers<S, 8>>,
}

/// The distances of one search.
struct Atlas<S: Simd> {
    /// The core cells that were reached.
    seen: Blocks<S>,
    charts: Vec<Chart<S>>,
}

struct Chart<S: Simd> {
    distances: Numbers<S, 8>,
    /// The levels of the first and the last visit, if there was one.
    visits: Option<(u32, u32)>,
}

impl<S: Simd> Chart<S> {
    /// No distance on the block is outside these.
    #[inline(always)]
    fn range(&self) -> (u32, u32) {
        self.visits.map_or((0, 0), |(first, last)| (first, last + LEAP - 1))
    }
}

impl<S: Simd> Watcher<S> for Atlas<S> {
    /// Charts the cells at `level` to `level + 7`; the next visit takes those at `level + 8`.
    #[inline(always)]
    fn see(&mut self, &Visit { block, level, colour, ref balls }: &Visit<S>) {
        let all = Half::from_bands(self.seen.simd, [u64::MAX; LANES]);
        let twos = colour.join(
            (balls[2] - balls[0]) | (all - balls[4]),
            (balls[3] - balls[1]) | (all - balls[5]),
        );
        let fours = colour.join(all - balls[2], all - balls[3]);
        let seen = self.seen.boards[block];
        let now_seen = seen | (colour.join(balls[6], balls[7]) & self.seen.core());
        if (now_seen - seen).is_empty() {
            return;
        }
        self.seen.boards[block] = now_seen;

        let Chart { distances, visits } = &mut self.charts[block];
        let (first, last) = match *visits {
            Some(visits) => visits,
            None => {
                distances.fill(level);
                distances.write(0, colour.join(all.emptied(), all), seen);
                (level, level)
            }
        };
        *visits = Some((first, level));
        distances.write(2, fours, seen);
        distances.write(1, twos, seen);
        for place in ones((level ^ last).into()) {
            distances.write_digit_of(level, place as usize, seen);
        }
    }
}

impl<'a, S: Simd> Wide<'a, S> {
    #[inline(always)]
    pub(super) fn new(land: &'a Blocks<S>) -> Self {
        let zeros = vec![Numbers::zero(land.simd); land.boards.len()];
        let charts =
            zeros.iter().cloned().map(|distances| Chart { distances, visits: None }).collect();
        let atlas = Atlas { seen: land.emptied(), charts };
        Self { land, flood: Flood::new(land), atlas, dropped: land.emptied(), bounds: zeros }
    }

    /// Leaves the last search's island, and removes from `candidates` what was dropped on it: all
    /// of it if it is `settled`.
    #[inline(always)]
    pub(super) fn leave(&mut self, settled: bool, candidates: &mut Tiled) {
        for &block in self.flood.touched() {
            self.bounds[block].fill(0);
            let cells = &if settled { &self.atlas.seen } else { &self.dropped }.boards[block];
            for top in (HALO..HALO + CORE).step_by(8) {
                let rows = std::array::from_fn(|row| cells.row(top + row as u32) >> HALO);
                candidates.remove_rows(self.land.pos(block, Pos::new(top, HALO)), rows);
            }
        }
    }

    /// The farthest reached cell that is not among `excluded`, and its distance.
    #[inline(always)]
    fn farthest(&self, excluded: Option<&Blocks<S>>) -> Option<(u32, Pos)> {
        let mut farthest: Option<(u32, Pos)> = None;
        for &block in self.flood.touched().iter().rev() {
            let chart = &self.atlas.charts[block];
            if farthest.is_some_and(|(far, _)| chart.range().1 <= far) {
                continue;
            }
            let mut cells = self.atlas.seen.boards[block];
            if let Some(excluded) = excluded {
                cells = cells - excluded.boards[block];
            }
            if !cells.is_empty() {
                let (distance, cells) = chart.distances.largest(cells);
                farthest = farthest.max(Some((distance, self.land.pos(block, cells.first()?))));
            }
        }
        farthest
    }
}

impl<S: Simd> IslandSearch for Wide<'_, S> {
    type Cell = Pos;

    fn pos(&self, cell: Pos) -> Pos {
        cell
    }

    fn search(&mut self, source: Pos) -> u32 {
        vectorized!(self.land.simd, {
            for &block in self.flood.touched() {
                self.atlas.charts[block].visits = None;
                self.atlas.seen.boards[block] = Block::empty(self.land.simd);
            }
            self.flood.start(source);
            while !self.flood.active().is_empty() {
                self.flood.advance(&mut self.atlas);
            }
            self.farthest(None).map_or(0, |(distance, _)| distance)
        })
    }

    fn drop_ball(&mut self, best: u32) -> Option<Pos> {
        vectorized!(self.land.simd, {
            let (far, farthest) = self.farthest(Some(&self.dropped))?;
            let radius = best - far;
            if far <= radius {
                return None;
            }
            for &block in self.flood.touched() {
                let (chart, mut ball) = (&self.atlas.charts[block], self.atlas.seen.boards[block]);
                if chart.range().0 <= radius {
                    if chart.range().1 > radius {
                        ball = ball - chart.distances.over(radius);
                    }
                    self.dropped.boards[block] = self.dropped.boards[block] | ball;
                }
            }
            Some(farthest)
        })
    }

    fn raise_bounds(&mut self) {
        vectorized!(
            self.land.simd,
            for &block in self.flood.touched() {
                self.bounds[block].raise(&self.atlas.charts[block].distances);
            }
        );
    }

    fn centre(&mut self, _: Pos, best: u32) -> Option<Pos> {
        let mut centres = Vec::new();
        vectorized!(
            self.land.simd,
            for &block in self.flood.touched() {
                let (chart, bounds) = (&self.atlas.charts[block], &self.bounds[block]);
                if chart.range().0 <= best / 2 {
                    let cells =
                        self.atlas.seen.boards[block] - bounds.sum_over(&chart.distances, best);
                    if !cells.is_empty() {
                        let (bound, cells) = bounds.smallest(cells);
                        centres.extend(
                            cells.middle().map(|place| (bound, self.land.pos(block, place))),
                        );
                    }
                }
            }
        );
        // Ties lie along a line across open land, whose middle is the better centre.
        centres.sort_unstable();
        let ties = centres.partition_point(|centre| centre.0 == centres[0].0);
        centres.get(ties / 2).map(|&(_, pos)| pos)
    }
}
