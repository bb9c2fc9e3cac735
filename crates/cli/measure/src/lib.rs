//! Checked, interleaved timing, and the rankings and targets that are read from it.
//!
//! **Internal.** Any release may change this crate.

mod benchmark;
mod comparison;
mod counted;
mod error;
mod figure;
mod heap;
mod maps;
pub mod ranking;
mod results;
mod rounds;
mod setup;
pub mod statistics;
mod table;
pub mod targets;
pub mod tool;
pub mod units;

pub use benchmark::Benchmark;
pub use comparison::{Comparison, Selection};
pub use counted::{STACK_BYTES, run_counted};
pub use error::{Error, Fault};
pub use heap::HeapMeter;
pub use maps::cases_with_maps;
pub use results::{CaseResults, Kind, Measurement, RunResults, Skip, Timing};
pub use rounds::{LEAST_SAMPLES, STEADY_TIME};
pub use setup::{Setup, calling_thread_only};
pub use table::{Layout, Table, markdown_text, one_line};
