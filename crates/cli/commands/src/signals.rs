//! Signals, so that no outside program is left running.

use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result};
use gridbench_stress::program;

/// What shells report for a command that Ctrl-C ended.
pub const INTERRUPTED_STATUS: u8 = 130;
/// The time that a command gets after Ctrl-C, to end its programs and say what it has found.
const GRACE: Duration = Duration::from_secs(1);

fn end_runs_and_exit() {
    program::interrupt();
    thread::sleep(GRACE);
    process::exit(INTERRUPTED_STATUS.into());
}

/// Catches two signals and does nothing with them. A child cannot be waited for while SIGCHLD is
/// ignored, as a parent may leave it; and SIGXFSZ would end us before a failed write is cleared up.
#[cfg(unix)]
pub fn prepare() -> Result<()> {
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::{SIGCHLD, SIGXFSZ};

    static UNUSED: AtomicBool = AtomicBool::new(false);
    for signal in [SIGCHLD, SIGXFSZ] {
        signal_hook::flag::register(signal, &UNUSED).context("cannot set up signals")?;
    }
    Ok(())
}

/// From now on, a signal that asks us to end ends the runs first. Call it once.
#[cfg(unix)]
pub fn end_runs_on_interrupt() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Only a child can tell without `unsafe` whether `nohup` has made us deaf to SIGHUP.
    let shell = process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    let hang_up = (!shell.is_ok_and(|status| status.success())).then_some(SIGHUP);
    let wanted = [SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).context("cannot watch for Ctrl-C")?;
    thread::spawn(move || signals.forever().for_each(|_| end_runs_and_exit()));
    Ok(())
}

#[cfg(not(unix))]
pub fn prepare() -> Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn end_runs_on_interrupt() -> Result<()> {
    ctrlc::set_handler(end_runs_and_exit).context("cannot watch for Ctrl-C")
}
