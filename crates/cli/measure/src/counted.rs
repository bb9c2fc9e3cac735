//! The one call that callgrind counts.

use std::sync::mpsc;
use std::thread;

use crate::{Benchmark, Error, calling_thread_only};

/// What judges give, so that a recursive solver works here too.
pub const STACK_BYTES: usize = 1 << 28;

/// Runs the first batch of `benchmark`, so that its count depends on nothing but its own work.
///
/// What `malloc` costs depends on all that was allocated before, down to the length of the
/// program's path. glibc gives each living thread a heap of its own, so the batch gets a new
/// thread, which stays until the program ends.
pub fn run_counted(mut benchmark: Benchmark) -> Result<(), Error> {
    let (name, (done, finished)) = (benchmark.name.clone(), mpsc::sync_channel(1));
    let run = move || {
        let pool = calling_thread_only().build().map_err(|it| Error::failed("a thread pool", it));
        let _ = done.send(pool.and_then(|_pool| benchmark.first_batch().map(drop)));
        loop {
            thread::park();
        }
    };
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(run);
    started.map_err(|cause| Error::failed("starting a thread", cause))?;
    finished.recv().map_err(|_| Error::failed(name, "it panicked"))?
}
