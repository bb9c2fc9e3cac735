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
mod change;
mod checkout;
mod counting;
pub mod diff;
mod error;
mod export;
mod files;
mod functions;
mod git;
mod kept;
pub mod output;
mod plan;
mod probe;
#[cfg(feature = "full")]
pub mod profile;
mod program;
mod reach;
mod record;
#[cfg(feature = "full")]
pub mod report;
mod settings;
mod side;
mod tracker;

pub use callgrind::has_valgrind;
pub use checkout::Checkout;
pub use error::Error;
pub use plan::{
    CHECK_VARIABLE, Catalog, CatalogCase, Checks, OPTIONS_VARIABLE, Plan, PlanOptions, SAMPLE_MARK,
    left_out, retain_benchmarks,
};
pub use probe::UNCOUNTABLE_LEVEL;
pub use record::Record;
pub use settings::{Settings, variant_matcher};
pub use tracker::{Gate, Measures, Progress, Tracker};
