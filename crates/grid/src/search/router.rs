//! The distance between two cells, by whichever search suits the map between them.
//!
//! A dive is quickest when few detours are needed, and in long corridors. Among many small
//! obstacles it handles a cell or two a step, and flooding whole blocks from both ends wins
//! although it covers more. So every search starts as a dive, which gives up once it has cost about
//! what the floods will.

use crate::Pos;
use crate::blocks::Blocks;
use crate::search::flood::Flood;
use crate::simd::Simd;

/// The rows that a dive may flood before it gives up, if the distance is known to be `at_least`.
/// The floods cover an area, so their cost grows with its square.
#[inline(always)]
pub fn dive_budget(at_least: u32) -> u64 {
    let steps = u64::from(at_least);
    steps + steps * steps / 100
}

/// Floods from both ends.
#[derive(Clone)]
pub struct Pincer<'a, S: Simd>([Flood<'a, S>; 2]);

impl<'a, S: Simd> Pincer<'a, S> {
    /// A search over `open`.
    #[inline(always)]
    pub fn new(open: &'a Blocks<S>) -> Self {
        let flood = Flood::new(open);
        Self([flood.clone(), flood])
    }

    /// The steps between two different open cells, if there is a way.
    ///
    /// The first cell that the balls share is on the rim of the one that stood still: were it
    /// inside, they would have met a level sooner.
    #[inline(always)]
    pub fn distance(&mut self, a: Pos, b: Pos) -> Option<u32> {
        for (flood, source) in self.0.iter_mut().zip([a, b]) {
            flood.start(source);
        }
        let [moving, still] = &mut self.0;
        let (mut moving, mut still) = (moving, still);
        loop {
            if still.active().len() < moving.active().len() {
                std::mem::swap(&mut moving, &mut still);
            }
            if moving.active().is_empty() {
                return None;
            } else if let Some((steps, _)) = moving.advance_to(&*still) {
                return Some(steps + still.level());
            }
        }
    }
}
