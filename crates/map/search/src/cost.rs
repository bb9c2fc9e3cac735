//! What a unit of each kind of work costs, in nanoseconds. Every choice between methods reads this
//! table, and `cargo bench --bench costs` prints what its entries should be on the machine at hand.
//!
//! A solver counts its work and never reads a clock, so on one thread it makes the same choices in
//! every run. Only the ratios matter, and a wrong one costs time, never an answer.

use gridbench_grid::simd::{Backend, SimdLevel};

/// A cost that depends on the vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct ByLevel {
    /// With 128-bit vectors.
    pub portable: u64,
    /// With 256-bit vectors.
    pub avx2: u64,
    /// With 512-bit vectors.
    pub avx512: u64,
}

impl ByLevel {
    /// The cost at `level`.
    #[inline]
    pub fn at(self, level: SimdLevel) -> u64 {
        match level.backend() {
            Backend::Portable(_) => self.portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => self.avx2,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => self.avx512,
        }
    }
}

// Searches for one pair, or for the nearest target.

/// Testing a path with one corner, per row.
pub const CORNER_ROW: u64 = 1;
/// Testing such a path: the fixed cost, whatever its length.
pub const CORNER_CALL: u64 = 12;
/// A cell of a queue search.
pub const QUEUE_CELL: u64 = 3;
/// Setting a queue search up, for 64 cells of the map.
pub const QUEUE_SETUP: u64 = 28;
/// A row of a dive.
pub const DIVE_ROW: u64 = 9;
/// Setting a dive up, for 64 cells of the map.
pub const DIVE_SETUP: u64 = 3;
/// A flood's visit to a block.
pub const FLOOD_VISIT: ByLevel = ByLevel { portable: 300, avx2: 120, avx512: 80 };
/// Setting floods up and reading the blocks that they reach, for 64 cells of the map.
pub const FLOOD_SETUP: u64 = 5;
/// Starting and ending a search, however short.
pub const SEARCH_CALL: u64 = 70;

// The taxi's pick-ups.

/// A cell of a queue search that also looks whether it is a target.
pub const TARGET_CELL: u64 = 4;
/// Walking a tree and setting its look-ups up, for an open cell.
pub const TREE_CELL: u64 = 10;
/// A whole trip in a tree.
pub const TREE_TRIP: u64 = 250;
/// Building the network, for a cell of the map.
pub const NETWORK_CELL: u64 = 3;
/// Building the network, per open cell, on top of `NETWORK_CELL`.
pub const NETWORK_ROAD: u64 = 12;
/// A vertex that a search of the network reaches.
pub const NETWORK_VERTEX: u64 = 60;
/// A pick-up by the network, at the least: building two vertices, and one very short search.
pub const NETWORK_PICKUP: u64 = 250;
/// A candidate in a landmark search: a node of the k-d tree, or a query to the index.
pub const LANDMARK_STEP: u64 = 110;
/// A pick-up by landmarks, at the least: building a leaf, and one search with exact bounds.
pub const LANDMARK_PICKUP: u64 = 1500;

// The diameter.

/// A cell of the diameter's queue search.
pub const DIAMETER_CELL: u64 = 4;
/// The cache misses of that search, for 64 cells of the area over which its land is spread.
pub const DIAMETER_AREA: u64 = 21;
/// Setting that search up on a map that fits a board.
pub const DIAMETER_QUEUE_SETUP: u64 = 400;
/// A flood's visit to a block, with writing its distances.
pub const DIAMETER_VISIT: ByLevel = ByLevel { portable: 160, avx2: 64, avx512: 36 };
/// The passes over a block that follow a flood, and a share of loading it.
pub const DIAMETER_BLOCK: u64 = 400;
/// A level of a search on a board: the fixed cost, on top of `BOARD_ROWS`.
pub const BOARD_LEVEL: u64 = 3;
/// 64 rows of such a level.
pub const BOARD_ROWS: ByLevel = ByLevel { portable: 40, avx2: 20, avx512: 10 };

// Fields and the index. `gridbench-distances` defines the terms, in `runs.rs` and `index/`.

/// Clearing a field, for 64 cells of the map.
pub const FIELD_SETUP: u64 = 8;
/// A cell of a field that a queue writes.
pub const FIELD_CELL: u64 = 6;
/// 16 cells of a field that ramps write.
pub const RAMP_VECTOR: ByLevel = ByLevel { portable: 12, avx2: 6, avx512: 5 };
/// Sorting one pair of the sample in which shared ends are looked for.
pub const SAMPLED_PAIR: u64 = 50;
/// A step of the binary search for a pair's shared end.
pub const SHARED_END_STEP: u64 = 16;
/// Turning a map on its side, for 64 cells.
pub const TRANSPOSED_WORD: u64 = 4;
/// Starting and ending an index, however small the map.
pub const INDEX_CALL: u64 = 1500;
/// Splitting a map into pieces, per 64 cells of the map.
pub const INDEX_SETUP: u64 = 8;
/// Splitting a map into pieces, per run, on top of `INDEX_SETUP`.
pub const RUN: u64 = 16;
/// Passing one door, on a walk within a piece.
pub const DOOR: u64 = 5;
/// Building the trees, for a horizontal or a vertical run.
pub const TREE_RUN: u64 = 10;
/// Counting the subtree of a run, for a prepared map.
pub const SUBTREE: u64 = 3;
/// Arranging a stop in the tree of cuts.
pub const DISSECTED_STOP: u64 = 130;
/// Making the shortcuts of a stop. The blocks of its label are counted apart.
pub const LABELLED_STOP: u64 = 120;
/// Making a block of a label.
pub const LABEL_BLOCK: u64 = 40;
/// The bookkeeping for a listed pair that is searched. The search is counted apart.
pub const SEARCHED_PAIR: u64 = 25;
/// A listed pair that the index answers. The label blocks that it reads are counted apart.
pub const LISTED_PAIR: u64 = 70;
/// Working out a segment for the table of a prepared map.
pub const SEGMENT: u64 = 25;
/// A pair on a prepared map.
pub const PREPARED_PAIR: u64 = 25;
/// Reading a block of a label.
pub const BLOCK_READ: u64 = 3;
/// Handing work to other threads. A job that costs less stays on the calling thread.
pub const THREAD_HAND_OVER: u64 = 300_000;
