//! The nearest of a set of cells, by a flood.

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos, vectorized, work};

use crate::OverBudget;
use crate::flood::layout::{self, BLACK, Both, WHITE, step};
use crate::flood::{Balls, Block, Flood, LEAP, Visitor};

/// A target and its distance, unless none is in reach.
pub type Found = Option<(Pos, u32)>;

/// A reusable search over one map, at any SIMD level. Each block keeps a copy of its targets.
pub trait NearestFlood: Send {
    /// Notes that `pos` has become a target, or is one no longer.
    fn toggle(&mut self, pos: Pos);

    /// Returns the nearest of `targets` to the open cell `from`, which must not be a target, and
    /// the number of block visits made. Ties go to the first in reading order. The search gives up
    /// once it has made more than `most_visits`.
    fn nearest(
        &mut self,
        grid: &Grid,
        targets: &Grid,
        from: Pos,
        most_visits: u64,
    ) -> (Result<Found, OverBudget>, u64);

    /// Records that the map's cell at `pos` has changed.
    fn forget(&mut self, pos: Pos);

    /// Returns the memory that the search holds.
    fn bytes(&self) -> usize;
}

/// Returns a search over `grid`.
#[inline(always)]
pub fn new<S: Simd + 'static>(simd: S, grid: &Grid) -> Box<dyn NearestFlood> {
    Box::new(Flood::<S, Both<S>>::new(simd, grid))
}

impl<S: Simd> NearestFlood for Flood<S, Both<S>> {
    fn toggle(&mut self, pos: Pos) {
        if let Some(block) = self.block_mut(pos) {
            block.data.toggle(layout::bit(pos));
        }
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        targets: &Grid,
        from: Pos,
        most_visits: u64,
    ) -> (Result<Found, OverBudget>, u64) {
        let mut lookout = Lookout { simd: self.simd, targets, nearest: None };
        let found = vectorized!(lookout.simd, {
            self.start(grid, from);
            while self.listed() > 0 {
                self.leap(grid, &mut lookout);
                if let Some((steps, pos)) = lookout.nearest {
                    return Ok(Some((pos, steps)));
                } else if self.visits > most_visits {
                    return Err(OverBudget);
                }
                self.publish();
            }
            Ok(None)
        });
        work::report_ball(from, self.level);
        (found, self.visits)
    }

    fn forget(&mut self, pos: Pos) {
        Flood::forget(self, pos);
    }

    fn bytes(&self) -> usize {
        Flood::bytes(self)
    }
}

/// Finds the nearest target that a leap reaches.
struct Lookout<'a, S> {
    simd: S,
    targets: &'a Grid,
    nearest: Option<(u32, Pos)>,
}

impl<S: Simd> Visitor<S> for Lookout<'_, S> {
    /// The targets in the block's core.
    type Data = Both<S>;

    #[inline(always)]
    fn load(&mut self, corner: Pos) -> Both<S> {
        layout::read(self.simd, self.targets, corner) & layout::core(self.simd)
    }

    #[inline(always)]
    fn see(&mut self, block: &mut Block<S, Both<S>>, level: u32, balls: &Balls<S>) {
        if (Both::zip(balls[8], balls[7]) & block.data).is_empty() {
            return;
        }
        // A hit is rare, so repeating the steps is cheaper than keeping every ball in registers.
        let ((black, white), (black_targets, white_targets)) =
            (block.land.unzip(), block.data.unzip());
        let mut ball = balls[0];
        for steps in (level..=level + LEAP).step_by(2) {
            let next = step::<S, BLACK>(self.simd, ball, white);
            let (steps, colour, found) = match ball & black_targets {
                found if found.is_empty() => (steps + 1, WHITE, next & white_targets),
                found => (steps, BLACK, found),
            };
            if !found.is_empty() {
                let pos = |bit: Pos| block.pos(Pos::new(2 * bit.row + colour as u32, bit.col));
                let first = found.cells().map(|bit| (steps, pos(bit))).min();
                self.nearest = self.nearest.into_iter().chain(first).min();
                return;
            }
            ball = step::<S, WHITE>(self.simd, next, black);
        }
    }
}
