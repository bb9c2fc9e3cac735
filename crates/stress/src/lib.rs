//! Finding wrong answers.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.

pub mod cross_check;
pub mod outcome;
pub mod program;
