//! Dijkstra's algorithm, or A*, with tiles of 16 x 16 cells in place of single cells.
//!
//! A tile waits in a heap, under the least of its totals that fell. When its *turn* comes, the whole
//! tile is [relaxed](super::sweep), and its four edges are handed to the neighbours that share them.
//! A neighbour whose edge gets a lower total has to wait again, so a tile may have several turns.
//! When no tile waits, every step has been relaxed, and the totals are exact.

use std::array::from_fn;
use std::collections::BinaryHeap;

use gridbench_grid::simd::Portable;
use gridbench_grid::simd::rows::{RowSimd, SIDE};
use gridbench_grid::vectorized;

use super::blocks::{Block, Blocks, UNREACHED};
use super::field::{Layout, STRIDE, TerrainField};
use super::query::{Heuristic, Progress, Query};
use super::sweep::Sweeper;
use super::{SWEEPS, Terrain};
use crate::Pos;
use crate::strategy::budget::Budget;
use crate::strategy::costs::{TERRAIN_CELL, TERRAIN_PASS, TERRAIN_TILE};

/// Tiles may use this many bytes per cell of the map. On a map that is only a few cells wide they
/// would need more, because most of each tile would be wasted.
const BYTES_PER_CELL: usize = 10;
/// They may use this many more on any map.
const BYTES_ON_ANY_MAP: usize = 1 << 14;

/// Returns the totals, or `None` if tiles do not suit the query.
///
/// Tiles give up once they have cost as much as the bucket queue would on the same cells, as on a
/// staircase. They also give up if the numbers get too large for them.
pub fn search(query: &Query, progress: Progress) -> Option<TerrainField> {
    let (size, tuning) = (query.costs.size, query.tuning);
    let [down, across] = [size.rows(), size.cols()].map(|side| (side as usize).div_ceil(STRIDE));
    let bytes = down * across * size_of::<Block>();
    if !tuning.allows(SWEEPS) || bytes > BYTES_PER_CELL * size.cells() + BYTES_ON_ANY_MAP {
        return None;
    }
    let mut search = Search {
        query,
        heuristic: query.heuristic(),
        targets: query.target_places(Layout::Tiles { across }),
        stop: query.limit.map_or(u64::MAX, |limit| u64::from(limit) + 1),
        // An advance of one tile's cells spares a small search from starting twice.
        budget: Budget::new((SIDE * SIDE) as u64 * TERRAIN_CELL),
        down,
        across,
        blocks: Blocks::new(down * across, query.expected_blocks(down * across)),
        tiles: Vec::new(),
        heap: BinaryHeap::new(),
        passes: 0,
    };
    search.add_sources();
    let simd = tuning.level.bit_instructions();
    let mut outcome = match simd {
        Some(simd) => vectorized!(simd, search.run(simd, progress)),
        None => search.run(Portable, progress),
    };
    if outcome == Outcome::NumbersTooLarge {
        outcome = match simd {
            Some(simd) => vectorized!(simd, search.run(simd.wide(), progress)),
            None => search.run(Portable.wide(), progress),
        };
    }
    tuning.note(SWEEPS, search.passes, outcome == Outcome::Finished);
    let (layout, blocks) = (Layout::Tiles { across }, search.blocks);
    let field = TerrainField { size, layout, blocks, limit: query.bound() }.reported();
    (outcome == Outcome::Finished).then_some(field)
}

#[derive(PartialEq, Eq)]
enum Outcome {
    Finished,
    /// The next tile does not fit these rows. It still waits, so wider rows can carry on.
    NumbersTooLarge,
    OverBudget,
}

