//! The slowest of many runs, and the most memory.

use std::fmt;
use std::fs;
use std::time::Duration;

use gridbench_grid::Size;

use crate::program::Run;

/// It displays as a phrase.
#[derive(Clone, Copy, Debug, Default)]
pub struct Peaks {
    /// The longest time, and the size of its input.
    pub slowest: Option<(Duration, Size)>,
    /// The most CPU time.
    pub cpu: Option<Duration>,
    /// The most bytes.
    pub memory: Option<u64>,
}

impl Peaks {
    /// Takes in a run on an input of `size`.
    pub fn add(&mut self, run: &Run, size: Size) {
        if self.slowest.is_none_or(|(time, _)| run.time > time) {
            self.slowest = Some((run.time, size));
        }
        self.cpu = self.cpu.max(run.usage.map(|usage| usage.cpu));
        self.memory = self.memory.max(run.usage.map(|usage| usage.memory));
    }
}

impl fmt::Display for Peaks {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((time, size)) = self.slowest else { return write!(out, "no run ended") };
        write!(out, "slowest run: {:.3} s, on {size}", time.as_secs_f64())?;
        if let Some(cpu) = self.cpu {
            write!(out, "; most CPU time: {:.3} s", cpu.as_secs_f64())?;
        }
        // A variant's memory is part of ours, and a child's count starts at ours.
        let own = own_peak_memory();
        let Some(bytes) = self.memory.or(own) else { return Ok(()) };
        let bound = if Some(bytes) <= own { "at most " } else { "" };
        write!(out, "; peak memory: {bound}{} MB", bytes.div_ceil(1_000_000))
    }
}

fn own_peak_memory() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    // The kernel's counts of pages are rough, by up to a few batches.
    Some((kibibytes.parse::<u64>().ok()? + 512) << 10)
}
