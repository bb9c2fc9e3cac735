//! Breadth-first search over blocks, eight levels at a visit, that charts the distances.
//!
//! It is the plan of [`gridbench_grid::search::flood`]: load a block with its halo, grow the ball
//! in registers, and publish the core once all blocks have had their visit. That one finds the
//! nearest of a few cells and stops. This one covers whole islands, many times each, so it pays to
//! convert each block to the layout of [`colours`], when the frontier first comes to it.
//!
//! Threads share a search by columns of blocks. Each has a flood of its own, which visits only its
//! columns, and hears of the others' edges through a [`Front`].

use gridbench_grid::bits::ones;
use gridbench_grid::blocks::{CORE, HALO};
use gridbench_grid::board::Board;
use gridbench_grid::numbers::{Numbers, USUAL_PLACES};
use gridbench_grid::simd::Simd;

use super::chart::Chart;
use super::colours::{self, BLACK, Both, Half, WHITE, columns, in_every_band, step};
use crate::{Grid, Pos};

/// The levels of one visit.
pub(super) const LEAP: u32 = HALO;

/// Columns of blocks are dealt to the threads this many at a time. A frontier is a diagonal line,
/// so each thread gets a like part of it.
const STRIPE: usize = 8;

/// A block of the island.
pub(super) struct Block<S: Simd> {
    land: Both<S>,
    pub(super) candidates: Both<S>,
    /// The top left of its core.
    pub(super) corner: Pos,
    index: usize,
    /// Whether another thread has the column beside it.
    is_on_edge: bool,
    /// Whether the search writes `chart`.
    pub(super) is_charted: bool,
    pub(super) chart: Chart<S>,
    /// Lower bounds on the eccentricities.
    pub(super) bounds: Numbers<S, 8>,
}

/// What a visit found.
#[derive(Clone, Copy)]
pub(super) struct Front<S: Simd> {
    /// The black cells within the radius.
    ball: Half<S>,
    index: usize,
    /// A bit for each of the 3 x 3 blocks that has the frontier in its core or halo.
    in_sight: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    /// The last leap that the block was listed for, or [`NEVER`].
    listed: u64,
    /// Its place in `blocks`, or [`NOWHERE`].
    place: u32,
}

/// For a block without land, or of another thread.
const NEVER: u64 = u64::MAX;
const NOWHERE: u32 = u32::MAX;

/// One thread's share of a search.
pub(super) struct Flood<'a, S: Simd> {
    pub(super) simd: S,
    grid: &'a Grid,
    is_shared: bool,
    /// Indices run over the map's blocks in reading order, and over empty ones around it.
    stride: usize,
    slots: Vec<Slot>,
    balls: Vec<Half<S>>,
    /// The blocks that this island's searches have come to.
    pub(super) blocks: Vec<Block<S>>,
    active: Vec<usize>,
    /// What the last leap found.
    pub(super) fronts: Vec<Front<S>>,
    /// Those of them that other threads need.
    pub(super) sent: Vec<Front<S>>,
    /// The indices of the fronts from outside, whose balls the next search must clear.
    received: Vec<usize>,
    leaps: u64,
    /// The digits of the charts that have had to allocate.
    pub(super) extra_digits: usize,
}

/// The blocks of `grid`, down and across.
pub(super) fn extent(grid: &Grid) -> (usize, usize) {
    (grid.size().rows().div_ceil(CORE) as usize, grid.size().cols().div_ceil(CORE) as usize)
}

impl<'a, S: Simd> Flood<'a, S> {
    /// The share of `thread`, of so many `threads`.
    #[inline(always)]
    pub(super) fn new(simd: S, grid: &'a Grid, thread: usize, threads: usize) -> Self {
        let (down, across) = extent(grid);
        let (stride, mut owned) = (across + 1, 0);
        let mut slots = vec![Slot { listed: NEVER, place: NOWHERE }; stride * (down + 2) + 1];
        for col in (0..across).filter(|col| col / STRIPE % threads == thread) {
            (1..=down).for_each(|row| slots[row * stride + col + 1].listed = 0);
            owned += down;
        }
        Self {
            simd,
            grid,
            is_shared: threads > 1,
            stride,
            balls: vec![Half::empty(simd); slots.len()],
            slots,
            blocks: Vec::with_capacity(owned),
            active: Vec::new(),
            fronts: Vec::with_capacity(8),
            sent: Vec::new(),
            received: Vec::new(),
            leaps: 0,
            extra_digits: 0,
        }
    }

    /// The front of the black cell at `pos` alone.
    #[inline(always)]
    pub(super) fn seed(&self, Pos { row, col }: Pos) -> Front<S> {
        let index = (row / CORE + 1) as usize * self.stride + (col / CORE + 1) as usize;
        let mut cell = Both::empty(self.simd);
        cell.toggle(colours::bit(Pos::new(row, col)));
        let ball = cell.unzip().0;
        Front { ball, index, in_sight: in_sight_of(self.simd, ball) }
    }

