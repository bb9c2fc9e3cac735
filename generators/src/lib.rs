//! Seeded inputs for the three problems.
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

mod bucket;
#[doc(hidden)]
pub mod cases;
mod dice;
mod family;
mod maps;
mod options;
mod recipe;
mod taxi;
mod treasure;

#[doc(hidden)]
pub use dice::Dice;
pub use family::Family;
#[doc(hidden)]
pub use family::Parameter;
#[doc(hidden)]
pub use maps::without_dead_ends;
pub use options::{Fuel, Layout, Passengers, Rock};
pub use recipe::{Generate, Recipe, RecipeError};
