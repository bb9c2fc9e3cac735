//! Floods from both ends of a path, which cover two small discs in place of one large one.

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos, vectorized};

use crate::flood::{Balls, Block, Flood, Visitor};

/// A reusable search between two cells of one map, at any SIMD level.
pub trait Bidirectional: Send {
    /// The steps between two open cells that are over 2 steps apart, if there is a way, and the
    /// number of block visits made.
    fn distance(&mut self, grid: &Grid, ends: [Pos; 2]) -> (Option<u32>, u64);
}

/// A search over `grid`.
#[inline(always)]
pub fn new<S: Simd + 'static>(simd: S, grid: &Grid) -> Box<dyn Bidirectional> {
    Box::new([Flood::new(simd, grid), Flood::new(simd, grid)])
}

impl<S: Simd> Bidirectional for [Flood<S, ()>; 2] {
    fn distance(&mut self, grid: &Grid, ends: [Pos; 2]) -> (Option<u32>, u64) {
        let result = vectorized!(self[0].simd, {
            for (flood, source) in self.iter_mut().zip(ends) {
                flood.start(grid, source);
            }
            let [mut moving, mut still] = self.each_mut();
            loop {
                // The smaller frontier moves. Equals take turns, so that an end which is walled in
                // is soon found out.
                if still.listed() <= moving.listed() {
                    std::mem::swap(&mut moving, &mut still);
                }
                if moving.listed() == 0 {
                    return None;
                }
                let mut meeting = Meeting { other: still, level: u32::MAX };
                moving.leap(grid, &mut meeting);
                if meeting.level < u32::MAX {
                    // The first cell that the balls share is on the rim of the one that stood
                    // still. Were it inside, they would have met sooner.
                    return Some(meeting.level + still.level);
                }
                moving.publish();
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
