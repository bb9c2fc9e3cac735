//! Distances to one goal from cells that lie near each other, as a walking agent asks for them.
//!
//! Along a segment, the length of the way through one portal is a V: it falls by 1 a cell towards the
//! portal, and rises after it. So is that of a way which meets no stop. A query writes the least of those
//! Vs into a *window*, which is one vector of cells in a row. The next queries there only read a lane.
//!
//! ```text
//! through one portal    9 8 7 6 7 8 9 . .
//! through another       . . . . . 9 8 7 8
//! the window            9 8 7 6 7 8 8 7 8 # # ? ? ?      with its walls, and cells still unknown
//! ```

use std::hint::select_unpredictable;

use gridbench_grid::bits::Ranks;
use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, dispatch};

use crate::index::{Engine, Index, Loops};
use crate::junctions::End;
use crate::lengths::{Length, Vector};
use crate::runs::{Cell, Span};
use crate::{CLOSED, NO_WAY};

/// The rows that have a window: an agent's own, those above and below, and the one that it comes from.
const ROWS: usize = 4;
/// The cells of a window.
const WIDTH: u32 = u16::WIDTH as u32;
/// The sets of portals that are remembered. A cell and its four neighbours seldom have over three.
const PORTAL_SETS: usize = 4;
/// A lane holds this much more than its answer, so that [`CLOSED`] wraps around to 0. It is `FAR` for a
/// cell that is unknown, out of reach or too far for 16 bits.
const BIAS: u32 = CLOSED.wrapping_neg();

const LANE_NUMBERS: [u16; WIDTH as usize] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
    26, 27, 28, 29, 30, 31,
];

/// What the queries for one goal remember.
#[derive(Clone)]
#[repr(C)]
pub struct Memo {
    /// The first cell of each window.
    origins: [u32; ROWS],
    /// 2^32 over the map's columns. Multiplying by it gives about the row of a cell.
    reciprocal: u64,
    goal: Cell,
    windows: [[u16; WIDTH as usize]; ROWS],
    portals: [Portals; PORTAL_SETS],
}

#[derive(Clone, Copy)]
struct Portals {
    /// The labels of four portals.
    labels: [u32; 4],
    /// The steps from each to the goal, less the goal's `base`.
    onward: [u16; 4],
}

/// The cells of one segment that lie in a window.
#[derive(Clone, Copy)]
struct Stretch {
    cells: Span,
    /// The window's first cell.
    origin: Cell,
}

impl Memo {
    /// Nothing remembered yet about the open cell `goal` of `grid`.
    pub fn new(grid: &Grid, goal: u32) -> Self {
        Self {
            // No map has such a cell.
            origins: [1 << 31; ROWS],
            reciprocal: (1u64 << 32).div_ceil(grid.size().cols().into()),
            goal: goal as Cell,
            windows: [[u16::FAR; _]; ROWS],
            portals: [Portals { labels: [u32::MAX; 4], onward: [0; 4] }; PORTAL_SETS],
        }
    }

    /// The steps from `cell` to the goal, or [`CLOSED`], if that is remembered. It may be any number.
    #[inline(always)]
    pub fn recall(&self, cell: u32) -> Option<u32> {
        let slot = self.slot(cell);
        let lane = *self.windows[slot].get(cell.wrapping_sub(self.origins[slot]) as usize)?;
        (lane != u16::FAR).then(|| u32::from(lane).wrapping_sub(BIAS))
    }

    #[inline(always)]
    fn slot(&self, cell: u32) -> usize {
        ((u64::from(cell) * self.reciprocal) >> 32) as usize % ROWS
    }

    /// Moves a window to `cell` unless it is there. It then writes the `lanes` of the cells that neither
    /// a wall nor one of `starts` parts from it.
    #[inline(always)]
    fn learn<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        starts: &Ranks,
        cell: u32,
        lanes: impl FnOnce(&mut Self, Stretch) -> Vector<S, u16>,
    ) {
        let slot = self.slot(cell);
        let offset = cell.wrapping_sub(self.origins[slot]);
        let (lane, kept) = (lane_for(offset).min(cell), usize::from(offset < WIDTH) * u16::WIDTH);
        let origin = cell - lane;
        let open = grid.bits().window(origin as usize) as u32;
        let mut window = Vector::of_lanes(simd, self.windows[slot]).first(kept).zero_unless(open);
        if open >> lane & 1 == 1 {
            let starts = starts.window(origin as usize) as u32;
            let first = lane - ((starts | 1) << (WIDTH - 1 - lane)).leading_zeros();
            let last = lane + ((open & !starts) >> lane >> 1).trailing_ones();
            let cells = Span { first: (origin + first) as Cell, last: (origin + last) as Cell };
            let new = lanes(self, Stretch { cells, origin: origin as Cell });
            window = window.min(new.between(first as usize, last as usize));
        }
        (self.windows[slot], self.origins[slot]) = (window.to_lanes(), origin);
    }
}

