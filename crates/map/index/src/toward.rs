//! Distances to one goal from cells that lie near each other, as a walking agent asks for them.
//!
//! Along a segment, the length of the way through one portal is a V: it falls by 1 a cell towards the
//! portal, and rises after it. So is that of a way which meets no stop. A query finds the lowest V at its
//! cell, and how far on either side that stays the lowest. The next queries there only read it.
//!
//! ```text
//! through one portal    9 8 7 6 7 8 9 . .
//! through another       . . . . . 9 8 7 8
//! the first holds for   ^---------^
//! ```

use std::hint::select_unpredictable;

use gridbench_grid::bits::Ranks;
use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, dispatch};

use crate::NO_WAY;
use crate::index::{Engine, Index, Loops};
use crate::junctions::End;
use crate::lengths::Length;
use crate::runs::{Cell, Span};

/// The rows that are remembered: an agent's own, those above and below, and the one that it comes from.
const ROWS: usize = 4;
/// The sets of portals that are remembered. A cell and its four neighbours seldom have over three.
const PORTAL_SETS: usize = 4;
/// Longer than any path.
const FAR: i32 = 1 << 28;

/// What the queries for one goal remember.
#[derive(Clone)]
#[repr(C)]
pub struct Memo {
    stretches: [Stretch; ROWS],
    /// 2^32 over the map's columns. Multiplying by it gives about the row of a cell.
    reciprocal: u64,
    goal: Cell,
    portals: [Portals; PORTAL_SETS],
}

/// The length of a way from each cell of a row: `steps` from the cell `lowest`, and 1 more a cell.
#[derive(Clone, Copy)]
struct Way {
    lowest: Cell,
    steps: i32,
}

/// Open cells in a row for which one way is the shortest.
#[derive(Clone, Copy)]
struct Stretch {
    first: u32,
    count: u32,
    way: Way,
}

#[derive(Clone, Copy)]
struct Portals {
    /// The labels of four portals.
    labels: [u32; 4],
    /// The steps from each to the goal, less the goal's `base`.
    onward: [u16; 4],
}

impl Memo {
    /// Nothing remembered yet about the open cell `goal` of `grid`.
    pub fn new(grid: &Grid, goal: u32) -> Self {
        Self {
            stretches: [Stretch { first: 0, count: 0, way: Way::NONE }; ROWS],
            reciprocal: (1u64 << 32).div_ceil(grid.size().cols().into()),
            goal: goal as Cell,
            portals: [Portals { labels: [u32::MAX; 4], onward: [0; 4] }; PORTAL_SETS],
        }
    }

    /// The steps from `cell` to the goal, if they are remembered. It may be any number.
    #[inline(always)]
    pub fn recall(&self, cell: u32) -> Option<u32> {
        let Stretch { first, count, way } = self.stretches[self.slot(cell)];
        (cell.wrapping_sub(first) < count).then(|| way.from(cell as Cell) as u32)
    }

    #[inline(always)]
    fn slot(&self, cell: u32) -> usize {
        ((u64::from(cell) * self.reciprocal) >> 32) as usize % ROWS
    }

    /// The steps from `cell` by the best of `ways`, which hold for all of `span`. It remembers that way.
    #[inline(always)]
    fn learn<const N: usize>(
        &mut self,
        cell: Cell,
        Span { mut first, mut last }: Span,
        ways: [Way; N],
    ) -> u32 {
        let mut best = ways[0];
        for way in ways {
            best = select_unpredictable(way.from(cell) < best.from(cell), way, best);
        }
        for way in ways {
            // A way that is shorter at its own lowest cell takes over where the two cross.
            let is_shorter = way.steps < best.from(way.lowest);
            let (sum, lead) = (way.lowest + best.lowest, way.steps - best.steps);
            last = select_unpredictable(
                is_shorter & (way.lowest > best.lowest),
                last.min((sum + lead) >> 1),
                last,
            );
            first = select_unpredictable(
                is_shorter & (way.lowest < best.lowest),
                first.max((sum - lead + 1) >> 1),
                first,
            );
        }
        if best.steps >= FAR {
            return NO_WAY;
        }
        self.stretches[self.slot(cell as u32)] =
            Stretch { first: first as u32, count: (last + 1 - first) as u32, way: best };
        best.from(cell) as u32
    }
}

