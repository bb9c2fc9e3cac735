//! Distances to one goal from cells that lie near each other, as a walking agent asks for them.
//!
//! Such cells mostly have the same portals. So the steps from the portals to the goal are remembered,
//! and a query only adds the steps from the cell to those.

use gridbench_grid::simd::Simd;
use gridbench_grid::{dispatch, vectorized};

use crate::NO_WAY;
use crate::index::{Engine, Index, Loops};
use crate::junctions::End;
use crate::runs::Cell;
use crate::segments::Segment;

/// The sets of portals that are remembered. A cell and its four neighbours seldom have over three.
const SLOTS: usize = 8;

/// What the queries for one goal remember.
#[derive(Clone)]
pub struct Memo {
    goal: Cell,
    /// The goal's piece, its channel and its `base`, once there has been a query.
    goal_segment: Option<[u32; 3]>,
    slots: [Slot; SLOTS],
}

#[derive(Clone, Copy)]
struct Slot {
    /// The labels of four portals.
    labels: [u32; 4],
    /// The steps from each to the goal, less the goal's `base`.
    onward: [u16; 4],
}

impl Memo {
    /// Nothing remembered yet about the open cell `goal`.
    pub fn new(goal: u32) -> Self {
        let slots = [Slot { labels: [u32::MAX; 4], onward: [0; 4] }; SLOTS];
        Self { goal: goal as Cell, goal_segment: None, slots }
    }
}

impl Index {
    /// The steps from the open cell `from` to the goal of `memo`, or [`NO_WAY`].
    #[inline]
    pub fn toward(&self, memo: &mut Memo, from: u32) -> u32 {
        match &self.engine {
            Engine::Short(loops) => {
                dispatch!(self.level, simd => loops.toward(simd, memo, from as Cell))
            }
            _ => self.distance(from, memo.goal as u32),
        }
    }
}

impl Loops<u16> {
    #[inline(always)]
    fn toward(&self, simd: impl Simd, memo: &mut Memo, from: Cell) -> u32 {
        let end = self.table.end(from);
        let Segment { labels, piece, channel, base, .. } = *end.segment;
        let slot = &memo.slots[slot_of(labels)];
        match memo.goal_segment {
            Some(goal) if (slot.labels == labels) & (piece != goal[0]) & (channel != goal[1]) => {
                let steps = end.segment.least_through(from, slot.onward);
                if steps == u16::MAX { NO_WAY } else { base + goal[2] + u32::from(steps) }
            }
            _ => self.toward_slowly(simd, memo, end),
        }
    }

    /// Remembers the portals of `end`, and tries the ways that meet no stop too.
    #[inline(never)]
    fn toward_slowly(&self, simd: impl Simd, memo: &mut Memo, end: End<u16>) -> u32 {
        vectorized!(simd, {
            let (Self { within, junctions, table }, own) = (self, end.segment);
            let (goal, slot) = (table.end(memo.goal), &mut memo.slots[slot_of(own.labels)]);
            memo.goal_segment = Some([goal.segment.piece, goal.segment.channel, goal.segment.base]);
            // A cell without portals has the labels of the first stop, but not its ancestors.
            if slot.labels != own.labels && own.has_portals() {
                let shared = junctions.shared(own, goal.segment);
                let onward =
                    junctions.labels.meet_each(simd, own.labels, goal.portals(simd), shared);
                *slot = Slot { labels: own.labels, onward };
            }
            let mut steps = end.total(goal, own.least_through(end.cell, slot.onward));
            if own.is_near(goal.segment) {
                steps = steps.min(junctions.in_channel(simd, end, goal));
                if own.piece == goal.segment.piece {
                    steps = steps.min(within.distance(end.cell, goal.cell));
                }
            }
            steps
        })
    }
}

#[inline(always)]
fn slot_of([a, b, c, d]: [u32; 4]) -> usize {
    // Multiplying by 2^32 over the golden ratio scatters near numbers.
    (a.wrapping_add(b).wrapping_add(c).wrapping_add(d).wrapping_mul(0x9E37_79B9)
        >> (32 - SLOTS.ilog2())) as usize
}
