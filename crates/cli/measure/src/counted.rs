//! The one call that callgrind counts.

use std::hint::black_box;
use std::sync::mpsc;
use std::thread;

use crate::{Benchmark, Error, calling_thread_only};

/// What judges give, so that a recursive solver works here too.
pub const STACK_BYTES: usize = 1 << 28;
const HOLDER_STACK_BYTES: usize = 1 << 16;
/// More than starting a thread and its pool takes of a new heap, which is aligned to far more.
const FILLED_BYTES: usize = 1 << 15;

/// Runs the first batch of `benchmark`, so that its count depends on nothing but its own work.
///
/// What `malloc` costs depends on all that was allocated before, down to the length of the
/// program's path. glibc gives each living thread a heap of its own, so the batch gets a new thread.
pub fn run_counted(mut benchmark: Benchmark) -> Result<(), Error> {
    let name = benchmark.name.clone();
    let run = move || {
        let pool = calling_thread_only().build().map_err(|it| Error::failed("a thread pool", it));
        pool.and_then(|_pool| {
            fill_start_of_heap();
            benchmark.first_batch().map(drop)
        })
    };
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(no_thread)?;
    started.join().map_err(|_| Error::failed(name, "it panicked"))??;
    retire_heap()
}

/// Starting a thread leaves its heap in a state that depends on how many threads there are. This
/// takes every free block, up to a fixed place in the heap, so that each solve begins alike.
fn fill_start_of_heap() {
    // glibc keeps 8 bytes beside each block, and its smallest take 32 and 48 bytes in all.
    let mut next = 0;
    for _ in 0..FILLED_BYTES / 32 {
        let taken = if next % 32 == 0 { 32 } else { 48 };
        next = black_box(Vec::<u8>::with_capacity(taken - 8)).leak().as_ptr().addr() + taken;
        if next % FILLED_BYTES == 0 {
            break;
        }
    }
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
