//! The distance of every cell from the nearest of some sources, as an array.
//!
//! A flood finds a block's cells many at a time, and would lose all that by writing them out one by
//! one. So each block keeps its distances as *planes*: one set of cells for each binary digit, counted
//! from the level at which the flood came in. When the flood has left, the eight planes are transposed
//! into a byte a cell, and whole rows are written.
//!
//! A flood starts from cells of one chessboard colour, so sources of both take two floods. Every write
//! keeps the lesser distance. In lone corridors a flood gains too little, and a queue starts over.

mod queue;

use std::sync::Arc;

use gridbench_grid::blocks::{self, Block, Blocks, CORE, HALO};
use gridbench_grid::chequer::{Colour, Half};
use gridbench_grid::search::flood::{FloodOver, LEAP, Visit, Watcher};
use gridbench_grid::search::pace::{CELL_COST, OverBudget, Pace, visit_cost};
use gridbench_grid::simd::{LANES, Simd, SimdLevel};
use gridbench_grid::{Grid, Pos, Size, dispatch, vectorized};

use self::queue::FieldQueue;
use crate::shape::Shape;

/// A block is written out after this many levels without a visit.
const IDLE: u32 = 4 * LEAP;
/// Or after this many in all. A byte holds that, and still has a value for "not found".
const SPAN: u32 = 256 - LEAP;
/// A cell of the queue, with writing its distance.
const WRITTEN_CELL_COST: u64 = CELL_COST + 1;
/// The cells that a flood gains at a visit on open ground.
const BEST_PACE: u64 = 128;
/// With fewer cells than this many visits would pay for, setting up a flood is not worth it.
const LEAST_VISITS: u64 = 128;

/// One thread's buffers for fields on one map. Each is built when first needed.
#[derive(Default)]
pub(crate) struct Field {
    distances: Vec<u32>,
    flood: Option<Box<dyn FieldFlood + Send>>,
    queue: Option<FieldQueue>,
}

impl Field {
    /// About what [`from`](Self::from) costs.
    pub(crate) fn cost(grid: &Grid, open: u64) -> u64 {
        grid.size().cells() as u64 / 4 + open * 3 / 2
    }

    pub(crate) fn from(
        &mut self,
        grid: &Grid,
        level: SimdLevel,
        Shape { open, runs, .. }: Shape,
        sources: &[Pos],
    ) -> &[u32] {
        self.distances.clear();
        self.distances.resize(grid.size().cells(), u32::MAX);
        // The planes, and writing them out, add half to a visit.
        let visit = visit_cost(level) * 3 / 2;
        // On sparse land, and where runs are short, too few of a block's cells are on the frontier.
        let is_dense = 5 * open >= 2 * grid.size().cells() as u64 && open >= 3 * runs;
        let pays = is_dense
            && !sources.is_empty()
            && blocks::suit(grid)
            && visit < BEST_PACE * WRITTEN_CELL_COST
            && open * WRITTEN_CELL_COST > (LEAST_VISITS + sources.len() as u64 / 4) * visit;
        if !pays || self.flood(grid, level, sources, Costs { open, visit }).is_err() {
            let queue = self.queue.get_or_insert_with(|| FieldQueue::new(grid));
            queue.write(sources, &mut self.distances);
        }
        &self.distances
    }

    fn flood(
        &mut self,
        grid: &Grid,
        level: SimdLevel,
        sources: &[Pos],
        costs: Costs,
    ) -> Result<(), OverBudget> {
        let flood = self.flood.get_or_insert_with(|| {
            dispatch!(level, simd => Box::new(Floods::new(simd, grid)) as Box<dyn FieldFlood + Send>)
        });
        let colour = |pos: &Pos| (pos.row + pos.col) % 2;
        let mut sources = sources.to_vec();
        sources.sort_unstable_by_key(|pos| (colour(pos), pos.row / CORE, pos.col / CORE));
        sources.iter().for_each(|&pos| self.distances[grid.size().index(pos)] = 0);
        let colours = sources.chunk_by(|a, b| colour(a) == colour(b));
        let costs = Costs { visit: costs.visit * colours.clone().count() as u64, ..costs };
        colours.into_iter().try_for_each(|sources| flood.lower(sources, &mut self.distances, costs))
    }
}

