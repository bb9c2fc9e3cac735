//! Instruction counts, diffs between revisions, records, and the report made from them.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.
//!
//! Nothing here measures the running program, which may be a debug build or an old one. It builds
//! the programs of `benches/` from the revision in question, and drives those.

mod checkout;
pub mod diff;
mod error;
mod files;
mod harness;
mod probe;
mod record;
pub mod report;
mod tracker;

pub use checkout::Checkout;
pub use error::Error;
pub use record::Record;
pub use tracker::{Gate, Progress, Settings, Tracker};