/// The lane that a cell gets, if it lies `offset` cells after the first of its row's window. An agent that
/// walks off one end will go on, so the new window keeps only the two cells behind it.
#[inline(always)]
fn lane_for(offset: u32) -> u32 {
    let lane = select_unpredictable(offset < WIDTH, offset, WIDTH / 2);
    let lane = select_unpredictable(offset == WIDTH, 2, lane);
    select_unpredictable(offset == u32::MAX, WIDTH - 3, lane)
}

impl Stretch {
    /// The V that has `steps` at the cell with the low 16 bits of `lowest`.
    #[inline(always)]
    fn way<S: Simd>(self, simd: S, lowest: Cell, steps: u16) -> Vector<S, u16> {
        Vector::of_lanes(simd, LANE_NUMBERS).steps_to(lowest - self.origin).after(steps)
    }

    /// The lanes of the V that has these steps from the stretch's two ends. Either may be [`NO_WAY`].
    #[inline(always)]
    fn across<S: Simd>(self, simd: S, [at_first, at_last]: [u32; 2]) -> Vector<S, u16> {
        if at_first.max(at_last) == NO_WAY {
            return Vector::far(simd);
        }
        let Span { first, last } = self.cells;
        let falling = (first.abs_diff(last) + at_first - at_last) / 2;
        self.way(simd, first + falling as Cell, u16::of(at_first - falling + BIAS))
    }
}

impl Index {
    /// The steps from the cell `from` to the goal of `memo`, or [`NO_WAY`] or [`CLOSED`]. `grid` is the map
    /// of this index. Try [`Memo::recall`] first.
    #[inline]
    pub fn toward(&self, grid: &Grid, memo: &mut Memo, from: u32) -> u32 {
        match &self.engine {
            Engine::Short(loops) => dispatch!(self.level, simd => {
                memo.learn(simd, grid, &loops.table.numbers, from, #[inline(always)] |memo, stretch| {
                    loops.toward(simd, memo, stretch)
                });
            }),
            Engine::Trees(trees) => dispatch!(self.level, simd => {
                memo.learn(simd, grid, trees.run_starts(), from, #[inline(always)] |memo, stretch| {
                    stretch.across(simd, trees.ends_to(stretch.cells, memo.goal))
                });
            }),
            Engine::Long(_) => {}
        }
        memo.recall(from).unwrap_or_else(|| self.beyond_a_lane(grid, from, memo.goal as u32))
    }

    #[cold]
    fn beyond_a_lane(&self, grid: &Grid, from: u32, goal: u32) -> u32 {
        if grid.bits().get(from as usize) { self.distance(from, goal) } else { CLOSED }
    }
}

impl Loops<u16> {
    #[inline(always)]
    fn toward<S: Simd>(&self, simd: S, memo: &mut Memo, stretch: Stretch) -> Vector<S, u16> {
        let (Self { within, junctions, table }, Span { first, last }) = (self, stretch.cells);
        let (own, goal) = (table.get(first), table.end(memo.goal));
        let known = &mut memo.portals[slot_of(own.labels)];
        // A cell without portals has the labels of the first stop, but not its ancestors.
        if known.labels != own.labels && own.has_portals() {
            let shared = junctions.shared(own, goal.segment);
            let onward = junctions.labels.meet_each(simd, own.labels, goal.portals(simd), shared);
            *known = Portals { labels: own.labels, onward };
        }
        let mut lanes = Vector::far(simd);
        for portal in 0..4 {
            let steps = own.steps[portal].plus(known.onward[portal]);
            lanes = lanes.min(stretch.way(simd, own.nearest[portal].into(), steps));
        }
        lanes = lanes.after(u16::of(own.base + goal.segment.base + BIAS));
        if own.is_near(goal.segment) {
            let at_first = junctions.in_channel(simd, End { cell: first, segment: own }, goal);
            let at_last = junctions.in_channel(simd, End { cell: last, segment: own }, goal);
            lanes = lanes.min(stretch.across(simd, [at_first, at_last]));
            if own.piece == goal.segment.piece {
                lanes = lanes.min(stretch.across(simd, within.ends_to(stretch.cells, goal.cell)));
            }
        }
        lanes
    }
}

#[inline(always)]
fn slot_of([a, b, c, d]: [u32; 4]) -> usize {
    // Multiplying by 2^32 over the golden ratio scatters near numbers.
    let hash = a.wrapping_add(b).wrapping_add(c).wrapping_add(d).wrapping_mul(0x9E37_79B9);
    (hash >> (32 - PORTAL_SETS.ilog2())) as usize
}
