//! Dijkstra's algorithm, or A*, with tiles in place of cells.
//!
//! A tile waits in a heap under the least of its totals that fell. Its turn [relaxes](super::sweep)
//! all of it, and hands its four edges to the neighbours that share them. A neighbour whose edge
//! falls waits in its turn, so a tile may be relaxed several times. When no tile waits, every step
//! has been relaxed, and the totals are exact.

use std::array::from_fn;
use std::collections::BinaryHeap;

use gridbench_grid::simd::Portable;
use gridbench_grid::simd::rows::{RowSimd, SIDE};
use gridbench_grid::tuning::Tuning;
use gridbench_grid::vectorized;

use super::blocks::{Block, Blocks, UNREACHED};
use super::field::{Layout, STRIDE, TerrainField};
use super::query::{Heuristic, Query};
use super::sweep::Sweeper;
use super::{SWEEPS, Terrain};
use crate::Pos;

// Work is counted in the time that the bucket queue takes for a cell: 40 ns in four ways and 65 ns in
// eight, on the Moving AI maps with AVX2. The same figures serve every CPU, so all find the same path.

/// The work of a pass over a tile, which takes 40 to 80 ns.
const PASS_CELLS: u64 = 1;
/// The work of a tile's turn apart from its passes, which takes about 250 ns.
const TURN_CELLS: u64 = 6;
/// The work that sweeps may spend before the first tiles have earned it, which spares a small search a
/// second start.
const SETUP_CELLS: u64 = 256;

/// Tiles may take this many bytes for each cell of the map, and this many more. On a map that is
/// only a few cells wide, most of each tile would be wasted.
const BYTES: (usize, usize) = (10, 1 << 14);

/// The totals, unless sweeps do not suit the query. They give up once they have spent what the bucket
/// queue would have on the same cells, as on a staircase, or if the numbers get too large for them.
pub fn search(query: &Query, tuning: Tuning) -> Option<TerrainField> {
    let size = query.costs.size;
    let [down, across] = [size.rows(), size.cols()].map(|side| (side as usize).div_ceil(STRIDE));
    if !tuning.allows(SWEEPS)
        || down * across * size_of::<Block>() > BYTES.0 * size.cells() + BYTES.1
    {
        return None;
    }
    let mut search = Search {
        query,
        heuristic: query.heuristic(),
        down,
        across,
        blocks: Blocks::new(down * across, query.expected_blocks(down * across)),
        tiles: Vec::new(),
        heap: BinaryHeap::new(),
        passes: 0,
    };
    let finished = match tuning.level.bit_instructions() {
        Some(simd) => vectorized!(simd, search.run(simd)),
        None => search.run(Portable),
    };
    tuning.note(SWEEPS, search.passes, finished.is_some());
    let (layout, blocks) = (Layout::Tiles { across }, search.blocks);
    finished.map(|()| TerrainField { size, layout, blocks, limit: query.bound() })
}

struct Search<'a> {
    query: &'a Query<'a>,
    heuristic: Heuristic,
    /// The tiles in a column of the map, and in a row.
    down: usize,
    across: usize,
    blocks: Blocks,
    /// By slot.
    tiles: Vec<Tile>,
    /// The key, inverted, above the slot. Of equal keys the newest tile is first, which on even ground
    /// heads straight for the goal.
    heap: BinaryHeap<u64>,
    passes: u64,
}

#[derive(Clone, Copy)]
struct Tile {
    /// Its row and column among the tiles.
    at: (u32, u32),
    /// The least of the totals that fell since its last turn, and the least such total plus its
    /// estimate. Both are `UNREACHED` unless it waits.
    base: u32,
    key: u32,
    has_had_turn: bool,
}

impl Tile {
    #[inline(always)]
    fn corner(&self) -> Pos {
        Pos::new(self.at.0 * STRIDE as u32, self.at.1 * STRIDE as u32)
    }
}

