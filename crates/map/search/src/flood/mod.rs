//! A *flood*: breadth-first search over blocks of 48 x 48 cells, which advances a block by eight
//! levels at a time.
//!
//! A block's own cells are its *core*. Around them lies a *halo* that is 8 cells deep, and holds a
//! copy of the neighbouring blocks' cells. Nothing from beyond the halo can reach the core in 8
//! steps. So a *visit* loads one block with its halo, and takes 8 steps in registers without
//! looking at any other block.
//!
//! The cells that the search has reached are its *ball*. A *leap* visits every block that the
//! frontier is in, which grows the ball by 8 levels. It then *publishes* the result, by copying the
//! new cores into the halos around them.
//!
//! Colour the map like a chessboard. Every step changes colour, so a ball stores only its black
//! cells, and the white ones follow from them in one step.
//!
//! A block is read from the map when the frontier first comes to it, so a short search on a huge
//! map is cheap.

pub mod layout;

use gridbench_grid::bits::ones;
use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos};

use self::layout::{BLACK, Both, CORE, HALO, OneColour, WHITE, columns, in_every_band, step};
use crate::board::Board;

/// The levels of one leap.
pub const LEAP: u32 = HALO;

/// On a map with a side of fewer cells, blocks would be mostly empty.
const LEAST_SIDE: u32 = CORE / 2;

/// The balls of one visit. Entry `i` has the cells of one colour within `level + i` of the source:
/// black if `i` is even. They are exact in the core, and may lack cells in the halo.
pub type Balls<S> = [OneColour<S>; LEAP as usize + 1];

/// A block that the frontier has come to, with what the caller keeps for it.
pub struct Block<S: Simd, T> {
    /// Its open cells.
    pub land: Both<S>,
    /// What the [`Visitor`] keeps for it.
    pub data: T,
    /// The top left of its core.
    pub corner: Pos,
    /// Its place among all the blocks of the map.
    pub index: usize,
    /// The last search that visited it.
    search: u64,
}

/// What a search does with its blocks. Closures might not be inlined, and would then lose the CPU
/// features of their caller, so every method must be `#[inline(always)]`.
pub trait Visitor<S: Simd> {
    /// What it keeps for each block.
    type Data;

    /// Returns the data of a new block, whose core starts at `corner`.
    fn load(&mut self, corner: Pos) -> Self::Data;
    /// Runs before a visit. Work that calls a function belongs here: in [`see`](Self::see), a call
    /// would push the balls out of registers.
    #[inline(always)]
    fn prepare(&mut self, _data: &mut Self::Data, _level: u32) {}
    /// Sees the balls of a visit that began at `level`.
    fn see(&mut self, block: &mut Block<S, Self::Data>, level: u32, balls: &Balls<S>);
}

/// The result of one visit, to be written to its block and to the halos around.
#[derive(Clone, Copy)]
struct Front<S: Simd> {
    /// The black cells that the search has reached.
    ball: OneColour<S>,
    index: usize,
    /// A bit for each of the 3 x 3 blocks around this one, set if the frontier is in its core or
    /// halo.
    in_sight: u32,
}

#[derive(Clone, Copy)]
struct Slot {
    /// The last leap that the block was listed for, or [`NEVER`].
    listed: u64,
    /// Its place in `blocks`, or [`NOWHERE`].
    place: u32,
}

/// The value of `Slot::listed` for a block without land, which is never visited.
const NEVER: u64 = u64::MAX;
const NOWHERE: u32 = u32::MAX;

/// A reusable search over one map.
pub struct Flood<S: Simd, T> {
    /// The SIMD level that it runs at.
    pub simd: S,
    /// The blocks that its searches have come to, in that order.
    pub blocks: Vec<Block<S, T>>,
    /// The radius of the ball.
    pub level: u32,
    /// The visits of this search so far.
    pub visits: u64,
    /// The index step from a block to the one below. Indices run in reading order, and include a
    /// border of empty blocks.
    stride: usize,
    slots: Vec<Slot>,
    balls: Vec<OneColour<S>>,
    /// The first `listed` of these are the blocks to visit next.
    active: Vec<usize>,
    listed: usize,
    /// The fronts of the last leap. They wait for `publish`, so that every visit of a leap starts
    /// from the same level.
    fronts: Vec<Front<S>>,
    /// The indices whose balls this search has written.
    touched: Vec<usize>,
    searches: u64,
    leaps: u64,
}

