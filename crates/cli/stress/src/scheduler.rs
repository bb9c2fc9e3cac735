//! What Linux's scheduler tells of who had the CPU. On other systems, nobody is seen to wait.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long the thread with this `folder` in `/proc` has been ready to run, and had no CPU.
pub(crate) fn cpu_wait(folder: impl AsRef<Path>) -> Duration {
    // The fields are the nanoseconds on a CPU, those in a run queue, and the time slices.
    let fields = fs::read_to_string(folder.as_ref().join("schedstat")).unwrap_or_default();
    Duration::from_nanos(fields.split(' ').nth(1).and_then(|it| it.parse().ok()).unwrap_or(0))
}

/// The CPU time that this process has had so far, and the time that its threads have waited for it.
pub fn own_cpu_and_wait() -> (Duration, Duration) {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let wait = threads.map(|thread| cpu_wait(thread.path())).sum();
    #[cfg(target_os = "linux")]
    let cpu = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(target_os = "linux"))]
    let cpu = None;
    (cpu.unwrap_or_default(), wait)
}
