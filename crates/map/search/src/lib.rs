//! The search kernels of gridbench, from plain to specialised.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-map`.
//!
//! | File | Job |
//! |---|---|
//! | `queue`, `padded` | Breadth-first search, cell by cell, over a map with walls around it |
//! | `bitset` | The same with the frontier as a bit set |
//! | `hadlock`, `dive` | A search that aims at its goal: cell by cell, and a row at a time |
//! | `board`, `numbers` | Sets and distances of up to 64 x 64 cells, in vector registers |
//! | `flood`, `bidirectional`, `nearest` | Breadth-first search over a large map, a board at a time |
//! | `tree`, `minima` | Distances on a map without a loop |
//! | `router`, `targets` | Choose among those: for one pair of cells, and for the nearest of a set |
//! | `shape` | Counts of a map that tell which search will suit it |
//! | `methods`, `cost`, `meter` | The names of `tuned`'s methods, their costs, and their budgets |

pub mod bidirectional;
#[cfg(feature = "bitset")]
pub mod bitset;
pub mod board;
pub mod cost;
pub mod dive;
pub mod flood;
pub mod hadlock;
pub mod meter;
pub mod methods;
pub mod minima;
pub mod nearest;
pub mod numbers;
pub mod padded;
pub mod queue;
pub mod router;
pub mod shape;
pub mod targets;
pub mod tree;
