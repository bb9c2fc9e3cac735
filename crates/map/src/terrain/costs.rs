//! The cost of each cell. The least cost on the map, which A* needs, is kept up to date as well.

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::with_bit_instructions;

use super::Moves;
use crate::{Pos, Size};

/// The map is divided into chunks of this many cells, and an edit finds the least cost of its chunk
/// again. A vector loop does that in some tens of nanoseconds.
const CHUNK: usize = 2048;

#[derive(Clone, PartialEq, Eq)]
pub struct Costs {
    pub size: Size,
    /// Row by row. 0 is a wall.
    cells: Vec<u8>,
    /// Entry `cost - 1` counts the chunks whose least cost is `cost`. Chunks of only walls come last.
    chunks_by_least: [u32; 256],
}

impl Costs {
    pub fn new(size: Size, cells: Vec<u8>) -> Self {
        let mut chunks_by_least = [0; 256];
        with_bit_instructions!(SimdLevel::best(), {
            for chunk in cells.chunks(CHUNK) {
                chunks_by_least[least_less_one(chunk)] += 1;
            }
        });
        Self { size, cells, chunks_by_least }
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn row(&self, row: u32) -> &[u8] {
        &self.cells[self.size.index(Pos::new(row, 0))..][..self.size.cols() as usize]
    }

    /// Returns the cost of `pos`, which is 0 on a wall and off the map.
    #[inline(always)]
    pub fn at(&self, pos: Pos) -> u8 {
        if self.size.contains(pos) { self.cells[self.size.index(pos)] } else { 0 }
    }

    pub fn set(&mut self, pos: Pos, cost: u8) {
        let index = self.size.index(pos);
        let chunk = self.cells.chunks_mut(CHUNK).nth(index / CHUNK).expect("a cell of the map");
        self.chunks_by_least[least_less_one(chunk)] -= 1;
        chunk[index % CHUNK] = cost;
        self.chunks_by_least[least_less_one(chunk)] += 1;
    }

    /// Returns the least cost of an open cell.
    pub fn least(&self) -> u64 {
        self.chunks_by_least.iter().take_while(|&&chunks| chunks == 0).count() as u64 + 1
    }

    /// Calls `step` with each open cell that is one move from `pos`, its cost, and the move's factor.
    #[inline(always)]
    pub fn for_each_step(&self, pos: Pos, moves: Moves, mut step: impl FnMut(Pos, u8, u32)) {
        let moved = |down, right| {
            Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right))
        };
        let (above, below) = (self.at(moved(-1, 0)), self.at(moved(1, 0)));
        let (left, right) = (self.at(moved(0, -1)), self.at(moved(0, 1)));
        let sides = [(-1, 0, above), (1, 0, below), (0, -1, left), (0, 1, right)];
        for &(down, right, cost) in &sides {
            if cost != 0 {
                step(moved(down, right), cost, moves.straight());
            }
        }
        let Some(diagonal) = moves.diagonal() else { return };
        for &(corner, least_beside) in &[
            (moved(-1, -1), above.min(left)),
            (moved(-1, 1), above.min(right)),
            (moved(1, -1), below.min(left)),
            (moved(1, 1), below.min(right)),
        ] {
            let cost = self.at(corner);
            if cost != 0 && (moves.cuts_corners() || least_beside != 0) {
                step(corner, cost, diagonal);
            }
        }
    }
}

/// Subtracting 1 turns a wall into 255, so that it is never less than an open cell.
#[inline(always)]
fn least_less_one(costs: &[u8]) -> usize {
    costs.iter().fold(u8::MAX, |least, cost| least.min(cost.wrapping_sub(1))).into()
}
