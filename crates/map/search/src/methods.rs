//! The methods among which the `tuned` solvers choose. Each problem lists those that it uses.
//!
//! `solve --explain` prints their names, and the variant `tuned:no-NAME` switches one off.

pub use gridbench_grid::tuning::Method;

const fn method(id: u8, name: &'static str, unit: &'static str) -> Method {
    Method { id, name, unit }
}

// Searches for one pair or for the nearest target, and other general methods: 0 to 15.

/// Tries the two paths that have one corner.
pub const CORNER: &Method = &method(0, "corner", "rows");
/// Hadlock's search, a row of cells at a time.
pub const DIVE: &Method = &method(1, "dive", "rows");
/// Breadth-first search over blocks of cells.
pub const FLOOD: &Method = &method(2, "flood", "visits");
/// Breadth-first search, cell by cell.
pub const QUEUE: &Method = &method(3, "queue", "cells");
/// On a map without a loop, one depth-first walk in place of searches.
pub const TREE: &Method = &method(4, "tree", "cells");
/// Shares a long list out among the threads of the pool.
pub const THREADS: &Method = &method(5, "threads", "threads");
/// In the bucket problem, on a map with at most one wall (a rock): the Manhattan distance, plus 2
/// if the rock is in the way.
pub const FORMULA: &Method = &method(6, "formula", "cells");
/// Breadth-first search over a map that fits one 128-bit integer.
pub const ONE_INTEGER: &Method = &method(7, "one-integer", "cells");
/// A* that jumps from corner to corner, eight ways.
pub const JUMPS: &Method = &method(8, "jumps", "corners");

// The taxi: 16 to 31.

/// In the taxi problem, breadth-first search over a map that fits one 512-bit vector.
pub const ONE_VECTOR: &Method = &method(16, "one-vector", "cells");
/// On such a map, measures the rides of eight passengers at once.
pub const RIDE_LANES: &Method = &method(17, "ride-lanes", "rides");

// The diameter: 32 to 47, except 40 and 41, which `gridbench_map::terrain` uses for its methods.

/// Breadth-first search on a map of up to 64 x 64, in vector registers.
pub const BOARD: &Method = &method(32, "board", "levels");
/// Searches from far and from central cells in turn, and rules out a ball around each.
pub const BALLS: &Method = &method(33, "balls", "searches");
/// Bounds pairs of cells by their ways through two cells that many long paths pass.
pub const HUBS: &Method = &method(34, "hubs", "searches");

// Fields and the index: 48 to 63.

/// Reads the pairs that share an end off one field.
pub const SHARED_ENDS: &Method = &method(48, "shared-ends", "pairs");
/// Writes a field a whole run at a time.
pub const RAMPS: &Method = &method(49, "ramps", "vectors");
/// Measures paths without a search, by pieces and labels.
pub const INDEX: &Method = &method(50, "index", "cells");
/// Measures a path within a piece in constant time, by the trees of horizontal and of vertical
/// runs.
pub const RUN_TREES: &Method = &method(51, "run-trees", "runs");
/// Works out how each cell reaches the labels once, for all the pairs of a list.
pub const TABLE: &Method = &method(52, "table", "pairs");
/// Finds the nearest of some cells by asking the index for their distances.
pub const LOOK_UPS: &Method = &method(53, "look-ups", "queries");
