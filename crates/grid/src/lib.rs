//! The grid, its text forms and the search kernels of gridbench.
//!
//! **Internal.** Any release may change this crate. Programs should depend on
//! `gridbench-problems`, which re-exports the few types that are stable.

pub mod bits;
pub mod blocks;
pub mod board;
pub mod chequer;
mod geometry;
mod grid;
pub mod numbers;
pub mod search;
pub mod simd;
pub mod text;

pub use geometry::{MAX_CELLS, Pos, Size, SizeError};
pub use grid::Grid;
