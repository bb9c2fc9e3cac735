//! Breadth-first search over blocks, eight levels at a visit.
//!
//! A visit loads one block with its halo, grows the ball eight times in registers, and writes the
//! core back. Only blocks with the frontier in sight are visited.
//!
//! A step changes the colour of a chessboard, so `ball` holds just the cells of the frontier's
//! colour: those within the radius whose distance has its parity. They come back every second step
//! by themselves, from their neighbours, which saves the operation that would keep them.

use std::ops::Deref;

use crate::Pos;
use crate::bits::{low_bits, ones};
use crate::blocks::{Block, Blocks, CORE, CORE_COLUMNS, HALO};
use crate::board::Board;
use crate::chequer::{Colour, Half};
use crate::simd::{LANES, Simd};

/// The levels of one [`Flood::advance`].
pub const LEAP: u32 = HALO;

/// What one visit did to one block. It is exact in the core, and may lack cells in the halo.
pub struct Visit<S: Simd> {
    /// The block.
    pub block: usize,
    /// The radius before the visit, a multiple of [`LEAP`].
    pub level: u32,
    /// The source's colour, which is that of the even `balls`.
    pub colour: Colour<S>,
    /// `balls[i]` is the one-colour ball of radius `level + i`.
    pub balls: [Half<S>; LEAP as usize + 1],
}

/// Sees every visit of a search. It is not a closure, because that might not be inlined.
pub trait Watcher<S: Simd> {
    /// Must be `#[inline(always)]`.
    fn see(&mut self, visit: &Visit<S>);
}

/// Cells to look for.
pub trait Wanted<S: Simd> {
    /// Those on `block`. Must be `#[inline(always)]`.
    fn on(&self, block: usize) -> Block<S>;
}

impl<S: Simd> Wanted<S> for Blocks<S> {
    #[inline(always)]
    fn on(&self, block: usize) -> Block<S> {
        self.boards[block]
    }
}

/// The cells within the radius that have its parity.
impl<S: Simd, B: Clone + Deref<Target = Blocks<S>>> Wanted<S> for FloodOver<S, B> {
    #[inline(always)]
    fn on(&self, block: usize) -> Block<S> {
        self.colour().join(self.ball[block], Half::empty(self.open.simd))
    }
}

/// A reusable search over one map.
pub type Flood<'a, S> = FloodOver<S, &'a Blocks<S>>;

/// The same with any pointer to the blocks, such as an `Arc`.
#[derive(Clone)]
pub struct FloodOver<S: Simd, B> {
    open: B,
    source: Pos,
    level: u32,
    /// For each block, the core's columns in all eight bands.
    ball: Vec<Half<S>>,
    active: Vec<usize>,
    /// What the visits of one leap found, held back so that each sees its neighbours as they were.
    grown: Vec<Half<S>>,
    /// The block of each of those, and who has its frontier in sight.
    news: Vec<(usize, u32)>,
    touched: Vec<usize>,
    /// For each block, the last leap that it was listed for, counted over all searches.
    listed: Vec<u64>,
    leap: u64,
    first_leap: u64,
    visits: u64,
}

impl<S: Simd, B: Clone + Deref<Target = Blocks<S>>> FloodOver<S, B> {
    /// A search over `open` that has not started.
    #[inline(always)]
    pub fn new(open: B) -> Self {
        let mut listed = Vec::with_capacity(open.boards.len());
        for &board in &open.boards {
            listed.push(if (board & open.core()).is_empty() { u64::MAX } else { 0 });
        }
        Self {
            source: Pos::new(0, 0),
            level: 0,
            ball: vec![Half::empty(open.simd); open.boards.len()],
            active: Vec::new(),
            grown: Vec::new(),
            news: Vec::new(),
            touched: Vec::new(),
            listed,
            leap: 0,
            first_leap: 0,
            visits: 0,
            open,
        }
    }

