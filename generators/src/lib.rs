//! Seeded maps, and the recipes that make inputs of them.
//!
//! A [`Recipe`] gives the same bytes on every machine and in every release.
//!
//! ```
//! use gridbench_generators::{Fuel, Recipe};
//! use gridbench_problems::{Answer, Problem, Taxi};
//!
//! let recipe = Recipe::default().family("caves".parse()?).seed(7).fuel(Fuel::Short);
//! let taxi: Taxi = recipe.generate()?;
//! assert_eq!(taxi.solve(), Answer::NoWay);
//! # Ok::<(), gridbench_generators::RecipeError>(())
//! ```
//!
//! What this page shows is stable from release to release. Items hidden from it are internal.

mod costs;
mod draft;
mod error;
mod family;
mod maps;
mod pairs;
mod recipe;
mod released;
mod rng;
mod search;

#[doc(hidden)]
pub use costs::Costs;
pub use draft::Draft;
pub use error::RecipeError;
pub use family::Family;
#[doc(hidden)]
pub use maps::{Parameter, without_dead_ends};
#[doc(hidden)]
pub use pairs::{WALK_HELP, random_pairs};
pub use recipe::Recipe;
pub use released::{Fuel, Generate, Layout, Passengers, Rock};
#[doc(hidden)]
pub use rng::Rng;
#[doc(hidden)]
pub use search::{Levels, largest_island};