impl Way {
    const NONE: Self = Self { lowest: 0, steps: FAR };

    #[inline(always)]
    fn from(self, cell: Cell) -> i32 {
        self.steps + (cell - self.lowest).abs()
    }

    /// The way that has these `steps` from the two ends of `span`. Either may be [`NO_WAY`].
    #[inline(always)]
    fn across(Span { first, last }: Span, steps: [u32; 2]) -> Self {
        let (at_first, at_last) =
            (steps[0].min(FAR as u32) as i32, steps[1].min(FAR as u32) as i32);
        let falling = (last - first + at_first - at_last) / 2;
        if at_first.max(at_last) == FAR {
            Self::NONE
        } else {
            Self { lowest: first + falling, steps: at_first - falling }
        }
    }
}

impl Index {
    /// The steps from the open cell `from` to the goal of `memo`, or [`NO_WAY`]. `grid` is the map of this
    /// index. Try [`Memo::recall`] first.
    #[inline]
    pub fn toward(&self, grid: &Grid, memo: &mut Memo, from: u32) -> u32 {
        let cell = from as Cell;
        match &self.engine {
            Engine::Short(loops) => {
                dispatch!(self.level, simd => loops.toward(simd, grid, memo, cell))
            }
            Engine::Trees(trees) => dispatch!(self.level, _simd => {
                let span = span_around(grid, trees.run_starts(), cell);
                memo.learn(cell, span, [Way::across(span, trees.ends_to(span, memo.goal))])
            }),
            Engine::Long(_) => self.distance(from, memo.goal as u32),
        }
    }
}

impl Loops<u16> {
    #[inline(always)]
    fn toward(&self, simd: impl Simd, grid: &Grid, memo: &mut Memo, cell: Cell) -> u32 {
        let Self { within, junctions, table } = self;
        let (own, goal, span) =
            (table.get(cell), table.end(memo.goal), span_around(grid, &table.numbers, cell));
        let known = &mut memo.portals[slot_of(own.labels)];
        // A cell without portals has the labels of the first stop, but not its ancestors.
        if known.labels != own.labels && own.has_portals() {
            let shared = junctions.shared(own, goal.segment);
            let onward = junctions.labels.meet_each(simd, own.labels, goal.portals(simd), shared);
            *known = Portals { labels: own.labels, onward };
        }
        let base = (own.base + goal.segment.base) as i32;
        let mut ways = [Way::NONE; 4];
        for (portal, way) in ways.iter_mut().enumerate() {
            let (lowest, steps) = own.way_to(portal, cell);
            let steps = steps.saturating_add(known.onward[portal]);
            *way = Way {
                lowest,
                steps: select_unpredictable(steps == u16::FAR, FAR, base + i32::from(steps)),
            };
        }
        let [a, b, c, d] = ways;
        if !own.is_near(goal.segment) {
            return memo.learn(cell, span, [a, b, c, d]);
        }
        let ends = [End { cell: span.first, segment: own }, End { cell: span.last, segment: own }];
        let in_channel =
            [junctions.in_channel(simd, ends[0], goal), junctions.in_channel(simd, ends[1], goal)];
        let in_piece = if own.piece == goal.segment.piece {
            within.ends_to(span, goal.cell)
        } else {
            [NO_WAY; 2]
        };
        memo.learn(
            cell,
            span,
            [a, b, c, d, Way::across(span, in_channel), Way::across(span, in_piece)],
        )
    }
}

/// The open cells around `cell` that lie in its word, with none of `starts` after the first of them.
#[inline(always)]
fn span_around(grid: &Grid, starts: &Ranks, cell: Cell) -> Span {
    let (word, bit) = (cell as usize / 64, cell % 64);
    let (starts, open) = (starts.word(word), grid.bits().words()[word]);
    let before = ((starts | 1) << (63 - bit)).leading_zeros();
    let after = ((open & !starts) >> bit >> 1).trailing_ones();
    Span { first: cell - before as Cell, last: cell + after as Cell }
}

#[inline(always)]
fn slot_of([a, b, c, d]: [u32; 4]) -> usize {
    // Multiplying by 2^32 over the golden ratio scatters near numbers.
    let hash = a.wrapping_add(b).wrapping_add(c).wrapping_add(d).wrapping_mul(0x9E37_79B9);
    (hash >> (32 - PORTAL_SETS.ilog2())) as usize
}