struct Search<'a> {
    query: &'a Query<'a>,
    heuristic: Heuristic,
    /// The tile of each target and its place there, sorted.
    targets: Vec<(usize, usize)>,
    /// The search ends when no key in the heap is below this.
    stop: u64,
    /// Its price is what the bucket queue would take for the tiles so far. Every CPU uses the same
    /// costs, so that all find the same path.
    budget: Budget,
    /// The tiles in a column of the map, and in a row.
    down: usize,
    across: usize,
    blocks: Blocks,
    /// The state of the tile in each slot of `blocks`.
    tiles: Vec<Tile>,
    /// Each entry is a tile's inverted key, followed by its slot. So of equal keys the newest tile
    /// comes first, which on even ground heads straight for the goal.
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
    fn run<S: RowSimd>(&mut self, simd: S, progress: Progress) -> Outcome {
        let (query, mut sweeper) = (self.query, Sweeper::new(simd));
        while let Some(entry) = self.heap.pop() {
            let (key, slot) = (!(entry >> 32) as u32, entry as u32 as usize);
            let tile = self.tiles[slot];
            if key != tile.key {
                continue;
            } else if u64::from(key) >= self.stop {
                break;
            } else if self.budget.is_spent() {
                return Outcome::OverBudget;
            }
            let totals = &mut self.blocks.slots[slot];
            let relaxed = match tile.base <= Terrain::MAX_TOTAL - S::MAX {
                true => sweeper.relax(query, tile.corner(), totals, tile.base),
                false => None,
            };
            let Some(relaxed) = relaxed else {
                self.heap.push(entry);
                return Outcome::NumbersTooLarge;
            };
            self.tiles[slot] = Tile { base: UNREACHED, key: UNREACHED, has_had_turn: true, ..tile };
            let cost = TERRAIN_TILE + TERRAIN_PASS * u64::from(relaxed.passes);
            self.passes += u64::from(relaxed.passes);
            self.budget.spend(cost);
            if !tile.has_had_turn {
                self.budget.price += sweeper.open_cells() * TERRAIN_CELL;
            }

            let (number, totals) = (self.blocks.numbers[slot] as usize, totals.as_flattened());
            let first = self.targets.partition_point(|&(tile, _)| tile < number);
            for &(_, place) in self.targets[first..].iter().take_while(|&&(tile, _)| tile == number)
            {
                self.stop = self.stop.min(query.stop_after(totals[place]));
            }
            // Find the least total at or above the ceiling. Lower ones wrap around and lose.
            let above = |least: u32, total: &u32| least.min(total.wrapping_sub(relaxed.ceiling));
            let unfinished = totals.iter().fold(u32::MAX, above).wrapping_add(relaxed.ceiling);
            if (relaxed.ceiling..UNREACHED).contains(&unfinished) {
                let estimate = self.heuristic.within(tile.corner(), STRIDE as u32);
                self.wait(slot, unfinished, unfinished + estimate);
            }
            self.share_edges(&sweeper, slot, tile.base);
            if progress(cost).is_break() {
                break;
            }
        }
        Outcome::Finished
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
        // The bottom right cell is stored in the tile diagonally below, so that tile gets it at once.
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
        if simd.least(ours) == S::MAX {
            return;
        }
        let cell = |at: usize| if IS_COLUMN { (at, STRIDE - LINE) } else { (STRIDE - LINE, at) };
        let neighbour = self.slot(row, col);
        let totals = &mut self.blocks.slots[neighbour];
        let mut edge: [u32; SIDE] = from_fn(|at| totals[cell(at).0][cell(at).1]);
        let theirs = simd.row_above(&edge, base);
        // Our totals where they are lower, and `S::MAX` elsewhere.
        let lower = simd.max_rows(ours, simd.equal_rows(simd.min_rows(ours, theirs), theirs));
        let least = match simd.least(lower) {
            above if above == S::MAX => return,
            above => base + above,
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

    /// Returns the slot of the tile at `row` and `col`, and makes the tile if it is new.
    #[inline(always)]
    fn slot(&mut self, row: usize, col: usize) -> usize {
        let slot = self.blocks.slot_or_new(row * self.across + col);
        if slot == self.tiles.len() {
            let at = (row as u32, col as u32);
            self.tiles.push(Tile { at, base: UNREACHED, key: UNREACHED, has_had_turn: false });
        }
        slot
    }

    /// Makes a tile wait for a turn, because a total in it has fallen to `base`.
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