/// Returns whether `grid` is wide enough for blocks.
pub fn suits(grid: &Grid) -> bool {
    grid.size().rows().min(grid.size().cols()) >= LEAST_SIDE
}

/// Returns how many blocks `grid` has, down and across.
pub fn extent(grid: &Grid) -> (usize, usize) {
    (grid.size().rows().div_ceil(CORE) as usize, grid.size().cols().div_ceil(CORE) as usize)
}

impl<S: Simd, T> Flood<S, T> {
    /// Returns a search over `grid` that has not started.
    #[inline(always)]
    pub fn new(simd: S, grid: &Grid) -> Self {
        let (down, across) = extent(grid);
        let stride = across + 1;
        let mut slots = vec![Slot { listed: NEVER, place: NOWHERE }; stride * (down + 2) + 1];
        for row in 1..=down {
            slots[row * stride + 1..][..across].iter_mut().for_each(|slot| slot.listed = 0);
        }
        Self {
            simd,
            blocks: Vec::with_capacity(down * across),
            level: 0,
            visits: 0,
            stride,
            balls: vec![OneColour::empty(simd); slots.len()],
            slots,
            active: Vec::new(),
            listed: 0,
            fronts: Vec::with_capacity(8),
            touched: Vec::with_capacity(down * across + 4),
            searches: 1,
            leaps: 0,
        }
    }

    #[inline(always)]
    fn index(&self, Pos { row, col }: Pos) -> usize {
        (row / CORE + 1) as usize * self.stride + (col / CORE + 1) as usize
    }

    /// Returns the block whose core holds `pos`, if a search has loaded it.
    #[inline(always)]
    pub fn block(&self, pos: Pos) -> Option<&Block<S, T>> {
        self.blocks.get(self.slots[self.index(pos)].place as usize)
    }

    /// Returns the same block for changing it.
    #[inline(always)]
    pub fn block_mut(&mut self, pos: Pos) -> Option<&mut Block<S, T>> {
        let place = self.slots[self.index(pos)].place;
        self.blocks.get_mut(place as usize)
    }

    /// Returns the black cells that are reached on the block at `index`, as last published.
    #[inline(always)]
    pub fn ball(&self, index: usize) -> &OneColour<S> {
        &self.balls[index]
    }

    /// Returns the number of blocks that the next leap visits. It is 0 once the island is used up.
    #[inline(always)]
    pub fn listed(&self) -> usize {
        self.listed
    }

    /// Begins a new search from the open cell `source`. Balls hold black cells, so a white source
    /// is replaced by its neighbours, at level 1.
    #[inline(always)]
    pub fn start(&mut self, grid: &Grid, source: Pos) {
        self.clear();
        let level = (source.row + source.col) % 2;
        let (mut seeds, mut count) = ([source; 4], 1 - level as usize);
        for pos in grid.open_neighbours(source).take(4 * level as usize) {
            (seeds[count], count) = (pos, count + 1);
        }
        let block = |pos: &Pos| (pos.row / CORE, pos.col / CORE);
        for same_block in seeds[..count].chunk_by(|a, b| block(a) == block(b)) {
            let mut ball = OneColour::empty(self.simd);
            for bit in same_block.iter().map(|&pos| layout::bit(pos)) {
                ball.toggle(Pos::new(bit.row / 2, bit.col));
            }
            let (index, in_sight) = (self.index(same_block[0]), in_sight_of(self.simd, ball));
            self.fronts.push(Front { ball, index, in_sight });
            self.touched.push(index);
        }
        (self.level, self.visits) = (level, 0);
        self.publish();
    }

    /// Forgets the last search.
    #[inline(always)]
    fn clear(&mut self) {
        for index in self.touched.drain(..) {
            for index in [index - self.stride, index, index + self.stride] {
                self.balls[index] = OneColour::empty(self.simd);
            }
        }
        self.fronts.clear();
        self.searches += 1;
    }