    /// Forgets the last search.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for index in self.blocks.iter().map(|block| block.index).chain(self.received.drain(..)) {
            for index in [index - self.stride, index, index + self.stride] {
                self.balls[index] = Half::empty(self.simd);
            }
        }
        self.fronts.clear();
        self.sent.clear();
    }

    /// Forgets the island, after [`clear`](Self::clear).
    pub(super) fn leave(&mut self) {
        self.blocks.iter().for_each(|block| self.slots[block.index].place = NOWHERE);
        self.blocks.clear();
        self.extra_digits = 0;
    }

    /// Takes in its own last fronts and those from `outside`, then grows the ball from `level`.
    #[inline(always)]
    pub(super) fn leap(&mut self, level: u32, outside: &[Front<S>]) {
        let listed = self.publish(outside);
        self.fronts.clear();
        self.sent.clear();
        let simd = self.simd;
        for at in 0..listed {
            let index = self.active[at];
            if self.slots[index].place == NOWHERE && !self.add_block(index) {
                continue;
            }
            let block = &mut self.blocks[self.slots[index].place as usize];
            if block.is_charted && block.chart.is_unprepared(level) {
                let before = block.chart.distances.digits.capacity();
                block.chart.prepare(simd, level);
                if block.chart.distances.digits.capacity() > before {
                    self.extra_digits += block.chart.distances.digits.capacity()
                        - if before > USUAL_PLACES { before } else { 0 };
                }
            }
            let (black, white) = block.land.unzip();
            let beside = &self.balls[index - 1..index + 2];
            let halo = in_every_band(simd, columns(0, HALO));
            let halo = halo.select(beside[0] >> (CORE / 2), beside[2] << (CORE / 2));
            let b0 = in_every_band(simd, columns(HALO, CORE)).select(beside[1], halo);
            let b1 = step::<S, BLACK>(simd, b0, white);
            let b2 = step::<S, WHITE>(simd, b1, black);
            let b3 = step::<S, BLACK>(simd, b2, white);
            let b4 = step::<S, WHITE>(simd, b3, black);
            let b5 = step::<S, BLACK>(simd, b4, white);
            let b6 = step::<S, WHITE>(simd, b5, black);
            let b7 = step::<S, BLACK>(simd, b6, white);
            let b8 = step::<S, WHITE>(simd, b7, black);
            if block.is_charted {
                block.chart.record(simd, level, &[b0, b1, b2, b3, b4, b5, b6, b7, b8]);
            }
            self.fronts.push(Front { ball: b8, index, in_sight: in_sight_of(simd, b8 - b6) });
            if block.is_on_edge {
                self.sent.extend(self.fronts.last());
            }
        }
    }

    /// Writes each front to its block and to the halos above and below. Lists the blocks that have
    /// a frontier in sight, and gives their number.
    #[inline(always)]
    fn publish(&mut self, outside: &[Front<S>]) -> usize {
        let Self { stride, slots, balls, active, fronts, .. } = self;
        if !outside.is_empty() {
            fronts.extend_from_slice(outside);
            self.received.extend(outside.iter().map(|front| front.index));
        }
        if active.len() < 9 * fronts.len() {
            active.resize(18 * fronts.len(), 0);
        }
        self.leaps += 1;
        let (stride, leap, mut count) = (*stride, self.leaps, 0);
        let offsets: [usize; 9] = std::array::from_fn(|side| side % 3 * stride + side / 3);
        for &Front { ref ball, index, in_sight } in &*fronts {
            let column = &mut balls[index - stride..][..2 * stride + 1];
            column[stride] = column[stride] | *ball;
            for row in 0..HALO / 2 {
                let (top, bottom) = (row, (HALO + CORE) / 2 + row);
                column[0].set_row(bottom, column[stride].row(top + HALO / 2));
                column[2 * stride].set_row(top, column[stride].row(bottom - HALO / 2));
            }
            // Whether a block is listed already is too random to branch on: write it, then count.
            for side in ones(in_sight.into()) {
                let next = index - stride - 1 + offsets[side as usize];
                let last = slots[next].listed;
                (active[count], slots[next].listed) = (next, last.max(leap));
                count += usize::from(last < leap);
            }
        }
        count
    }

    /// False if its core has no land.
    #[inline(always)]
    fn add_block(&mut self, index: usize) -> bool {
        let (simd, row, col) = (self.simd, index / self.stride - 1, index % self.stride - 1);
        let corner = Pos::new(row as u32 * CORE, col as u32 * CORE);
        let land = colours::read(simd, self.grid, corner);
        if (land & colours::core(simd)).is_empty() {
            self.slots[index].listed = NEVER;
            return false;
        }
        self.slots[index].place = self.blocks.len() as u32;
        let is_on_edge = self.is_shared && (col + 1) % STRIPE < 2;
        // Unlike `push`, this builds it in place, and so leaves the room for its digits untouched.
        self.blocks.resize_with(self.blocks.len() + 1, || Block {
            land,
            candidates: Both::empty(simd),
            corner,
            index,
            is_on_edge,
            is_charted: true,
            chart: Chart::new(simd),
            bounds: Numbers::zero(simd),
        });
        true
    }
}

/// A bit for each of the 3 x 3 blocks that see the core's part of `frontier`. Bits go down the left
/// column first.
#[inline(always)]
fn in_sight_of<S: Simd>(simd: S, frontier: Half<S>) -> u32 {
    /// From the bands with a frontier to the blocks above, level and below.
    const COLUMN: [u8; 256] = {
        let (mut blocks, mut bands) = ([0; 256], 0);
        while bands < 256 {
            blocks[bands] =
                (bands >> 1 & 1 | ((bands & 0x7E != 0) as usize) << 1 | bands >> 4 & 4) as u8;
            bands += 1;
        }
        blocks
    };
    let (frontier, mut blocks) = (frontier.flattened(), 0);
    for seen in [columns(CORE, HALO), columns(HALO, CORE), columns(HALO, HALO)] {
        let seen: Board<S, 1> = in_every_band(simd, seen);
        blocks = blocks << 3 | u32::from(COLUMN[usize::from((frontier & seen).bands())]);
    }
    blocks
}
