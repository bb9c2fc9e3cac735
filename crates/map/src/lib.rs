//! Exact distances, paths and fields on a grid map, where moves go four ways and cost 1.
//!
//! ```
//! use gridbench_map::{Map, Pos};
//!
//! let map: Map = "2 3\n...\n.#.\n".parse()?;
//! let mut searcher = map.searcher();
//! let (from, to) = (Pos::new(1, 0), Pos::new(1, 2));
//! assert_eq!(searcher.distance(from, to)?, Some(4));
//! assert_eq!(searcher.field(&[from, to])?.get(Pos::new(0, 1)), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What this page shows is stable from release to release. Items hidden from it are internal.

#[doc(hidden)]
pub mod diameter;
mod map;

use gridbench_grid::simd::SimdLevel;
pub use gridbench_grid::text::ParseError;
pub use gridbench_grid::{BadPosition, Grid, InvalidInput, MAX_CELLS, Pos, Size, SizeError};
pub use map::{Diameter, Field, Map, Searcher};
