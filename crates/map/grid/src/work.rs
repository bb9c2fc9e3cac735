//! How solvers report their searches, so that the tools can count and draw them.
//!
//! A kernel reports once, when a search ends, and its loops stay as they are. While nothing is
//! recorded, that costs one test of a flag.
//!
//! A breadth-first search reaches exactly the cells within some distance of its source. So a
//! bit-parallel kernel reports only that ball, and the listener works the cells out.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::Pos;

/// The radius of a search that went on until it had reached its whole island.
pub const WHOLE_ISLAND: u32 = u32::MAX;

/// One search.
pub enum Search<'a> {
    /// It reached these cells. Each comes with a number, and a cell with a lower number was reached
    /// earlier. The source has the lowest.
    Cells(&'a mut dyn Iterator<Item = (u64, Pos)>),
    /// It reached every cell within `radius` steps of `source`, moving four ways.
    Ball {
        /// Where it started.
        source: Pos,
        /// It may be [`WHOLE_ISLAND`].
        radius: u32,
    },
    /// It had no source, and went over every open cell once, as building an index does.
    Pass,
}

/// Whatever is told of each search.
pub type Listener = Box<dyn FnMut(Search<'_>) + Send>;

static IS_RECORDING: AtomicBool = AtomicBool::new(false);
static LISTENER: Mutex<Option<Listener>> = Mutex::new(None);

thread_local! {
    /// Set on the threads of the solve that is recorded. Another solve may be running elsewhere.
    static HEARS_KERNELS: Cell<bool> = const { Cell::new(false) };
}

/// Whether any solve is being recorded.
#[inline(always)]
pub fn is_recording() -> bool {
    IS_RECORDING.load(Relaxed)
}

/// Reports a search that reached the `cells`, in their order, starting with its source.
#[inline(always)]
pub fn report_cells<I: IntoIterator<Item = Pos>>(cells: impl FnOnce() -> I) {
    report_numbered_cells(|| (0..).zip(cells()));
}

/// Reports a search whose `cells` are in any order. Each comes with a number such as its distance.
#[inline(always)]
pub fn report_numbered_cells<I: IntoIterator<Item = (u64, Pos)>>(cells: impl FnOnce() -> I) {
    if is_recording() {
        out_of_line(|| tell_from_kernel(Search::Cells(&mut cells().into_iter())));
    }
}

/// Reports a breadth-first search that reached every cell within `radius` steps of `source`.
#[inline(always)]
pub fn report_ball(source: Pos, radius: u32) {
    if is_recording() {
        out_of_line(move || tell_from_kernel(Search::Ball { source, radius }));
    }
}

/// Reports a pass over every open cell of the map.
#[inline(always)]
pub fn report_pass() {
    if is_recording() {
        out_of_line(|| tell_from_kernel(Search::Pass));
    }
}

/// Reports one search of your variant, so that `compare`, `profile`, `solve --explain` and
/// `draw --variants` can count and draw its work.
///
/// Call it when a search ends, with the cells in the order in which it reached them, starting with
/// its source. A queue that was never popped has just that order. Unless a tool is recording, the call
/// costs one test of a flag and `cells` is not read, so pass a lazy iterator.
#[inline]
pub fn report_search(cells: impl IntoIterator<Item = Pos>) {
    if is_recording() {
        out_of_line(|| tell(Search::Cells(&mut (0..).zip(cells))));
    }
}

/// Keeps the code of a report away from the search that calls it.
#[cold]
#[inline(never)]
fn out_of_line(report: impl FnOnce()) {
    report();
}

fn tell_from_kernel(search: Search<'_>) {
    if HEARS_KERNELS.get() {
        tell(search);
    }
}

fn tell(search: Search<'_>) {
    if let Some(listener) = lock(&LISTENER).as_mut() {
        listener(search);
    }
}

/// From now on, the kernels that run on this thread report to whichever listener there is.
pub fn hear_kernels_on_this_thread() {
    HEARS_KERNELS.set(true);
}

/// Runs `solve`, and tells `listener` of each search that is reported meanwhile. A second recording
/// waits for the first.
pub fn record<T>(listener: Listener, solve: impl FnOnce() -> T) -> T {
    /// Ends the recording, even if the solve panics.
    struct Recording(#[expect(dead_code, reason = "it holds the lock")] MutexGuard<'static, ()>);

    impl Drop for Recording {
        fn drop(&mut self) {
            IS_RECORDING.store(false, Relaxed);
            *lock(&LISTENER) = None;
        }
    }

    static TURN: Mutex<()> = Mutex::new(());
    let _recording = Recording(lock(&TURN));
    *lock(&LISTENER) = Some(listener);
    IS_RECORDING.store(true, Relaxed);
    solve()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
