//! The most heap that some work holds at once.
//!
//! The crates that count allocations do so all the time, with atomic additions that would slow what
//! is timed in the same program. This allocator counts only on request, and else tests one flag.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
/// Bytes since counting began. It falls below 0 if the work frees older blocks.
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The system's allocator, which can count bytes.
#[derive(Debug)]
pub struct HeapMeter;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: each method passes its arguments to the same method of `System`, and gives its result.
unsafe impl GlobalAlloc for HeapMeter {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count(new_size, layout.size());
        unsafe { System.realloc(block, layout, new_size) }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }
}

/// A block that changes its size may be copied, so it counts at both sizes for that moment.
#[inline]
fn count(taken: usize, freed: usize) {
    if IS_COUNTING.load(Relaxed) {
        std::hint::cold_path();
        let (taken, freed) = (taken as isize, freed as isize);
        PEAK.fetch_max(HELD.fetch_add(taken - freed, Relaxed).saturating_add(taken), Relaxed);
    }
}

/// The most bytes that all threads together add to the heap during `work`. If the program has
/// another allocator, there is no such figure, and `work` is not done.
pub(crate) fn peak<E>(mut work: impl FnMut() -> Result<(), E>) -> Result<Option<u64>, E> {
    let counted = |work: &mut dyn FnMut() -> Result<(), E>| {
        HELD.store(0, Relaxed);
        PEAK.store(0, Relaxed);
        IS_COUNTING.store(true, Relaxed);
        let result = work();
        IS_COUNTING.store(false, Relaxed);
        result.map(|()| PEAK.load(Relaxed) as u64)
    };
    let mut allocate = || {
        black_box(Box::new(0_u8));
        Ok(())
    };
    (counted(&mut allocate)? > 0).then(|| counted(&mut work)).transpose()
}
