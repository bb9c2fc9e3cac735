//! Floods from both ends of a path, which cover two small discs in place of one large one.

use std::sync::Arc;

use crate::Pos;
use crate::blocks::{Blocks, CORE};
use crate::search::flood::FloodOver;
use crate::search::pace::Pace;
use crate::simd::Simd;

/// The most visits of one flood before its pace is first judged.
const FIRST_LOOK: u64 = 64;
/// On a smaller map it is judged sooner, after one visit for so many cells of the map and of pace.
const CELLS_A_LOOK: u64 = 128;

/// A reusable search between two cells of one map.
pub struct Bidirectional<S: Simd>([FloodOver<S, Arc<Blocks<S>>>; 2]);

/// Why floods stopped before they met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// They had used up their visits.
    OverBudget,
    /// They gained too few cells at a visit.
    TooSlow,
}

impl<S: Simd> Bidirectional<S> {
    /// A search over `open`.
    #[inline(always)]
    pub fn new(open: Blocks<S>) -> Self {
        let flood = FloodOver::new(Arc::new(open));
        Self([flood.clone(), flood])
    }

    /// The level that it runs at.
    #[inline(always)]
    pub fn simd(&self) -> S {
        self.0[0].open().simd
    }

    /// The visits of the last search.
    #[inline(always)]
    pub fn visits(&self) -> u64 {
        self.0[0].visits() + self.0[1].visits()
    }

    /// The steps between two different open cells, if there is a way. It stops after `most_visits`,
    /// or if a flood gains fewer than `least_pace` cells at a visit.
    ///
    /// The first cell that the balls share is on the rim of the one that stood still: were it
    /// inside, they would have met a level sooner.
    #[inline(always)]
    pub fn distance(
        &mut self,
        a: Pos,
        b: Pos,
        most_visits: u64,
        least_pace: u64,
    ) -> Result<Option<u32>, Stopped> {
        let cells = self.0[0].open().boards.len() as u64 * u64::from(CORE * CORE);
        for (flood, source) in self.0.iter_mut().zip([a, b]) {
            flood.start(source);
        }
        let first_look = (cells / (CELLS_A_LOOK * least_pace.max(1))).clamp(4, FIRST_LOOK);
        let ([moving, still], [pace, other_pace]) =
            (&mut self.0, &mut [Pace::new(first_look), Pace::new(first_look)]);
        let (mut moving, mut still) = ((moving, pace), (still, other_pace));
        loop {
            if still.0.active().len() < moving.0.active().len() {
                std::mem::swap(&mut moving, &mut still);
            }
            let (flood, pace) = &mut moving;
            if flood.active().is_empty() {
                return Ok(None);
            } else if let Some((steps, _)) = flood.advance_to(&*still.0) {
                return Ok(Some(steps + still.0.level()));
            } else if flood.visits() + still.0.visits() > most_visits {
                return Err(Stopped::OverBudget);
            } else if pace.look(flood).is_some_and(|pace| pace < least_pace) {
                return Err(Stopped::TooSlow);
            }
        }
    }
}