impl Search<'_> {
    #[inline(always)]
    fn run<S: RowSimd>(&mut self, simd: S) -> Option<()> {
        let (query, mut sweeper) = (self.query, Sweeper::new(simd, self.query.moves));
        let targets = query.target_places(Layout::Tiles { across: self.across });
        let mut stop = query.limit.map_or(u64::MAX, |limit| u64::from(limit) + 1);
        let (mut spent, mut budget) = (0, SETUP_CELLS);
        self.add_sources();
        while let Some(entry) = self.heap.pop() {
            let (key, slot) = (!(entry >> 32) as u32, entry as u32 as usize);
            let tile = self.tiles[slot];
            if key != tile.key {
                continue;
            } else if u64::from(key) >= stop {
                break;
            } else if spent > budget || tile.base > Terrain::MAX_TOTAL - u32::from(u16::MAX) {
                return None;
            }
            self.tiles[slot] = Tile { base: UNREACHED, key: UNREACHED, has_had_turn: true, ..tile };
            let totals = &mut self.blocks.slots[slot];
            let relaxed = sweeper.relax(query.costs, tile.corner(), totals, tile.base)?;
            self.passes += u64::from(relaxed.passes);
            spent += TURN_CELLS + PASS_CELLS * u64::from(relaxed.passes);
            budget += if tile.has_had_turn { 0 } else { sweeper.open_cells().into() };

            let (number, totals) = (self.blocks.numbers[slot] as usize, totals.as_flattened());
            let from = targets.partition_point(|&(it, _)| it < number);
            for &(_, place) in targets[from..].iter().take_while(|&&(it, _)| it == number) {
                stop = stop.min(query.stop_after(totals[place]));
            }
            let above = |least: u32, total: &u32| least.min(total.wrapping_sub(relaxed.ceiling));
            let unfinished = totals.iter().fold(u32::MAX, above).wrapping_add(relaxed.ceiling);
            if (relaxed.ceiling..UNREACHED).contains(&unfinished) {
                let estimate = self.heuristic.within(tile.corner(), STRIDE as u32);
                self.wait(slot, unfinished, unfinished + estimate);
            }
            self.share_edges(&sweeper, slot, tile.base);
        }
        Some(())
    }

    fn add_sources(&mut self) {
        for &(pos, total) in self.query.sources {
            let (row, col) = (pos.row as usize, pos.col as usize);
            let slot = self.slot(row / STRIDE, col / STRIDE);
            self.lower(slot, pos, total);
        }
    }

    /// Lowers the total of one cell of a tile.
    #[inline(always)]
    fn lower(&mut self, slot: usize, pos: Pos, total: u32) {
        let corner = self.tiles[slot].corner();
        let (row, col) = ((pos.row - corner.row) as usize, (pos.col - corner.col) as usize);
        if total < self.blocks.slots[slot][row][col] {
            self.blocks.slots[slot][row][col] = total;
            self.wait(slot, total, total + self.heuristic.at(pos));
        }
    }

    /// Hands the edges of the tile in `slot`, which `sweeper` holds above `base`, to its neighbours.
    #[inline(always)]
    fn share_edges<S: RowSimd>(&mut self, sweeper: &Sweeper<S>, slot: usize, base: u32) {
        let (row, col) = (self.tiles[slot].at.0 as usize, self.tiles[slot].at.1 as usize);
        if row > 0 {
            self.share::<S, false, 0>(sweeper, base, (row - 1, col));
        }
        if col > 0 {
            self.share::<S, true, 0>(sweeper, base, (row, col - 1));
        }
        if row + 1 < self.down {
            self.share::<S, false, STRIDE>(sweeper, base, (row + 1, col));
        }
        if col + 1 < self.across {
            self.share::<S, true, STRIDE>(sweeper, base, (row, col + 1));
        }
        // The last corner is read from the tile across it, which must not have to wait for it.
        let total = self.blocks.slots[slot][STRIDE][STRIDE];
        if total != UNREACHED {
            let across = self.slot(row + 1, col + 1);
            self.lower(across, self.tiles[across].corner(), total);
        }
    }

    /// Hands the row or column `LINE` to the neighbour at `row` and `col`.
    #[inline(always)]
    fn share<S: RowSimd, const IS_COLUMN: bool, const LINE: usize>(
        &mut self,
        sweeper: &Sweeper<S>,
        base: u32,
        (row, col): (usize, usize),
    ) {
        let (simd, ours) = (sweeper.simd, sweeper.line(IS_COLUMN, LINE));
        if simd.least(ours) == u16::MAX {
            return;
        }
        let cell = |at: usize| if IS_COLUMN { (at, STRIDE - LINE) } else { (STRIDE - LINE, at) };
        let neighbour = self.slot(row, col);
        let totals = &mut self.blocks.slots[neighbour];
        let mut edge: [u32; SIDE] = from_fn(|at| totals[cell(at).0][cell(at).1]);
        let theirs = simd.row_above(&edge, base);
        // Our totals where they are lower, and `u16::MAX` elsewhere.
        let lower = simd.max_rows(ours, simd.equal_rows(simd.min_rows(ours, theirs), theirs));
        let least = match simd.least(lower) {
            u16::MAX => return,
            above => base + u32::from(above),
        };
        simd.lower_to_row(&mut edge, base, lower);
        for (at, total) in edge.into_iter().enumerate() {
            totals[cell(at).0][cell(at).1] = total;
        }

        let (corner, mut key) = (self.tiles[neighbour].corner(), least);
        if !self.query.targets.is_empty() {
            let mut fallen = [UNREACHED; SIDE];
            simd.lower_to_row(&mut fallen, base, lower);
            key = UNREACHED;
            for (at, total) in fallen.iter().enumerate() {
                let pos = Pos::new(corner.row + cell(at).0 as u32, corner.col + cell(at).1 as u32);
                key = key.min(total.saturating_add(self.heuristic.at(pos)));
            }
        }
        self.wait(neighbour, least, key);
    }

    /// The slot of the tile at `row` and `col`, which is made if it is new.
    #[inline(always)]
    fn slot(&mut self, row: usize, col: usize) -> usize {
        let slot = self.blocks.slot_or_new(row * self.across + col);
        if slot == self.tiles.len() {
            let at = (row as u32, col as u32);
            self.tiles.push(Tile { at, base: UNREACHED, key: UNREACHED, has_had_turn: false });
        }
        slot
    }

    #[inline(always)]
    fn wait(&mut self, slot: usize, base: u32, key: u32) {
        let tile = &mut self.tiles[slot];
        tile.base = tile.base.min(base);
        if key < tile.key {
            tile.key = key;
            self.heap.push(u64::from(!key) << 32 | slot as u64);
        }
    }
}
