//! Work on a large map cannot be cut short, so it goes to a thread that can be left behind.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use gridbench_definition::solver_pool;
use gridbench_grid::Size;

use crate::program::RunError;

const TICK: Duration = Duration::from_millis(20);

/// Whether to make or solve a map of this size may take longer than anyone would notice.
pub(crate) fn is_large(size: Size) -> bool {
    size.cells() > 1 << 14
}

/// The result of `work`, unless `give_up` says so first.
pub(crate) fn wait_for<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    give_up: &dyn Fn() -> bool,
) -> Result<T, RunError> {
    let receiver = spawn(|send| _ = send(work()));
    loop {
        match receiver.recv_timeout(TICK) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) if !give_up() => {}
            Err(_) => return Err(RunError::Interrupted),
        }
    }
}

/// The items that `make` sends, with a gap whenever the next takes a while. It is told to stop by
/// `false`, once the iterator is dropped.
pub(crate) fn items<T: Send + 'static>(
    make: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static,
) -> impl Iterator<Item = Option<T>> + Send {
    let receiver = spawn(make);
    std::iter::from_fn(move || match receiver.recv_timeout(TICK) {
        Err(RecvTimeoutError::Disconnected) => None,
        item => Some(item.ok()),
    })
}

/// In a pool of its own: the callers hold every thread of theirs, and a solver may want some.
fn spawn<T: Send + 'static>(work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static) -> Receiver<T> {
    let (sender, receiver) = mpsc::sync_channel(0);
    solver_pool().spawn(move || work(&|item| sender.send(item).is_ok()));
    receiver
}
