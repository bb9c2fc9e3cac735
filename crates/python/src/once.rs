//! A value that is built once, while other threads may fork.

use std::process;
use std::sync::{Arc, Mutex, OnceLock};

use pyo3::Python;

/// A `OnceLock` that a forked child can still use. If the fork came while the value was being built,
/// the child lacks the thread that it would wait for, so it starts again with a lock of its own.
pub struct ForkSafeOnce<T>(Mutex<(ProcessId, Arc<OnceLock<T>>)>);

type ProcessId = u32;

impl<T> Default for ForkSafeOnce<T> {
    fn default() -> Self {
        Self(Mutex::new((process::id(), Arc::default())))
    }
}

impl<T> ForkSafeOnce<T> {
    /// The lock of this process. Take it with the GIL, and fill it without.
    pub fn lock(&self, _: Python<'_>) -> Arc<OnceLock<T>> {
        let (owner, lock) = &mut *self.0.lock().expect("nothing panics under this lock");
        if lock.get().is_none() && *owner != process::id() {
            (*owner, *lock) = (process::id(), Arc::default());
        }
        Arc::clone(lock)
    }
}
