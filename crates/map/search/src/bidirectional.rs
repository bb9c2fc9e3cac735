//! Floods from both ends of a path, which cover two small discs in place of one large one.

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos, vectorized};

use crate::flood::solo::SoloFlood;
use crate::flood::{Balls, Block, Flood, Visitor};
use crate::meter::GaveUp;

/// A flood's pace is first checked after the visits that would cover `1 / CHECKS_A_MAP` of the map
/// at the least pace allowed. The pace is the cells gained per visit to a block.
const CHECKS_A_MAP: u64 = 128;
/// The fewest and the most visits before that check.
const FIRST_CHECK: (u64, u64) = (4, 64);

/// A reusable search between two cells of one map, at any SIMD level.
pub trait Bidirectional: Send {
    /// The steps between two open cells that are over 2 steps apart, if there is a way, and the
    /// number of block visits made. It gives up after `most_visits`, or if a flood gains fewer than
    /// `least_pace` cells per visit.
    fn distance(
        &mut self,
        grid: &Grid,
        ends: [Pos; 2],
        most_visits: u64,
        least_pace: u64,
    ) -> (Result<Option<u32>, GaveUp>, u64);
}

/// A search over `grid`.
#[inline(always)]
pub fn new<S: Simd + 'static>(simd: S, grid: &Grid) -> Box<dyn Bidirectional> {
    Box::new([SoloFlood::new(simd, grid), SoloFlood::new(simd, grid)])
}

impl<S: Simd> Bidirectional for [SoloFlood<S, ()>; 2] {
    fn distance(
        &mut self,
        grid: &Grid,
        ends: [Pos; 2],
        most_visits: u64,
        least_pace: u64,
    ) -> (Result<Option<u32>, GaveUp>, u64) {
        let cells = grid.size().cells() as u64;
        let first_check =
            (cells / (CHECKS_A_MAP * least_pace.max(1))).clamp(FIRST_CHECK.0, FIRST_CHECK.1);
        let result = vectorized!(self[0].flood.simd, {
            for (flood, source) in self.iter_mut().zip(ends) {
                flood.start(grid, source);
            }
            let [mut moving, mut still] = self.each_mut();
            loop {
                // The smaller frontier moves. Equals take turns, so that an end which is walled in
                // is soon found out.
                if still.flood.listed() <= moving.flood.listed() {
                    std::mem::swap(&mut moving, &mut still);
                }
                if moving.flood.listed() == 0 {
                    return Ok(None);
                }
                let mut meeting = Meeting { other: &still.flood, level: u32::MAX };
                moving.leap(grid, &mut meeting);
                if meeting.level < u32::MAX {
                    // The first cell that the balls share is on the rim of the one that stood
                    // still. Were it inside, they would have met sooner.
                    return Ok(Some(meeting.level + still.level));
                }
                moving.flood.publish(&[]);
                if moving.visits + still.visits > most_visits {
                    return Err(GaveUp::OverBudget);
                } else if moving.is_slower_than(least_pace, first_check) {
                    return Err(GaveUp::Unsuited);
                }
            }
        });
        (result, self[0].visits + self[1].visits)
    }
}

/// Finds the first level at which a flood meets the ball of the other. Balls hold one colour, so only
/// the even levels of a leap can meet.
struct Meeting<'a, S: Simd> {
    other: &'a Flood<S, ()>,
    level: u32,
}

impl<S: Simd> Visitor<S> for Meeting<'_, S> {
    type Data = ();

    #[inline(always)]
    fn load(&mut self, _: Pos) {}

    #[inline(always)]
    fn see(&mut self, block: &mut Block<S, ()>, level: u32, balls: &Balls<S>) {
        let other = self.other.ball(block.index);
        if !(balls[8] & other).is_empty() {
            let mut first = 8;
            for steps in [6, 4, 2] {
                first = if (balls[steps] & other).is_empty() { first } else { steps };
            }
            self.level = self.level.min(level + first as u32);
        }
    }
}