#[derive(Clone, Copy)]
struct Costs {
    /// The open cells of the map.
    open: u64,
    /// Of a visit.
    visit: u64,
}

/// [`Floods`] at any SIMD level.
trait FieldFlood {
    /// Lowers `field` to the distances from `sources`, unless a queue would now finish sooner.
    fn lower(&mut self, sources: &[Pos], field: &mut [u32], costs: Costs)
    -> Result<(), OverBudget>;
}

struct Floods<S: Simd> {
    flood: FloodOver<S, Arc<Blocks<S>>>,
    size: Size,
    recorder: Recorder<S>,
}

impl<S: Simd> Floods<S> {
    #[inline(always)]
    fn new(simd: S, grid: &Grid) -> Self {
        let open = Arc::new(Blocks::new(simd, grid));
        let recorder =
            Recorder { slots: vec![NO_SLOT; open.boards.len()], planes: Vec::new(), live: 0 };
        Self { flood: FloodOver::new(open), size: grid.size(), recorder }
    }

    /// Writes out and frees the planes that `is_done`.
    #[inline(always)]
    fn write(
        &mut self,
        colour: Colour<S>,
        field: &mut [u32],
        is_done: impl Fn(&Planes<S>) -> bool,
    ) {
        let Recorder { slots, planes, live } = &mut self.recorder;
        for slot in (0..*live).rev() {
            if is_done(&planes[slot]) {
                planes[slot].write(self.flood.open(), colour, self.size, field);
                *live -= 1;
                slots[planes[*live].block] = slot;
                slots[planes[slot].block] = NO_SLOT;
                planes.swap(slot, *live);
            }
        }
    }
}

impl<S: Simd> FieldFlood for Floods<S> {
    fn lower(
        &mut self,
        sources: &[Pos],
        field: &mut [u32],
        Costs { open, visit }: Costs,
    ) -> Result<(), OverBudget> {
        let simd = self.flood.open().simd;
        vectorized!(simd, {
            let (colour, mut pace) = (
                Colour::of(simd, sources[0]),
                Pace::new(open * WRITTEN_CELL_COST / visit / 16 + 16),
            );
            let mut result = Ok(());
            self.flood.start_from_all(sources);
            while self.recorder.live > 0 || result.is_ok() && !self.flood.active().is_empty() {
                let is_over = result.is_err() || self.flood.active().is_empty();
                if !is_over {
                    self.recorder.prepare(simd, self.flood.active(), self.flood.level());
                    self.flood.advance(&mut self.recorder);
                }
                let level = self.flood.level();
                self.write(colour, field, |it| {
                    is_over || level - it.last > IDLE || level - it.first >= SPAN
                });
                if let Some(cells) = pace.look(&self.flood)
                    && open.saturating_sub(pace.covered) * visit > open * WRITTEN_CELL_COST * cells
                {
                    result = Err(OverBudget);
                }
            }
            result
        })
    }
}

const NO_SLOT: usize = usize::MAX;

/// The planes of the blocks that the flood is in.
struct Recorder<S: Simd> {
    /// For each block, its place in `planes`.
    slots: Vec<usize>,
    /// Boxed, because they are large and change places.
    planes: Vec<Box<Planes<S>>>,
    /// Those in use, which come first.
    live: usize,
}

impl<S: Simd> Recorder<S> {
    /// Gives planes to the `blocks` that are about to be visited at `level`.
    #[inline(always)]
    fn prepare(&mut self, simd: S, blocks: &[usize], level: u32) {
        for &block in blocks {
            if self.slots[block] == NO_SLOT {
                let none = [Half::empty(simd); 2];
                let new =
                    Planes { block, first: level, last: level, found: none, digits: [none; 7] };
                match self.planes.get_mut(self.live) {
                    Some(planes) => **planes = new,
                    None => self.planes.push(Box::new(new)),
                }
                (self.slots[block], self.live) = (self.live, self.live + 1);
            }
        }
    }
}

