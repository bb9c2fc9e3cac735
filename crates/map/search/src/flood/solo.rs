//! A flood on one thread, which measures its pace so that the caller can give up on it.

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos};

use super::{Flood, Front, LEAP, Visitor};

/// A [`Flood`] with its radius, and a measure of its *pace*: the cells that it gains at a visit.
/// In a lone corridor they are too few to pay for the visit, and a queue is quicker.
pub struct SoloFlood<S: Simd, T> {
    /// Its blocks and balls.
    pub flood: Flood<S, T>,
    /// The radius of the ball.
    pub level: u32,
    /// The visits of this search so far.
    pub visits: u64,
    seeds: Vec<Front<S>>,
    /// The visits and the cells covered when the pace was last measured.
    measured: (u64, u64),
}

impl<S: Simd, T> SoloFlood<S, T> {
    /// A search over `grid` that has not started.
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid) -> Self {
        let flood = Flood::new(simd, grid, 0, 1);
        Self { flood, level: 0, visits: 0, seeds: Vec::with_capacity(4), measured: (0, 0) }
    }

    /// Begins a new search from the open cell `source`.
    #[inline(always)]
    pub fn start(&mut self, grid: &Grid, source: Pos) {
        self.flood.clear();
        self.level = self.flood.seed(grid, source, &mut self.seeds);
        self.flood.publish(&self.seeds);
        (self.visits, self.measured) = (0, (0, 0));
    }

    /// Grows the ball by a leap, without publishing it. A search that has found what it looks for
    /// need not [`publish`](Flood::publish) at all.
    #[inline(always)]
    pub fn leap(&mut self, grid: &Grid, visitor: &mut impl Visitor<S, Data = T>) {
        self.visits += self.flood.visit(grid, self.level, visitor) as u64;
        self.level += LEAP;
    }

    /// Whether the pace has fallen below `least_pace` cells per visit. Measuring takes a pass over
    /// the blocks, so it is done after `first_check` visits, and then each time the visits double.
    #[inline(always)]
    pub fn is_slower_than(&mut self, least_pace: u64, first_check: u64) -> bool {
        let (visits, covered) = self.measured;
        if self.visits < first_check.max(2 * visits) {
            return false;
        }
        self.measured = (self.visits, self.flood.covered());
        self.measured.1.saturating_sub(covered) < least_pace * (self.visits - visits)
    }
}