    /// Drops the blocks whose core or halo holds `pos`, after the map has changed there. The next
    /// search that reaches them reads them again.
    pub fn forget(&mut self, pos: Pos) {
        let (down, across) = (self.slots.len() / self.stride - 2, self.stride - 1);
        let blocks_near = |cell: u32, count: usize| {
            (cell.saturating_sub(HALO) / CORE) as usize
                ..count.min(((cell + HALO) / CORE + 1) as usize)
        };
        for row in blocks_near(pos.row, down) {
            for col in blocks_near(pos.col, across) {
                let slot = &mut self.slots[(row + 1) * self.stride + col + 1];
                let Slot { place, .. } =
                    std::mem::replace(slot, Slot { listed: 0, place: NOWHERE });
                if place != NOWHERE {
                    self.blocks.swap_remove(place as usize);
                    if let Some(moved) = self.blocks.get(place as usize) {
                        self.slots[moved.index].place = place;
                    }
                }
            }
        }
    }

    /// Returns the memory that the search holds.
    pub fn bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block<S, T>>()
            + self.fronts.capacity() * size_of::<Front<S>>()
            + (self.active.capacity() + self.touched.capacity()) * size_of::<usize>()
            + size_of_val(&self.slots[..])
            + size_of_val(&self.balls[..])
    }

    /// Drops the loaded blocks.
    pub fn unload(&mut self) {
        self.blocks.iter().for_each(|block| self.slots[block.index].place = NOWHERE);
        self.blocks.clear();
    }

    /// Ends a leap. Writes its fronts to their blocks and to the halos above and below, and lists
    /// the blocks with a frontier in their core or halo.
    #[inline(always)]
    pub fn publish(&mut self) {
        let Self { stride, slots, balls, active, fronts, .. } = self;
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
        self.listed = count;
        self.fronts.clear();
    }

    /// Grows the ball by a leap on each listed block. A search that goes on must then
    /// [`publish`](Self::publish).
    #[inline(always)]
    pub fn leap(&mut self, grid: &Grid, visitor: &mut impl Visitor<S, Data = T>) {
        let (simd, level) = (self.simd, self.level);
        for at in 0..self.listed {
            let index = self.active[at];
            if self.slots[index].place == NOWHERE && !self.load(grid, index, visitor) {
                continue;
            }
            let block = &mut self.blocks[self.slots[index].place as usize];
            if block.search != self.searches {
                block.search = self.searches;
                self.touched.push(index);
            }
            visitor.prepare(&mut block.data, level);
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
            visitor.see(block, level, &[b0, b1, b2, b3, b4, b5, b6, b7, b8]);
            self.fronts.push(Front { ball: b8, index, in_sight: in_sight_of(simd, b8 - b6) });
        }
        self.visits += self.fronts.len() as u64;
        self.level += LEAP;
    }

    /// Reads a block from the map. Returns false if its core has no land.
    #[inline(always)]
    fn load(&mut self, grid: &Grid, index: usize, visitor: &mut impl Visitor<S, Data = T>) -> bool {
        let (row, col) = (index / self.stride - 1, index % self.stride - 1);
        let corner = Pos::new(row as u32 * CORE, col as u32 * CORE);
        let land = layout::read(self.simd, grid, corner);
        if (land & layout::core(self.simd)).is_empty() {
            self.slots[index].listed = NEVER;
            return false;
        }
        self.slots[index].place = self.blocks.len() as u32;
        // Unlike `push`, this builds the block in place, and so writes none of its unused room.
        self.blocks.resize_with(self.blocks.len() + 1, || {
            let data = visitor.load(corner);
            Block { land, data, corner, index, search: 0 }
        });
        true
    }
}

impl<S: Simd, T> Block<S, T> {
    /// Returns the position on the map of a `bit` of this block.
    #[inline]
    pub fn pos(&self, bit: Pos) -> Pos {
        let place = layout::place(bit);
        Pos::new(self.corner.row + place.row - HALO, self.corner.col + place.col - HALO)
    }
}

/// Returns a bit for each of the 3 x 3 blocks whose core or halo holds some of `frontier` within
/// this block's core. Bits go down the left column first.
#[inline(always)]
fn in_sight_of<S: Simd>(simd: S, frontier: OneColour<S>) -> u32 {
    /// For each set of bands with a frontier, a bit each for the block above, this one and below.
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