/// For the cells found on one block, their distance less `first + 1`. Each set is two halves: the
/// sources' colour, and the other. That colour is the lowest digit.
struct Planes<S: Simd> {
    block: usize,
    /// The levels of the first visit and of the last.
    first: u32,
    last: u32,
    found: [Half<S>; 2],
    /// From the second digit up.
    digits: [[Half<S>; 2]; 7],
}

impl<S: Simd> Watcher<S> for Recorder<S> {
    #[inline(always)]
    fn see(&mut self, &Visit { block, level, ref balls, .. }: &Visit<S>) {
        let Planes { first, last, found, digits, .. } = &mut *self.planes[self.slots[block]];
        // Cells that were reached before `first` may be found again. Their first distance is less.
        let new = [balls[8] - found[0], balls[7] - found[1]];
        for (half, ball) in [(0, 2), (1, 1)] {
            let [a, b, c] = [balls[ball], balls[ball + 2], balls[ball + 4]];
            digits[0][half] = digits[0][half] | (new[half] - c) | ((b - a) & new[half]);
            digits[1][half] = digits[1][half] | (new[half] - b);
            found[half] = found[half] | new[half];
        }
        for digit in gridbench_grid::bits::ones(((level - *first) / LEAP).into()) {
            let plane = &mut digits[2 + digit as usize];
            *plane = [plane[0] | new[0], plane[1] | new[1]];
        }
        *last = level;
    }
}

impl<S: Simd> Planes<S> {
    #[inline(always)]
    fn write(&self, open: &Blocks<S>, colour: Colour<S>, size: Size, field: &mut [u32]) {
        let (simd, found) = (open.simd, colour.join(self.found[0], self.found[1]));
        if (found & open.core()).is_empty() {
            return;
        }
        let missing = Block::from_bands(simd, [u64::MAX; LANES]) - found;
        let mut planes = [colour.join(self.found[0], Half::empty(simd)) | missing; 8];
        for (plane, halves) in planes[1..].iter_mut().zip(&self.digits) {
            *plane = colour.join(halves[0], halves[1]) | missing;
        }
        transpose(simd, &mut planes);
        let mut bytes = [[0; CORE as usize]; CORE as usize];
        for (row, bytes) in (HALO..).zip(&mut bytes) {
            for (bytes, eight_columns) in bytes.as_chunks_mut().0.iter_mut().zip(&planes[1..]) {
                *bytes = eight_columns.row(row).to_le_bytes();
            }
        }
        let corner = open.pos(self.block, Pos::new(HALO, HALO));
        for (row, bytes) in (corner.row..size.rows()).zip(&bytes) {
            let cells = &mut field[size.index(Pos::new(row, corner.col))..]
                [..(size.cols() - corner.col) as usize];
            match cells.first_chunk_mut::<{ CORE as usize }>() {
                Some(cells) => lower(cells, bytes, self.first + 1),
                None => lower(cells, bytes, self.first + 1),
            }
        }
    }
}

#[inline(always)]
fn lower(cells: &mut [u32], bytes: &[u8], base: u32) {
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = if byte == u8::MAX { u32::MAX } else { base + u32::from(byte) }.min(*cell);
    }
}

/// Turns eight planes of 64 columns into eight words of eight columns, a byte each. It transposes
/// each 8 x 8 square of bits, and then the 8 x 8 square of bytes.
#[inline(always)]
fn transpose<S: Simd>(simd: S, planes: &mut [Block<S>; 8]) {
    for round in 0..6 {
        let (shift, apart) = (1 << round, 1 << (round % 3));
        let low = Block::from_bands(simd, [u64::MAX / ((1 << shift) + 1); LANES]);
        for at in (0..8).filter(|at| at & apart == 0) {
            let swapped = (planes[at] >> shift ^ planes[at | apart]) & low;
            planes[at] = planes[at] ^ swapped << shift;
            planes[at | apart] = planes[at | apart] ^ swapped;
        }
    }
}