    #[inline(always)]
    fn colour(&self) -> Colour<S> {
        Colour::of(self.open.simd, self.source)
    }

    /// The map.
    #[inline(always)]
    pub fn open(&self) -> &Blocks<S> {
        &self.open
    }

    /// The radius of the ball.
    #[inline(always)]
    pub fn level(&self) -> u32 {
        self.level
    }

    /// The blocks that the next leap visits. None are left once the island is used up.
    #[inline(always)]
    pub fn active(&self) -> &[usize] {
        &self.active
    }

    /// The blocks that this search has visited or is about to, earliest first.
    #[inline(always)]
    pub fn touched(&self) -> &[usize] {
        &self.touched
    }

    /// The visits of this search so far.
    #[inline(always)]
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// About how many cells are within the radius. It takes a pass over the touched blocks.
    #[inline(always)]
    pub fn covered(&self) -> u64 {
        let (core, mut cells) = (self.open.core().unzip().0, 0);
        for &block in &self.touched {
            cells += 2 * u64::from((self.ball[block] & core).count());
        }
        cells
    }

    /// Begins a new search from the open cell `source`.
    #[inline(always)]
    pub fn start(&mut self, source: Pos) {
        self.start_from_all(&[source]);
    }

    /// Begins a new search from one or more open cells, which must all have the same colour. Those
    /// of one block must come together.
    #[inline(always)]
    pub fn start_from_all(&mut self, sources: &[Pos]) {
        let (stride, empty) = (self.open.stride(), Half::empty(self.open.simd));
        for block in self.touched.drain(..) {
            for block in [block - stride, block, block + stride] {
                self.ball[block] = empty;
            }
        }
        (self.source, self.level, self.first_leap) = (sources[0], 0, self.leap + 1);
        self.visits = 0;
        for &source in sources {
            let (block, place) = self.open.locate(source);
            // `publish` replaces halos, so it must see all of a block's sources at once.
            if self.news.last().is_none_or(|&(last, _)| last != block) {
                self.grown.push(empty);
                self.news.push((block, 0));
            }
            let (at, row) = (self.news.len() - 1, place.row / 2);
            let cells = &mut self.grown[at];
            cells.set_row(row, cells.row(row) | 1 << place.col);
            self.news[at].1 = in_sight_of(self.open.simd, *cells);
        }
        self.publish();
    }

    /// Grows the ball by [`LEAP`] levels.
    #[inline(always)]
    pub fn advance(&mut self, watcher: &mut impl Watcher<S>) {
        let (simd, colour, level) = (self.open.simd, self.colour(), self.level);
        // Sized first: a call to grow a vector would push the boards out of their registers.
        self.grown.resize(self.active.len(), Half::empty(simd));
        self.news.resize(self.active.len(), (0, 0));
        for ((&block, grown), news) in self.active.iter().zip(&mut self.grown).zip(&mut self.news) {
            let (even, odd) = colour.split(&self.open.boards[block]);
            let beside = &self.ball[block - 1..block + 2];
            let b0 = (beside[0] >> CORE).or_or(beside[1], beside[2] << CORE);
            let b1 = colour.step_from(b0, odd);
            let b2 = colour.step_to(b1, even);
            let b3 = colour.step_from(b2, odd);
            let b4 = colour.step_to(b3, even);
            let b5 = colour.step_from(b4, odd);
            let b6 = colour.step_to(b5, even);
            let b7 = colour.step_from(b6, odd);
            let b8 = colour.step_to(b7, even);
            (*grown, *news) = (b8, (block, in_sight_of(simd, b8 - b6)));
            watcher.see(&Visit {
                block,
                level,
                colour,
                balls: [b0, b1, b2, b3, b4, b5, b6, b7, b8],
            });
        }
        self.level += LEAP;
        self.visits += self.active.len() as u64;
        self.publish();
    }

