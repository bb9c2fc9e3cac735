//! An index that a map builds for itself, once its searches have cost as much as building it.
//!
//! Four-way and eight-way maps both keep their index in a [`LazyIndex`].

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};

use super::budget::{Budget, Nanos};

/// The index of one map, or the [`Budget`] that is being spent towards it. Threads may share it,
/// and a clone shares the index. After an edit, replace it with a new one.
pub struct LazyIndex<I> {
    /// Holds `None` if the index was tried and does not fit in memory.
    index: OnceLock<Option<Arc<I>>>,
    /// The two halves of the budget. Threads that update them at the same moment may lose an
    /// update, which only delays the index a little.
    price: AtomicU64,
    spent: AtomicU64,
    /// The process in which a thread has started to build the index, or 0.
    builder: AtomicU32,
    is_prepared: AtomicBool,
}

impl<I> LazyIndex<I> {
    /// Returns an index that is not built yet. `least_price` is a lower bound on the cost of
    /// building it, so that a map which gets only a few questions never has to estimate that cost.
    #[inline]
    pub fn new(least_price: Nanos) -> Self {
        let (index, spent, builder, is_prepared) = Default::default();
        Self { index, price: least_price.into(), spent, builder, is_prepared }
    }

    /// Returns the index for answering distances, if it is built.
    #[inline]
    pub fn get(&self) -> Option<&I> {
        self.index.get()?.as_deref()
    }

    /// Returns the index for answering paths. The index and a search may choose different shortest
    /// paths, and a path must not depend on earlier questions. So only [`prepare`](Self::prepare)
    /// lets paths use the index, and searches for paths should not be charged to the budget.
    #[inline]
    pub fn for_paths(&self) -> Option<&I> {
        self.get().filter(|_| self.is_prepared())
    }

    /// Returns whether [`prepare`](Self::prepare) was called.
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.is_prepared.load(Relaxed)
    }

    /// Returns whether building was tried, whether or not the index fitted.
    #[inline]
    pub fn was_tried(&self) -> bool {
        self.index.get().is_some()
    }

    /// Builds the index now, and lets paths use it.
    pub fn prepare(&self, build: impl FnOnce() -> Option<I>) {
        self.get_or_build(build);
        self.is_prepared.store(true, Relaxed);
    }

    /// Returns the index if it is built, or if the searches so far have paid for building it now.
    /// `price` estimates what that costs, and is called only when the last estimate is reached.
    #[inline]
    pub fn get_if_paid(
        &self,
        price: impl FnOnce() -> Nanos,
        build: impl FnOnce() -> Option<I>,
    ) -> Option<&I> {
        if let Some(index) = self.index.get() {
            return index.as_deref();
        } else if !self.budget().is_spent() {
            return None;
        }
        self.price.store(price(), Relaxed);
        if self.budget().is_spent() { self.get_or_build(build) } else { None }
    }

    /// Returns the index, unless it does not fit. One thread builds it, and any others wait for it.
    #[cold]
    pub fn get_or_build(&self, build: impl FnOnce() -> Option<I>) -> Option<&I> {
        if !self.was_tried() {
            // A process that was forked during a build lacks the building thread. It has a new id,
            // so it starts its own build and does not wait forever.
            let process = if cfg!(unix) { std::process::id() } else { 1 };
            if self.builder.swap(process, Relaxed) != process {
                // Even a build that panics must release the threads that wait for it.
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| self.index.set(build().map(Arc::new))));
                if let Err(panic) = outcome {
                    let _ = self.index.set(None);
                    resume_unwind(panic);
                }
            }
        }
        self.index.wait().as_deref()
    }

    /// Runs `search`, which records in the budget how much time the index would have saved.
    #[inline]
    pub fn with_budget<T>(&self, search: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = self.budget();
        let before = budget;
        let result = search(&mut budget);
        // Without a change there is no write, which would slow down the other threads' reads.
        if budget != before && !self.was_tried() {
            self.price.store(budget.price, Relaxed);
            let total = self.spent.load(Relaxed).saturating_add(budget.spent - before.spent);
            self.spent.store(total, Relaxed);
        }
        result
    }

    #[inline]
    fn budget(&self) -> Budget {
        Budget { price: self.price.load(Relaxed), spent: self.spent.load(Relaxed) }
    }
}

impl<I> Clone for LazyIndex<I> {
    fn clone(&self) -> Self {
        let (is_prepared, Budget { price, spent }) = (self.is_prepared(), self.budget());
        let index = self.index.clone();
        let is_prepared = (is_prepared && index.get().is_some()).into();
        Self { index, price: price.into(), spent: spent.into(), builder: 0.into(), is_prepared }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_a_build_that_panics_there_is_no_index_to_wait_for() {
        let index = LazyIndex::<u32>::new(0);
        assert!(catch_unwind(|| index.get_or_build(|| panic!("planted"))).is_err());
        assert!(index.was_tried());
        assert_eq!(index.get_or_build(|| Some(1)), None);
    }
}
