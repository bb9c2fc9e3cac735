//! What it costs to build the index of a map.

use std::cell::OnceCell;

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, with_bit_instructions};
use gridbench_search::shape::Shape;

/// The nanoseconds of an index, however small its map.
const CALL: u64 = 1500;
/// Its nanoseconds for 64 cells of the map.
const WORD: u64 = 16;
/// Its nanoseconds for a run.
const RUN: u64 = 40;
/// Its nanoseconds for a hole, which is a group of walls that open cells surround.
const HOLE: u64 = 800;
/// Labels grow with the cuts, so a hole adds this many nanoseconds times the root of all the holes.
const HOLE_AND_CUT: u64 = 12;

/// The price of one map's index. The map's shape is counted only once the price may be reached.
pub struct Price {
    level: SimdLevel,
    shape: OnceCell<Shape>,
}

impl Price {
    /// Nothing counted yet. Every call must be given the same map.
    pub fn new(level: SimdLevel) -> Self {
        Self { level, shape: OnceCell::new() }
    }

    /// The counts of `grid`.
    pub fn shape(&self, grid: &Grid) -> Shape {
        *self.shape.get_or_init(|| with_bit_instructions!(self.level, Shape::of(grid)))
    }

    /// The least nanoseconds that the index of any map of that size costs.
    #[inline]
    pub fn least(grid: &Grid) -> u64 {
        CALL + grid.size().cells() as u64 / 64 * WORD
    }

    /// The nanoseconds that the index of `grid` costs.
    pub fn of(&self, grid: &Grid) -> u64 {
        let (runs, holes) = (self.shape(grid).runs(), self.shape(grid).holes());
        Self::least(grid) + runs * RUN + holes * (HOLE + HOLE_AND_CUT * holes.isqrt())
    }

    /// Whether work of `spent` nanoseconds has cost as much as the index.
    #[inline]
    pub fn is_reached(&self, grid: &Grid, spent: u64) -> bool {
        spent > Self::least(grid) && spent > self.of(grid)
    }
}
