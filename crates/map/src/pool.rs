//! Buffers that threads borrow for a search on a shared map.

use std::sync::{Mutex, MutexGuard};

/// How many times a thread tries the lock, which is held for only a few nanoseconds at a time.
const TRIES: usize = 100;

/// Spare buffers. A thread takes a set for one search, and puts it back afterwards.
///
/// A thread that cannot get the lock soon makes new buffers instead. So a child process still works
/// if it was forked while another thread held the lock.
pub(crate) struct Pool<T>(Mutex<Vec<T>>);

impl<T> Pool<T> {
    /// Runs `search` with spare buffers, or with `new` ones.
    pub(crate) fn with<R>(&self, new: impl FnOnce() -> T, search: impl FnOnce(&mut T) -> R) -> R {
        let mut buffers = self.spare().and_then(|mut spare| spare.pop()).unwrap_or_else(new);
        let result = search(&mut buffers);
        if let Some(mut spare) = self.spare() {
            spare.push(buffers);
        }
        result
    }

    /// Returns all the spare buffers, so that an edit of the map can update them.
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.get_mut().into_iter().flatten()
    }

    /// Adds up `bytes` over the buffers that no thread is using at the moment.
    pub(crate) fn bytes(&self, bytes: impl Fn(&T) -> usize) -> usize {
        self.spare().map_or(0, |spare| spare.iter().map(bytes).sum())
    }

    fn spare(&self) -> Option<MutexGuard<'_, Vec<T>>> {
        (0..TRIES).find_map(|_| self.0.try_lock().inspect_err(|_| std::thread::yield_now()).ok())
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// A copy of a map starts without buffers.
impl<T> Clone for Pool<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
