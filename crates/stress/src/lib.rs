//! Finding wrong answers.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.
//!
//! [`cross_check`] compares the variants with each other. [`search`] tests one solution, often an
//! outside [`program`]: it sends the strongest [`inputs`] first, and shrinks the first that fails.
//! What it knows of each problem, such as the mistakes that people make, is a [`Subject`].

mod bucket;
pub mod cross_check;
mod edit;
pub mod inputs;
mod maps;
pub mod outcome;
pub mod program;
pub mod referee;
mod scope;
pub mod search;
mod shrink;
mod subject;
mod taxi;
mod treasure;

pub use scope::Scope;
pub use subject::{Mistake, Subject};
