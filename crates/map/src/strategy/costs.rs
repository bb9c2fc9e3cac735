//! What each unit of work costs, in nanoseconds. Every [`Budget`](super::budget::Budget) is priced
//! from this table.
//!
//! Only the ratios between the costs matter, and a wrong cost wastes time but never changes an answer.

use gridbench_grid::simd::SimdLevel;

use super::budget::Nanos;

// Four-way searches.

/// Starting and ending a search, however short it is.
pub const SEARCH_CALL: Nanos = 70;
/// One row of a dive.
pub const DIVE_ROW: Nanos = 9;

/// One visit of a flood to a block.
pub fn flood_visit(level: SimdLevel) -> Nanos {
    gridbench_search::flood::visit_cost(level)
}

// The four-way index.

/// Building an index, however small the map is.
pub const INDEX_CALL: Nanos = 1500;
/// Building it, per 64 cells of the map.
pub const INDEX_WORD: Nanos = 16;
/// Building it, per run: a stretch of open cells within a row.
pub const INDEX_RUN: Nanos = 40;
/// Building it, per hole: a group of walls that open cells surround.
pub const INDEX_HOLE: Nanos = 800;
/// Labels grow longer with the number of holes, so each hole also costs this much times the square
/// root of that number.
pub const INDEX_HOLE_LABEL: Nanos = 12;

// Eight-way searches and their index.

// Terrain.