    /// Writes each grown ball to its block and to the halos above and below, and lists the blocks
    /// that have a frontier in sight.
    #[inline(always)]
    fn publish(&mut self) {
        let Self { open, ball, active, grown, news, touched, listed, .. } = self;
        let (stride, core_columns) =
            (open.stride(), Half::from_bands(open.simd, [CORE_COLUMNS; LANES]));
        for (grown, &(block, _)) in grown.iter().zip(&*news) {
            let column = &mut ball[block - stride..][..2 * stride + 1];
            column[stride] = column[stride] | (*grown & core_columns);
            for pair in 0..HALO / 2 {
                column[0]
                    .set_row((HALO + CORE) / 2 + pair, grown.row(HALO / 2 + pair) & CORE_COLUMNS);
                column[2 * stride].set_row(pair, grown.row(CORE / 2 + pair) & CORE_COLUMNS);
            }
        }
        self.leap += 1;
        let (leap, mut count) = (self.leap, 0);
        // Whether a block is listed already is too random to branch on: write it, then count it.
        active.resize(9 * news.len(), 0);
        let offsets: [usize; 9] = std::array::from_fn(|side| side % 3 * stride + side / 3);
        for &(block, in_sight) in &*news {
            for side in ones(in_sight.into()) {
                let next = block - stride - 1 + offsets[side as usize];
                let last = listed[next];
                if last < self.first_leap {
                    touched.push(next);
                }
                (active[count], listed[next]) = (next, last.max(leap));
                count += usize::from(last < leap);
            }
        }
        active.truncate(count);
        grown.clear();
        news.clear();
    }

    /// Grows the ball by a leap. If that meets some of `wanted`, gives the distance of the nearest
    /// and, of equals, the first in reading order.
    #[inline(always)]
    pub fn advance_to(&mut self, wanted: &impl Wanted<S>) -> Option<(u32, Pos)> {
        let open = self.open.clone();
        let mut lookout = Lookout { open: &open, wanted, nearest: None };
        self.advance(&mut lookout);
        lookout.nearest
    }

    /// The distance and the position of the nearest of `wanted`. Of equals, the first in reading
    /// order.
    #[inline(always)]
    pub fn nearest(&mut self, source: Pos, wanted: &Blocks<S>) -> Option<(u32, Pos)> {
        if wanted.contains(source) {
            return Some((0, source));
        }
        self.start(source);
        while !self.active.is_empty() {
            if let Some(nearest) = self.advance_to(wanted) {
                return Some(nearest);
            }
        }
        None
    }
}

/// A bit for each of the 3 x 3 blocks whose board holds some of the core's part of `frontier`. Bits
/// go down the left column first.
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
    let (columns, edge, mut blocks) = (frontier.flattened(), low_bits(HALO), 0);
    for seen in [edge << CORE, CORE_COLUMNS, edge << HALO] {
        let bands = (columns & Board::from_bands(simd, [seen; LANES])).bands();
        blocks = blocks << 3 | u32::from(COLUMN[usize::from(bands)]);
    }
    blocks
}

struct Lookout<'a, S: Simd, W> {
    open: &'a Blocks<S>,
    wanted: &'a W,
    nearest: Option<(u32, Pos)>,
}

impl<S: Simd, W: Wanted<S>> Watcher<S> for Lookout<'_, S, W> {
    #[inline(always)]
    fn see(&mut self, &Visit { block, level, colour, ref balls }: &Visit<S>) {
        let wanted = self.wanted.on(block);
        if (colour.join(balls[8], balls[7]) & wanted).is_empty() {
            return;
        }
        // This is rare, and cheaper to repeat than to keep every ball for.
        let mut ball = colour.join(balls[0], balls[0].emptied());
        for distance in level + 1..level + LEAP + 1 {
            ball = ball.step(self.open.boards[block]);
            if !(ball & wanted).is_empty() {
                let found =
                    (ball & wanted).first().map(|place| (distance, self.open.pos(block, place)));
                self.nearest = self.nearest.into_iter().chain(found).min();
                return;
            }
        }
    }
}
