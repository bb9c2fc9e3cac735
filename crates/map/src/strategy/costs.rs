//! What each unit of work costs, in nanoseconds. Every [`Budget`](super::budget::Budget) is priced
//! from this table.
//!
//! Only the ratios between the costs matter, and a wrong cost wastes time but never changes an
//! answer. To see each cost beside its measured value on your machine and your maps, run:
//!
//! ```sh
//! cargo bench --bench targets -- --costs --maps DIR
//! ```

use gridbench_grid::Size;
use gridbench_grid::simd::{Backend, SimdLevel};
use gridbench_search::octile::Effort;
use gridbench_search::shape::Shape;

use super::budget::Nanos;

// Four-way searches.

/// Starting the test for a path with a single corner, which every search begins with.
pub const CORNER_CALL: Nanos = 20;
/// Testing one row of a path that has a single corner.
pub const CORNER_ROW: Nanos = 1;
/// Starting and ending a dive, however short it is.
pub const DIVE_CALL: Nanos = 60;
/// One row of a dive.
pub const DIVE_ROW: Nanos = 9;
/// One cell of a queue search.
pub const QUEUE_CELL: Nanos = 4;
/// Clearing a field, per 64 cells of the map.
pub const FIELD_WORD: Nanos = 8;
/// Writing one cell of a field by a queue.
pub const FIELD_CELL: Nanos = 6;
/// Writing one vector of a field by ramps.
pub const RAMP_VECTOR: Nanos = 6;

/// Returns the cost of a flood's visit to one block.
pub fn flood_visit(level: SimdLevel) -> Nanos {
    match level.backend() {
        Backend::Portable(_) => 300,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2(_) => 120,
        #[cfg(target_arch = "x86_64")]
        Backend::Avx512(_) => 80,
    }
}

/// Returns the same cost in the first search of a map, which must also allocate and load the blocks.
pub fn first_flood_visit(level: SimdLevel) -> Nanos {
    2 * flood_visit(level)
}

/// The cost of a flood's visit when it searches for a path. This is the same at every SIMD level,
/// because it decides which search finds a path, and the path must be the same on every CPU.
pub const PATH_VISIT: Nanos = 100;

/// The blocks that a small flood visits in one leap.
const VISITS_PER_LEAP: u64 = 3;

/// Returns the cost of one leap of a small flood.
#[inline]
pub fn flood_leap(level: SimdLevel) -> Nanos {
    VISITS_PER_LEAP * flood_visit(level)
}

/// Returns the visits that floods from both ends of a path make until they meet. The ends are
/// `direct` apart by the Manhattan distance, and the path has at least `steps`.
///
/// Floods cover an area, so both terms are squares. The first is for open ground, where each flood
/// fills a diamond. It shrinks as the path needs more detours, because the walls that force those
/// also narrow the floods. The second is for floods that follow passages between walls. The divisors
/// were fitted to random pairs on 20 Moving AI maps.
#[inline]
pub fn visits_to_meet(direct: u32, steps: u32) -> u64 {
    let (direct, steps) = (u64::from(direct), u64::from(steps));
    2 + direct.pow(2) / (300 + 100 * (steps - direct)) + steps.pow(2) / 6000
}

// The diameter.

/// Returns the cost of one queue search over `land` cells that are spread over `area` cells of the
/// map. Besides the cells, it pays for setting up, and for a cache miss now and then.
#[inline]
pub fn queue_search(land: usize, area: usize) -> Nanos {
    400 + land as u64 * QUEUE_CELL + area as u64 / 3
}

/// Returns the cost of a flood's visit when it searches a whole island many times. The blocks are
/// then loaded only once, which halves the cost. `--costs` measures more, because it includes
/// the passes between the searches. Those are left out here and in [`queue_search`] alike.
pub fn island_visit(level: SimdLevel) -> Nanos {
    flood_visit(level) / 2
}

/// Returns the cost of one level of a search on a board of `vectors` vectors.
#[inline]
pub fn board_level(level: SimdLevel, vectors: usize) -> Nanos {
    flood_visit(level) / 6 * (vectors as u64 + 1) / 8
}

/// Starting a board search and reading its result take as long as this many of its levels.
pub const BOARD_SETUP_LEVELS: u64 = 12;
/// The searches that the queue needs to settle an easy island.
pub const SEARCHES_PER_ISLAND: u64 = 4;
/// The visits that a flood makes to one block, however little land the block has.
pub const VISITS_PER_BLOCK: u64 = 8;
/// The blocks that a flood visits in one leap, however short its frontier is.
pub const LEAST_VISITS_PER_LEAP: u64 = 2;

// The four-way index.

