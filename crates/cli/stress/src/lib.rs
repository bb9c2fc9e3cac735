//! Finding wrong answers.
//!
//! **Internal.** Any release may change this crate; the `gridbench` command is its stable face.
//!
//! [`cross_check`] compares the variants with each other. [`search`] tests one solution, often an
//! outside [`program`]: it sends the strongest [`inputs`] first, and shrinks the first that fails.

mod background;
pub mod cross_check;
pub mod failure;
pub mod graded;
pub mod inputs;
pub mod outcome;
pub mod peaks;
pub mod program;
pub mod scheduler;
pub mod search;
mod shrink;
pub mod slow;
pub mod tester;
