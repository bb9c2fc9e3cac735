//! What the tools know of a problem.
//!
//! **Internal.** The `gridbench` crate re-exports the few items that are stable.
//!
//! A problem describes itself in a [`Definition`], with its own types. That becomes an
//! [`AnyProblem`], whose inputs, variants and answers have one type for all problems. So the tools
//! are compiled once, and an edit to a solver does not compile them again.
//!
//! The tools find every problem through one list. Only the peers, the library's benchmarks and the
//! baselines of the report's headline name a problem themselves.

mod answer;
mod attempt;
pub mod cases;
mod decimal;
mod defaults;
mod definition;
pub mod edit;
mod growth;
pub mod hang;
pub mod ink;
mod input;
pub mod judge;
pub mod maps;
pub mod pairs;
pub mod patience;
pub mod picture;
mod problem;
mod reader;
pub mod route;
mod scope;
pub mod stress;
pub mod suite;
pub mod targets;
pub mod timed;
mod variant;
pub mod work;

pub use answer::{AnswerForm, AnyAnswer, ToAnswer};
pub use attempt::{Attempt, STACK_BYTES, solver_pool};
pub use decimal::{Decimal, Written};
pub use definition::Definition;
pub use input::{AnyInput, Input};
pub use problem::{AnyProblem, Flag, Origin, Scenarios};
pub use reader::Reader;
pub use scope::Scope;
pub use variant::AnyVariant;
