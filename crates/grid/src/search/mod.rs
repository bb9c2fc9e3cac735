//! The search kernels, from plain to specialised.

pub mod bitset;
pub mod hadlock;
pub mod queue;
