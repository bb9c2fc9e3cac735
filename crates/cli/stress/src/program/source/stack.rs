//! The stack of a program that is built from source. Judges let a recursion use the whole memory
//! limit, so a right program may need far more than a system gives by default.

use std::process::ExitStatus;

use gridbench_definition::STACK_BYTES;

/// The linker flag that sets the stack, on the systems where a program's file decides it. `is_gnu`
/// says whether gcc links, and not Microsoft's linker.
pub(super) fn linker_flag(is_gnu: bool) -> Option<String> {
    match std::env::consts::OS {
        "macos" => Some(format!("-Wl,-stack_size,{STACK_BYTES:#x}")),
        "windows" if is_gnu => Some(format!("-Wl,--stack,{STACK_BYTES}")),
        "windows" => Some(format!("/STACK:{STACK_BYTES}")),
        _ => None,
    }
}

/// Raises the limit that our children inherit, as far as the system allows. Returns the stack's
/// bytes if that is less than a judge gives.
#[cfg(unix)]
pub(super) fn widen() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let Rlimit { maximum, .. } = getrlimit(Resource::Stack);
    let current = Some(maximum.unwrap_or(u64::MAX).min(STACK_BYTES as u64));
    // If it is refused, the next line finds the old limit.
    let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
    getrlimit(Resource::Stack).current.filter(|&bytes| bytes < STACK_BYTES as u64)
}

/// Windows has no limit to inherit. An interpreter keeps the stack that it was linked with.
#[cfg(not(unix))]
pub(super) fn widen() -> Option<u64> {
    const USUAL_BYTES: u64 = 1 << 20;
    Some(USUAL_BYTES)
}

/// Whether a program whose stack overflows can end with `status`. Other faults end that way too.
pub(crate) fn is_like_an_overflow(status: ExitStatus) -> bool {
    cfg_select! {
        unix => {
            use std::os::unix::process::ExitStatusExt;

            use rustix::process::Signal;

            let signals = [Signal::SEGV, Signal::BUS, Signal::ABORT];
            signals.iter().any(|signal| status.signal() == Some(signal.as_raw()))
        }
        _ => {
            const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;
            status.code() == Some(STATUS_STACK_OVERFLOW.cast_signed())
        }
    }
}
