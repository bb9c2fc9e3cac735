//! What a problem and a variant are, and the plain search that every problem's oracle uses.
//!
//! **Internal.** Programs should depend on `gridbench-problems`, which re-exports what is stable.

pub mod cost;
pub mod deadline;
pub mod oracle;
mod problem;
mod variant;

pub use gridbench_grid::simd::SimdLevel;
pub use gridbench_grid::text::ParseError;
pub use gridbench_grid::tuning::{Method, Step, Tuning};
pub use gridbench_grid::work;
pub use gridbench_grid::{Grid, InvalidInput, MAX_CELLS, Pos, Size, require_open};
pub use problem::{Answer, Problem, Sealed};
pub use variant::Variant;
