//! A child that calls `setsid` leaves its run's group. Linux hands it to us once its parent is gone.

use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// To list all processes takes as long as a quick run, so overlapping runs share a look.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

struct Adoption {
    /// The children from before, such as a shell's `tee`.
    inherited: Vec<Pid>,
    last_look: Instant,
}

static ADOPTION: Mutex<Option<Adoption>> = Mutex::new(None);

/// From now on, a run's end also ends any child of this process that no run under way owns.
pub(super) fn adopt() {
    if process::set_child_subreaper(Some(process::getpid())).is_ok() {
        let inherited = children().into_iter().map(|(child, _)| child).collect();
        *ADOPTION.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(Adoption { inherited, last_look: Instant::now() });
    }
}

/// Ends the orphans, and then theirs, except those in the groups that are `running`.
pub(super) fn end_all_but(running: &[Pid]) {
    let mut adoption = ADOPTION.lock().unwrap_or_else(PoisonError::into_inner);
    let Some(Adoption { inherited, last_look }) = &mut *adoption else { return };
    if !running.is_empty() && last_look.elapsed() < BETWEEN_LOOKS {
        return;
    }
    let is_spared = |child: Pid, group: Pid| {
        group == process::getpgrp()
            || [child, group].iter().any(|it| running.contains(it) || inherited.contains(it))
    };
    loop {
        let mut orphans = children();
        orphans.retain(|&(child, group)| {
            !is_spared(child, group) && process::kill_process(child, Signal::KILL).is_ok()
        });
        let is_reaped = |child| process::waitpid(Some(child), WaitOptions::empty()).is_ok();
        if orphans.into_iter().filter(|&(child, _)| is_reaped(child)).count() == 0 {
            break;
        }
    }
    *last_look = Instant::now();
}

/// Each child of this process, with its group.
fn children() -> Vec<(Pid, Pid)> {
    let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if process::waitid(WaitId::All, only_look).is_err() {
        return Vec::new();
    }
    let pid = |text: &str| Pid::from_raw(text.parse().ok().filter(|&id| id > 0)?);
    let child = |entry: fs::DirEntry| {
        let child = pid(entry.file_name().to_str()?)?;
        // `PID (NAME) STATE PARENT GROUP ...`, where the name may hold anything.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let mut fields = str::from_utf8(stat.rsplit(|&it| it == b')').next()?).ok()?.split(' ');
        let (parent, group) = (pid(fields.nth(2)?)?, pid(fields.next()?)?);
        (parent == process::getpid()).then_some((child, group))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
