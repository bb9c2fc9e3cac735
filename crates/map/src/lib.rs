//! Exact distances, paths and fields on a grid map.
//!
//! On a [`Map`] moves go four ways and cost 1. An [`Octile`] moves eight ways, and a [`Terrain`]
//! has a cost for each cell.
//!
//! Make a map from memory or from a file, and ask it. It chooses for itself between searching and
//! building an index, and you may edit it at any time.
//!
//! ```
//! use gridbench_map::{Map, Pos, Size};
//!
//! // Two rooms, with a wall between them.
//! let mut map = Map::from_fn(Size::new(3, 5)?, |pos| pos.col != 2);
//! let (from, to) = (Pos::new(0, 0), Pos::new(0, 4));
//! assert_eq!(map.distance(from, to)?, None);
//!
//! // Open a door.
//! map.set_open(Pos::new(2, 2), true);
//! assert_eq!(map.distance(from, to)?, Some(8));
//! assert_eq!(map.field(&[from, to])?.get(Pos::new(2, 2)), Some(4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What this page shows is stable from release to release. Items hidden from it are internal.

mod checks;
#[doc(hidden)]
pub mod diameter;
mod field;
mod map;
mod octile;
mod pool;
mod searcher;
#[doc(hidden)]
pub mod strategy;
#[doc(hidden)]
pub mod terrain;
mod toward;

pub use field::{Field, MapField};
use gridbench_grid::simd::SimdLevel;
pub use gridbench_grid::text::ParseError;
pub use gridbench_grid::{BadPosition, Grid, InvalidInput, MAX_CELLS, Pos, Size, SizeError};
#[doc(hidden)]
pub use gridbench_index::{CLOSED, NO_WAY};
pub use gridbench_search::octile::Length;
pub use map::{Diameter, Map, Prepared};
pub use octile::Octile;
pub use searcher::Searcher;
#[doc(inline)]
pub use terrain::{Moves, Terrain, TerrainField, TerrainToward};
pub use toward::Toward;
