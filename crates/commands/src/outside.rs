//! The arguments that name an outside program.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{process, thread};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gridbench_stress::program::{self, Program};

/// What shells report for a command that Ctrl-C ended.
pub const INTERRUPTED_STATUS: u8 = 130;
/// The time that a command gets after Ctrl-C, to end its programs and say what it has found.
const GRACE: Duration = Duration::from_secs(1);

/// Someone else's solution.
#[derive(Args, Debug)]
#[command(next_help_heading = "Outside program")]
pub struct Outside {
    /// The program reads NAME.in and writes NAME.out, as on USACO; each run gets its own folder
    #[arg(long, value_name = "NAME", requires = "command", value_parser = file_stem)]
    io: Option<String>,

    /// How long one run may take [default: from 5 for a small input to 120 for a large one]
    #[arg(long, value_name = "SECONDS", requires = "command", value_parser = seconds)]
    timeout: Option<Duration>,

    /// The program and its arguments: input on stdin, answer on stdout. No shell reads them
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Outside {
    /// The program, if there is one. From here on, Ctrl-C ends its runs. Call it once.
    pub fn program(&self) -> Result<Option<Program>> {
        let Some((executable, arguments)) = self.command.split_first() else { return Ok(None) };
        ctrlc::set_handler(|| {
            program::interrupt();
            thread::sleep(GRACE);
            process::exit(INTERRUPTED_STATUS.into());
        })
        .context("cannot watch for Ctrl-C")?;
        Ok(Some(Program {
            executable: executable.clone(),
            arguments: arguments.to_vec(),
            io_name: self.io.clone(),
            timeout: self.timeout,
        }))
    }

    /// The words that name the same program to another command.
    pub fn words(&self) -> Vec<OsString> {
        let mut words = Vec::new();
        words.extend(self.io.iter().flat_map(|name| ["--io".into(), name.into()]));
        let timeout = self.timeout.map(|time| time.as_secs_f64().to_string());
        words.extend(timeout.iter().flat_map(|seconds| ["--timeout".into(), seconds.into()]));
        words.extend(self.command.first().map(|_| "--".into()));
        [words, self.command.clone()].concat()
    }
}

/// Reads a time that is more than none, and small enough to add to the clock.
pub fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|seconds| (1e-3..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).context("expected seconds, such as 10 or 0.5")
}

fn file_stem(text: &str) -> Result<String> {
    let is_bare = Path::new(text).file_name().is_some_and(|name| name == text);
    ensure!(is_bare && !text.ends_with(".in"), "expected a bare name: buckets, for buckets.in");
    Ok(text.to_owned())
}
