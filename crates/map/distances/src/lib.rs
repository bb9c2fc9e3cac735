//! Distances, paths and fields on one map, by search or by index.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-map`.
//!
//! | File | Job |
//! |---|---|
//! | `runs` | The map as a graph of horizontal runs |
//! | `index/` | Distances in time that hardly depends on how far apart the cells are |
//! | `path` | A path from a few such distances |
//! | `field/` | The distance of every cell |
//! | `plan` | For a list of pairs, chooses between searches, fields and the index |
//! | `searches` | A search for each pair, while that is cheaper |
//! | `shared_ends` | Pairs that share an end |
//! | `searcher` | One thread's buffers for all of that |
//!
//! No entry point is generic, so the kernels are compiled here, once for each SIMD level.

mod batch;
mod field;
mod index;
mod path;
mod plan;
mod runs;
mod searcher;
mod searches;
mod shared_ends;

use gridbench_grid::tuning::{Method, Tuning};
use gridbench_grid::{Grid, Pos};
use gridbench_search::methods::*;

pub use self::batch::is_worth_threads;
pub use self::index::NO_WAY;
pub use self::index::around::CLOSED;
pub use self::index::list::stop_depths;
pub use self::index::prepared::Prepared;
pub use self::path::Paths;
pub use self::plan::indexed;
pub use self::searcher::{Buffers, Searcher};
pub use self::searches::Rival;

/// The methods that [`distances`] may use.
pub const METHODS: &[&Method] = &[
    CORNER,
    DIVE,
    FLOOD,
    QUEUE,
    SHARED_ENDS,
    RAMPS,
    TRANSPOSE,
    PIECES,
    WALK,
    RUN_TREES,
    DEAD_ENDS,
    LABELS,
    PREPARE,
    THREADS,
];

/// The steps between the open cells of each pair, if there is a way, by whatever is fastest.
///
/// It uses the threads of the current rayon pool where that pays.
pub fn distances(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    Searcher::new(grid, tuning).distances(pairs)
}
