//! A way for the tools to stop a variant whose time cannot be guessed.
//!
//! Such a variant calls [`check`] between its searches, and is marked `stoppable`. Outside the
//! tools there is no deadline, and the call does nothing.

use std::cell::Cell;
use std::panic;
use std::time::Instant;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// What [`check`] unwinds with.
pub struct Passed;

/// Sets this thread's deadline, and gives the one before.
pub fn replace(deadline: Option<Instant>) -> Option<Instant> {
    DEADLINE.replace(deadline)
}

/// Unwinds with [`Passed`] if this thread has a deadline, and it has come.
#[inline]
pub fn check() {
    if DEADLINE.get().is_some_and(|deadline| Instant::now() > deadline) {
        panic::resume_unwind(Box::new(Passed));
    }
}
