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

// Terrain. These are the same at every SIMD level, so that every CPU finds the same path.

/// One cell of the bucket queue, in four ways. In eight it takes half as long again.
pub const TERRAIN_CELL: Nanos = 40;
/// One turn of a tile, apart from its passes.
pub const TERRAIN_TILE: Nanos = 240;
/// One pass over a tile.
pub const TERRAIN_PASS: Nanos = 40;
/// One run that a flood fills, to rule out a closed room.
pub const TERRAIN_RUN: Nanos = 100;
