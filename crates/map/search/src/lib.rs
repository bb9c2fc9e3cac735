//! The search kernels of gridbench, from plain to specialised.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-map`.
//!
//! | File | Job |
//! |---|---|
//! | `queue`, `padded` | Breadth-first search, cell by cell, over a map with walls around it |
//! | `table` | The same, keeping its distances and going on only when asked |
//! | `bitset` | The same with the frontier as a bit set |
//! | `hadlock`, `dive` | A search that aims at its goal: cell by cell, and a row at a time |
//! | `board`, `numbers` | Sets and distances of up to 64 x 64 cells, in vector registers |
//! | `flood`, `bidirectional`, `trail`, `nearest` | Breadth-first search over a large map, a board at a time |
//! | `octile` | Eight-way paths, from corner to corner |
//! | `buckets` | The priority queue of eight-way searches, and of searches with costs |
//! | `tree` | The diameter of a map without a loop |
//! | `minima` | The minimum of any range of a list, for distances in trees |
//! | `shape` | Counts of a map that tell what its index will cost |
//! | `methods` | The names of `tuned`'s methods |

pub mod bidirectional;
#[cfg(feature = "bitset")]
pub mod bitset;
pub mod board;
pub mod buckets;
pub mod dive;
pub mod flood;
pub mod hadlock;
pub mod methods;
pub mod minima;
pub mod nearest;
pub mod numbers;
pub mod octile;
pub mod padded;
pub mod queue;
pub mod shape;
pub mod table;
mod trail;
pub mod tree;

/// A search has done all the work that it was allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OverBudget;

/// The message for `expect` on a search that was allowed any amount of work.
pub const NO_LIMIT: &str = "a search without a limit does not give up";
