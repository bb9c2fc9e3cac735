//! The process group of a run, and the children that leave it.

use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

/// The groups of the runs under way.
static RUNNING: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Pid>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Dropping it ends what is left of it. Its calls fail only where nothing is.
pub(super) struct ProcessGroup(Pid);

impl ProcessGroup {
    /// Starts a command that leads a group, and says when.
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self, Instant)> {
        // Locked from before the start, or another thread could take the child for an orphan.
        let (mut running, start) = (running(), Instant::now());
        let child = command.spawn()?;
        let leader = Pid::from_child(&child);
        running.push(leader);
        Ok((child, Self(leader), start))
    }

    pub(super) fn kill(&self) {
        let _ = kill_process_group(self.0, Signal::KILL);
        let _ = kill_process(self.0, Signal::KILL);
    }

    /// The limit only spares a wait: a run is judged by the time that it did take.
    pub(super) fn limit_cpu(&self, most: Duration) {
        let seconds = Some(most.as_secs() + 1);
        let limit = rustix::process::Rlimit { current: seconds, maximum: seconds };
        #[cfg(target_os = "linux")]
        let _ = rustix::process::prlimit(Some(self.0), rustix::process::Resource::Cpu, limit);
        #[cfg(not(target_os = "linux"))]
        let _ = limit;
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        let _ = kill_process_group(self.0, Signal::KILL);
        let mut running = running();
        running.retain(|&leader| leader != self.0);
        #[cfg(target_os = "linux")]
        super::orphans::end_all_but(&running);
    }
}
