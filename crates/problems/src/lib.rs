//! Exact solvers for three shortest-path problems on grids, each in several variants.
//!
//! ```
//! use gridbench_problems::{Answer, Problem, Treasure};
//!
//! let map: Treasure = "2 3\nLLL\nLWL\n".parse()?;
//! assert_eq!(map.solve(), Answer::Value(4));
//!
//! for variant in Treasure::VARIANTS.iter().filter(|variant| variant.is_exact()) {
//!     assert_eq!(variant.solve(&map), Some(Answer::Value(4)));
//! }
//! # Ok::<(), gridbench_problems::ParseError>(())
//! ```
//!
//! What this page shows is stable from release to release. Items hidden from it are internal.

pub mod bucket;
mod cost;
mod oracle;
mod problem;
pub mod taxi;
pub mod treasure;
mod variant;

pub use bucket::Bucket;
pub use gridbench_grid::simd::{SimdError, SimdLevel};
pub use gridbench_grid::text::ParseError;
pub use gridbench_grid::{Grid, MAX_CELLS, Pos, Size, SizeError};
pub use problem::{Answer, InvalidInput, Problem};
pub use taxi::Taxi;
pub use treasure::Treasure;
pub use variant::Variant;
