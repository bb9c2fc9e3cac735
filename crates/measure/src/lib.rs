//! Checked, interleaved timing, and the rankings and targets that are read from it.
//!
//! **Internal.** Any release may change this crate. It is apart from `gridbench-track` so that a
//! bench, which is built again after every edit to a solver, does not wait for the charts.

mod entrant;
mod error;
mod heat;
pub mod ranking;
mod results;
pub mod statistics;
mod table;
pub mod targets;
pub mod tool;
pub mod units;

pub use entrant::{COUNTED_FUNCTION, Entrant};
pub use error::{Error, WrongAnswer};
pub use heat::{Heat, Wish};
pub use results::{BASELINE, CaseResults, DEFAULT, Kind, Measurement, Skip, Survey, Timing};
pub use table::{Table, markdown_text};
