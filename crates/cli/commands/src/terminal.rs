//! Notes and progress on standard error, and output that nobody reads.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use gridbench_stress::program::RunError;
use gridbench_stress::search::SearchError;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Says something that is not a result. A closed standard error is no reason to stop.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "note: {message}");
}

/// Prints the error that ended a command. If a program could not start, its own words follow.
pub fn print_error(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {error:#}");
    let in_a_search = match error.downcast_ref() {
        Some(SearchError::Run(cause)) => Some(cause),
        _ => None,
    };
    if let Some(RunError::Setup(fault)) = in_a_search.or(error.downcast_ref()) {
        let _ = crate::failure::print_stderr(&mut io::stderr(), &fault.stderr);
    }
}

/// Whether the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// A bar that shows only on a terminal, and is wiped when it is dropped.
pub fn progress(label: impl Into<Cow<'static, str>>, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}");
    ProgressBar::new(steps as u64)
        .with_style(style.expect("a valid template"))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// As [`progress`], for runs without a known end. Its clock moves while one of them hangs.
pub fn spinner(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}: {human_pos} runs, {elapsed}");
    let spinner = progress(label, 0).with_style(style.expect("a valid template"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    spinner
}
