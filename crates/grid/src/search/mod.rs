//! The search kernels, from plain to specialised.

pub mod bidirectional;
pub mod bitset;
pub mod dive;
pub mod flood;
pub mod hadlock;
pub mod pace;
pub mod padded;
pub mod queue;
pub mod router;
pub mod tree;
