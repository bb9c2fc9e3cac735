//! Distances, paths and fields on one map, by search or by index.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-problems`.
//!
//! | File | Job |
//! |---|---|
//! | `index/` | Many pairs at once, in time that hardly depends on how far apart they are |
//! | `plan` | Chooses between searches, fields and the index |
//! | `searches` | A search for each pair, while that is cheaper |
//! | `shared_ends` | Pairs that share an end |
//! | `field/` | The distance of every cell |
//! | `targets` | The nearest of a set |
//! | `searcher` | All of that behind one type |
//!
//! No entry point is generic, so the kernels are compiled here, once for each SIMD level.

mod batch;
mod field;
mod index;
mod plan;
mod searcher;
mod searches;
mod shared_ends;

use gridbench_grid::tuning::Tuning;
use gridbench_grid::{Grid, Pos};

use self::batch::{Batch, PENDING, Threads};
use self::index::Index;
pub use self::plan::is_worth_threads;
pub use self::searcher::Searcher;
pub use self::searches::Rival;

/// The steps between the open cells of each pair, if there is a way, by whatever is fastest.
///
/// It uses the threads of the current rayon pool where that pays.
pub fn distances(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    Searcher::new(grid, tuning).distances(pairs)
}

/// The same by the index alone, on one thread. Only if the index would not fit does it search.
pub fn indexed(grid: &Grid, pairs: &[(Pos, Pos)], tuning: Tuning) -> Vec<Option<u32>> {
    let index = Index::new(grid, tuning.level);
    if index.cost(pairs.len()) == u64::MAX {
        let mut searcher = Searcher::new(grid, tuning);
        return pairs.iter().map(|&(from, to)| searcher.distance(from, to)).collect();
    }
    let mut answers = vec![PENDING; pairs.len()];
    index.answer(&mut Batch::pending(pairs, &mut answers), Threads::One);
    answers
}
