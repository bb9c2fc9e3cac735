//! The search kernels, from plain to specialised.

pub mod bitset;
pub mod board;
pub mod dive;
pub mod hadlock;
pub mod queue;
pub mod tiles;
pub mod tree;
