//! The grid, its text forms, and the vector instructions that everything above it shares.
//!
//! **Internal.** Any release may change this crate. Programs should depend on `gridbench-map` or
//! `gridbench-problems`, which re-export the few types that are stable.

pub mod bits;
mod geometry;
mod grid;
mod invalid;
pub mod simd;
pub mod text;
mod transpose;
pub mod tuning;
pub mod work;

pub use geometry::{Heading, MAX_CELLS, Pos, Size, SizeError};
pub use grid::Grid;
pub use invalid::{BadPosition, InvalidInput, not_open, require_open};
