//! Floods from both ends of a path, which cover two small discs in place of one large one.

use crate::Pos;
use crate::blocks::Blocks;
use crate::search::flood::Flood;
use crate::simd::Simd;

/// A reusable search between two cells of one map.
#[derive(Clone)]
pub struct Bidirectional<'a, S: Simd>([Flood<'a, S>; 2]);

impl<'a, S: Simd> Bidirectional<'a, S> {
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
