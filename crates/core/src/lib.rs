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
pub use gridbench_grid::{Grid, MAX_CELLS, Pos, Size};
pub use problem::{Answer, InvalidInput, Problem, Sealed, require_open};
pub use variant::Variant;