/// Returns a lower bound on the cost of building the index of any map of `size`.
#[inline]
pub fn least_index(size: Size) -> Nanos {
    INDEX_CALL + size.cells() as u64 / 64 * INDEX_WORD
}

/// Returns the estimated cost of building the index that a map keeps. It needs every table and tree,
/// since any pair may be asked, and those take fresh memory. So it costs about twice as much as a list's
/// index. The extra work on runs is mostly a tree of the runs in columns, so those are counted for it.
pub fn whole_index(size: Size, shape: Shape) -> Nanos {
    2 * list_index(size, shape) - shape.runs() * INDEX_RUN + shape.column_runs() * INDEX_RUN
}

/// Returns the estimated cost of building an index for one list of pairs.
pub fn list_index(size: Size, shape: Shape) -> Nanos {
    let hole = INDEX_HOLE + INDEX_HOLE_LABEL * shape.holes().isqrt();
    least_index(size) + shape.runs() * INDEX_RUN + shape.holes() * hole
}

/// Building an index, however small the map is.
const INDEX_CALL: Nanos = 1500;
/// Building it, per 64 cells of the map.
const INDEX_WORD: Nanos = 16;
/// Building it, per run: a stretch of open cells within a row.
const INDEX_RUN: Nanos = 40;
/// Building it, per hole: a group of walls that open cells surround.
const INDEX_HOLE: Nanos = 800;
/// Labels grow longer with the number of holes, so each hole also costs this much times the square
/// root of that number.
const INDEX_HOLE_LABEL: Nanos = 12;

/// Looking up one pair in the index. This is for a game's map, and scattered walls make it slower.
pub const INDEX_QUERY: Nanos = 40;
/// Ruling out one target by its Manhattan distance, when the nearest is looked up in the index.
pub const LOOK_UP_TARGET: Nanos = 2;
/// Looking up a cell for a `Toward`, which remembers part of the work for nearby cells.
pub const TOWARD_QUERY: Nanos = 40;

/// Returns the cost of answering a list whose labels are too large to keep all at once. They are
/// made in windows, and each of the `queries` looks one pair up in one window.
pub fn windows(label_blocks: u64, queries: u64) -> Nanos {
    const PER_BLOCK: Nanos = 60;
    const PER_QUERY: Nanos = 400;
    label_blocks * PER_BLOCK + queries * PER_QUERY
}

// Eight-way searches and their index.

/// Starting an eight-way search, which scans from its start.
const OCTILE_SEARCH: Nanos = 500;
/// One visit of a search to a corner.
pub const OCTILE_VISIT: Nanos = 100;

/// Returns the cost of the eight-way searches that took this `effort`.
#[inline]
pub fn octile_searches(effort: Effort) -> Nanos {
    effort.searches * OCTILE_SEARCH + effort.visits * OCTILE_VISIT
}

/// Returns the cost of building the eight-way index of a map that has this many `corners`. `sight`
/// is how many corners a typical cell has an edge to. The number of edges grows with `sight`, and
/// the length of a label with the square root of `corners`.
#[inline]
pub fn octile_index(size: Size, corners: u64, sight: f64) -> Nanos {
    const CALL: Nanos = 15_000;
    const PER_WORD: Nanos = 140;
    const PER_EDGE: f64 = 43.0;
    const PER_EDGE_AND_ROOT: f64 = 1.6;
    let per_edge = PER_EDGE + PER_EDGE_AND_ROOT * (corners as f64).sqrt();
    CALL + size.cells() as u64 / 64 * PER_WORD + (corners as f64 * sight * per_edge) as Nanos
}

/// Returns the cost of one query of that index, which reads a label for each corner in sight.
pub fn octile_query(corners: u64, sight: f64) -> Nanos {
    const CALL: Nanos = 100;
    const PER_EDGE_AND_ROOT: f64 = 6.8;
    CALL + (PER_EDGE_AND_ROOT * sight * (corners as f64).sqrt()) as Nanos
}

// Terrain. These are the same at every SIMD level, so that every CPU finds the same path.

/// One cell of the bucket queue, in four ways. In eight it takes half as long again.
pub const TERRAIN_CELL: Nanos = 40;
/// Taking one tile of 16 x 16 cells from the heap and updating its neighbours. The passes over the
/// tile are priced separately.
pub const TERRAIN_TILE: Nanos = 240;
/// One pass over a tile: a sweep through its rows in each direction.
pub const TERRAIN_PASS: Nanos = 40;
/// One cell of a whole field.
pub const TERRAIN_FIELD_CELL: Nanos = 7;
/// One run that a flood fills, to rule out a closed room.
pub const TERRAIN_RUN: Nanos = 100;
