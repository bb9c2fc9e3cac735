//! The tests of this crate, in one program, since each takes seconds to link.

mod comparison;
mod tables;
