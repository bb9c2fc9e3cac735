//! Distances to one goal from cells that lie near each other, as a walking agent asks for them.
//!
//! Nearby cells mostly have the same four portals. So the steps from those portals to the goal are
//! remembered, and the next query only adds the steps from its cell to each portal.

use gridbench_grid::dispatch;
use gridbench_grid::simd::Simd;

use crate::index::{Engine, Index, Loops};
use crate::lengths::Vector;
use crate::runs::Cell;

/// How many sets of portals are remembered. A cell and its four neighbours seldom have more than
/// three.
const PORTAL_SETS: usize = 4;

/// What the queries for one goal remember.
#[derive(Clone)]
pub struct Memo {
    goal: u32,
    portals: [Portals; PORTAL_SETS],
}

#[derive(Clone, Copy)]
struct Portals {
    /// The labels of the four portals, which identify them.
    labels: [u32; 4],
    /// The steps from each portal to the goal, minus the `base` of the goal's segment.
    onward: [u16; 4],
}

impl Memo {
    /// Returns an empty memo for the open cell `goal`.
    pub fn new(goal: u32) -> Self {
        Self { goal, portals: [Portals { labels: [u32::MAX; 4], onward: [0; 4] }; PORTAL_SETS] }
    }
}

impl Index {
    /// Returns the steps from the open cell `from` to the goal of `memo`, or `NO_WAY`.
    #[inline]
    pub fn toward(&self, memo: &mut Memo, from: u32) -> u32 {
        match &self.engine {
            Engine::Short(loops) => dispatch!(self.level, simd => loops.toward(simd, memo, from)),
            _ => self.distance(from, memo.goal),
        }
    }
}

impl Loops<u16> {
    #[inline(always)]
    fn toward(&self, simd: impl Simd, memo: &mut Memo, from: u32) -> u32 {
        let Self { within, junctions, table } = self;
        let (own, goal) = (table.end(from as Cell), table.end(memo.goal as Cell));
        let labels = own.segment.labels;
        // A cell without portals has the labels of the first stop, and must not be confused with
        // it.
        if own.segment.is_near(goal.segment) || !own.segment.has_portals() {
            return junctions.distance_by_any_way(simd, within, own, goal);
        }
        let known = &mut memo.portals[slot_of(labels)];
        if known.labels != labels {
            let shared = junctions.shared(own.segment, goal.segment);
            let onward = junctions.labels.meet_each(simd, labels, goal.portals(simd), shared);
            *known = Portals { labels, onward };
        }
        let to_portals = own.segment.steps(simd, own.cell);
        own.total(goal, to_portals.plus(Vector::of_four(simd, known.onward)).least())
    }
}

#[inline(always)]
fn slot_of([a, b, c, d]: [u32; 4]) -> usize {
    // Multiplying by 2^32 divided by the golden ratio scatters numbers that are close together.
    let hash = a.wrapping_add(b).wrapping_add(c).wrapping_add(d).wrapping_mul(0x9E37_79B9);
    (hash >> (32 - PORTAL_SETS.ilog2())) as usize
}
