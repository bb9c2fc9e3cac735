//! Signals, so that no outside program is left running, and no output is left half written.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use gridbench_stress::program;
use gridbench_track::output;

use crate::verdict::{Status, Verdict};

/// The time that a command gets after Ctrl-C, to end its programs and say what it has found.
const GRACE: Duration = Duration::from_secs(1);

static HAS_RUNS: AtomicBool = AtomicBool::new(false);
static EXIT_STATUS: OnceLock<Status> = OnceLock::new();

/// From now on, a signal that asks us to end ends the runs first, and gives the command a moment to
/// clear up.
pub fn end_runs_on_interrupt() {
    HAS_RUNS.store(true, Ordering::Relaxed);
}

/// Ends the process. Without runs that is left to `die`, so that a shell sees the signal.
fn end(die: impl FnOnce()) {
    if !HAS_RUNS.load(Ordering::Relaxed) {
        output::between_writes(die);
    }
    exit(Verdict::interrupted());
}

/// Ends the process from any thread, once no program runs and no output is half written.
pub fn exit(status: Status) {
    let _ = EXIT_STATUS.set(status);
    if HAS_RUNS.load(Ordering::Relaxed) {
        program::interrupt();
        thread::sleep(GRACE);
    }
    output::between_writes(|| process::exit(status.code().into()));
}

/// The status that [`exit`] was given, if the command has come to its end in the meantime.
pub fn exit_status() -> Option<Status> {
    EXIT_STATUS.get().copied()
}

/// Catches two signals and does nothing with them. A child cannot be waited for while SIGCHLD is
/// ignored, as a parent may leave it; and SIGXFSZ would end us before a failed write is cleared up.
#[cfg(unix)]
pub fn prepare() -> Result<()> {
    use signal_hook::consts::{SIGCHLD, SIGXFSZ};

    static UNUSED: AtomicBool = AtomicBool::new(false);
    for signal in [SIGCHLD, SIGXFSZ] {
        signal_hook::flag::register(signal, &UNUSED).context("cannot set up signals")?;
    }
    Ok(())
}

/// Takes over the signals that ask us to end. Call it once.
#[cfg(unix)]
pub fn watch() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    // Only a child can tell without `unsafe` whether `nohup` has made us deaf to SIGHUP.
    let shell = process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hang_up = (!shell.is_ok_and(|status| status.success())).then_some(SIGHUP);
    let wanted = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).context("cannot watch for Ctrl-C")?;
    thread::spawn(move || {
        signals.forever().for_each(|it| end(|| drop(emulate_default_handler(it))))
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn prepare() -> Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> Result<()> {
    ctrlc::set_handler(|| end(|| ())).context("cannot watch for Ctrl-C")
}
