//! A process and its children, which end together.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::{RunError, Usage};

/// How often a running process is looked at. Its exit is noticed at once.
const TICK: Duration = Duration::from_millis(10);

/// How a process ended.
pub(super) struct Exit {
    /// There is none if it was stopped.
    pub(super) status: Option<ExitStatus>,
    pub(super) time: Duration,
    pub(super) usage: Option<Usage>,
}

/// Is told how long the process has run, and stops it by `true` or by an error.
pub(super) type Watch<'a> = &'a dyn Fn(Duration) -> Result<bool, RunError>;

fn cannot_start(command: &Command, cause: io::Error) -> RunError {
    RunError::CannotStart(command.get_program().into(), cause)
}

/// Runs `command` to its end. On Linux, each of its processes is killed past `most_cpu`.
///
/// Another thread starts it and waits, so that the clock covers nothing else.
#[cfg(unix)]
pub(super) fn run(
    command: &mut Command,
    most_cpu: Option<Duration>,
    must_stop: Watch<'_>,
) -> Result<Exit, RunError> {
    use std::os::unix::process::CommandExt;
    use std::sync::OnceLock;
    use std::sync::mpsc::{self, RecvTimeoutError};
    use std::thread;

    use rustix::io::retry_on_intr;
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    use wait4::Wait4;

    use super::group::ProcessGroup;

    command.process_group(0);
    let (started, (sender, receiver)) = (&OnceLock::new(), mpsc::channel());
    let mut start_and_wait = move || -> Result<Exit, RunError> {
        let (child, group, start) =
            ProcessGroup::spawn(command).map_err(|cause| cannot_start(command, cause))?;
        let (group, _) = started.get_or_init(|| (group, start));
        most_cpu.into_iter().for_each(|most| group.limit_cpu(most));
        // The process is left a zombie at first, since its figures go when it is reaped.
        let ended = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
        retry_on_intr(|| waitid(WaitId::Pid(Pid::from_child(&child)), ended))
            .map_err(io::Error::from)?;
        let (time, cpu_wait) =
            (start.elapsed(), crate::scheduler::cpu_wait(format!("/proc/{}", child.id())));
        let wait4::ResUse { status, rusage } = child.wait4()?;
        let usage = Usage { cpu: rusage.utime + rusage.stime, memory: rusage.maxrss, cpu_wait };
        Ok(Exit { status: Some(status), time, usage: Some(usage) })
    };
    thread::scope(|scope| {
        thread::Builder::new()
            .spawn_scoped(scope, move || sender.send(start_and_wait()).is_ok())?;
        loop {
            match receiver.recv_timeout(TICK) {
                Err(RecvTimeoutError::Timeout) => {}
                exit => return exit.map_err(io::Error::other)?,
            }
            let Some((group, start)): Option<&(ProcessGroup, Instant)> = started.get() else {
                continue;
            };
            let verdict = must_stop(start.elapsed());
            if !matches!(verdict, Ok(false)) {
                group.kill();
                let exit = receiver.recv().map_err(io::Error::other)?;
                return verdict.and(exit).map(|exit| Exit { status: None, ..exit });
            }
        }
    })
}

/// Runs `command` to its end. Without process groups, only the process itself can be ended.
#[cfg(not(unix))]
pub(super) fn run(
    command: &mut Command,
    _: Option<Duration>,
    must_stop: Watch<'_>,
) -> Result<Exit, RunError> {
    use wait_timeout::ChildExt;

    let start = Instant::now();
    let mut child = command.spawn().map_err(|cause| cannot_start(command, cause))?;
    loop {
        let status = child.wait_timeout(TICK)?;
        let exit = Exit { status, time: start.elapsed(), usage: None };
        let verdict = if status.is_some() { Ok(true) } else { must_stop(exit.time) };
        if !matches!(verdict, Ok(false)) {
            child.kill()?;
            child.wait()?;
            return verdict.map(|_| exit);
        }
    }
}
