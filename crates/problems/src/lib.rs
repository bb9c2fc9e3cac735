//! Exact shortest paths on grids. A [`Map`] gives distances, paths and fields, and [`Routes`] reads
//! scenario files. Three contest problems each have their solvers in several variants.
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

pub use gridbench_bucket::Bucket;
pub use gridbench_core::{Answer, InvalidInput, Problem, Variant};
use gridbench_definition::AnyProblem;
pub use gridbench_grid::simd::{SimdError, SimdLevel};
pub use gridbench_grid::text::ParseError;
pub use gridbench_grid::{Grid, MAX_CELLS, Pos, Size, SizeError};
pub use gridbench_map::{BadPosition, Map, Moves, Prepared, Terrain};
pub use gridbench_octile::OctileRoutes;
pub use gridbench_routes::{MAX_PAIRS, Routes};
pub use gridbench_taxi::Taxi;
pub use gridbench_terrain::Journeys;
pub use gridbench_treasure::Treasure;

/// Internal: the list of problems. Every tool, bench and test goes through it.
#[doc(hidden)]
pub fn definitions() -> Vec<AnyProblem> {
    vec![
        // A line a problem.
        gridbench_taxi::definition(),
        gridbench_bucket::definition(),
        gridbench_treasure::definition(),
        gridbench_routes::definition(),
        gridbench_octile::definition(),
        gridbench_terrain::definition(),
    ]
}

/// Internal: the list, for those who add nothing to it.
#[doc(hidden)]
pub fn all() -> &'static [AnyProblem] {
    static ALL: std::sync::OnceLock<Vec<AnyProblem>> = std::sync::OnceLock::new();
    ALL.get_or_init(definitions)
}

/// Internal: the problem of the list that is called `name`.
#[doc(hidden)]
pub fn named(name: &str) -> Option<&'static AnyProblem> {
    all().iter().find(|problem| problem.name == name)
}

/// Distances and paths on one map. A program that needs no more can depend on `gridbench-map`.
pub mod map {
    pub use gridbench_map::{
        Diameter, Field, Length, Map, MapField, Octile, Prepared, Searcher, TerrainField,
        TerrainToward, Toward,
    };
}

/// Bucket Brigade (Baekjoon 17198, USACO 2019): the fewest cows that join the barn and the lake.
pub mod bucket {
    pub use gridbench_bucket::Bucket;
    #[doc(hidden)]
    pub use gridbench_bucket::route;
}

/// Start Taxi (Baekjoon 19238): the fuel left after driving every passenger, nearest first.
pub mod taxi {
    #[doc(hidden)]
    pub use gridbench_taxi::{Ending, route};
    pub use gridbench_taxi::{MAX_FUEL, Passenger, Taxi};
}

/// Treasure Island (Baekjoon 2589): the longest shortest path between two land cells.
pub mod treasure {
    pub use gridbench_treasure::Treasure;
    #[doc(hidden)]
    pub use gridbench_treasure::route;
}
