//! A map that one thread may edit while others search it.

use std::sync::{Arc, Mutex};

use pyo3::Python;

/// A search takes its own handle, so it holds no lock, and an edit meanwhile goes to a copy. Each call
/// asks for the GIL, so that no fork meets a held lock.
pub struct CopyOnWrite<T>(Mutex<Arc<T>>);

impl<T: Clone> CopyOnWrite<T> {
    pub fn new(map: T) -> Self {
        Self(Mutex::new(Arc::new(map)))
    }

    /// The map as it is now.
    pub fn get(&self, _: Python<'_>) -> Arc<T> {
        Arc::clone(&self.0.lock().expect("nothing panics under this lock"))
    }

    /// `edit` may replace the handle, or change the map through [`Arc::make_mut`].
    pub fn edit(&self, _: Python<'_>, edit: impl FnOnce(&mut Arc<T>)) {
        edit(&mut self.0.lock().expect("nothing panics under this lock"));
    }
}
