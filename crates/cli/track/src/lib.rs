//! Instruction counts, profiles, diffs between revisions, records, and the report made from them.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.
//!
//! Only a profile is of the running program, which may be a debug build or an old one. All else
//! builds the program from the revision in question, and drives it by its hidden `probe` command.

// Some of what the jobs share is used only by those of the feature `full`.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod build;
mod callgrind;
mod checkout;
pub mod diff;
mod error;
mod export;
mod files;
mod functions;
mod git;
pub mod output;
mod plan;
mod probe;
#[cfg(feature = "full")]
pub mod profile;
mod program;
mod record;
#[cfg(feature = "full")]
pub mod report;
mod side;
mod tracker;

pub use checkout::Checkout;
pub use error::Error;
pub use plan::{CHECK_VARIABLE, Checks, Plan, left_out};
pub use record::Record;
pub use tracker::{Gate, Progress, Settings, Tracker};
