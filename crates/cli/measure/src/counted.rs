//! The one call that callgrind counts.

use std::hint::black_box;
use std::sync::mpsc;
use std::thread;

use crate::{Benchmark, Error, calling_thread_only};

/// What judges give, so that a recursive solver works here too.
pub const STACK_BYTES: usize = 1 << 28;
const HOLDER_STACK_BYTES: usize = 1 << 16;

/// Runs the first batch of `benchmark`, so that its count depends on nothing but its own work.
///
/// What `malloc` costs depends on all that was allocated before, down to the length of the
/// program's path. glibc gives each living thread a heap of its own, so the batch gets a new thread.
pub fn run_counted(mut benchmark: Benchmark) -> Result<(), Error> {
    let name = benchmark.name.clone();
    let run = move || {
        let pool = calling_thread_only().build().map_err(|it| Error::failed("a thread pool", it));
        pool.and_then(|_pool| benchmark.first_batch().map(drop))
    };
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(no_thread)?;
    started.join().map_err(|_| Error::failed(name, "it panicked"))??;
    retire_heap()
}

/// glibc hands the heap of a thread that has ended to the next new thread. This starts a thread that
/// takes that heap and keeps it, with a small stack in place of the solver's large one.
fn retire_heap() -> Result<(), Error> {
    let (taken, wait) = mpsc::sync_channel(1);
    let hold = move || {
        let _ = taken.send(black_box(Box::new(0_u8)));
        loop {
            thread::park();
        }
    };
    thread::Builder::new().stack_size(HOLDER_STACK_BYTES).spawn(hold).map_err(no_thread)?;
    wait.recv().map(drop).map_err(no_thread)
}

fn no_thread(cause: impl ToString) -> Error {
    Error::failed("starting a thread", cause)
}
