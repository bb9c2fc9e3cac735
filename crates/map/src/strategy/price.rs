//! What it costs to build the index of a map.

use std::cell::OnceCell;

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, with_bit_instructions};
use gridbench_search::shape::Shape;

use super::costs::{INDEX_CALL, INDEX_HOLE, INDEX_HOLE_LABEL, INDEX_RUN, INDEX_WORD};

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
        INDEX_CALL + grid.size().cells() as u64 / 64 * INDEX_WORD
    }

    /// The nanoseconds that the index of `grid` costs.
    pub fn of(&self, grid: &Grid) -> u64 {
        let (runs, holes) = (self.shape(grid).runs(), self.shape(grid).holes());
        Self::least(grid)
            + runs * INDEX_RUN
            + holes * (INDEX_HOLE + INDEX_HOLE_LABEL * holes.isqrt())
    }

    /// Whether work of `spent` nanoseconds has cost as much as the index.
    #[inline]
    pub fn is_reached(&self, grid: &Grid, spent: u64) -> bool {
        spent > Self::least(grid) && spent > self.of(grid)
    }
}
