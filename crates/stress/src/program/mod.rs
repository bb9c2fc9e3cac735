//! Runs someone else's solution on one input.

mod group;
mod streams;

use std::ffi::OsString;
use std::io;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use gridbench_definition::AnyInput;
use group::Group;
use streams::Streams;

use crate::outcome::Outcome;

/// How often a running program is looked at. Its exit is noticed at once.
const TICK: Duration = Duration::from_millis(10);

const SHORTEST_TIMEOUT: Duration = Duration::from_secs(5);
/// No run gets longer, unless it is asked for.
pub const LONGEST_TIMEOUT: Duration = Duration::from_secs(120);
/// How many times slower than the oracle a right solution may be. Plain Python takes some hundreds.
const SLOWEST_LANGUAGE: u32 = 2000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ends every run, now and later, with [`RunError::Interrupted`].
///
/// Programs run in process groups of their own, which a terminal's Ctrl-C does not reach.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Whether [`interrupt`] was called.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A command that reads an input and prints its answer.
#[derive(Clone, Debug)]
pub struct Program {
    /// What to start. No shell reads it.
    pub executable: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// With a NAME, it reads `NAME.in` and writes `NAME.out` in place of the standard streams.
    pub io_name: Option<String>,
    /// How long one run may take. Without it, see [`Program::timeout_for`].
    pub timeout: Option<Duration>,
}

/// What a program is sent, and what it must send back.
#[derive(Clone, Debug)]
pub struct Request {
    /// The input.
    pub text: String,
    /// Whether the answer is a list, and not one number.
    pub wants_list: bool,
}

impl Request {
    /// The request to solve `input`.
    pub fn of(input: &AnyInput) -> Self {
        Self { text: input.to_string(), wants_list: input.problem.has_list_answers() }
    }
}

/// One run.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// Its standard error, without the middle if it is long.
    pub stderr: String,
    /// From the start of the process to its exit, without the handling of files.
    pub time: Duration,
}

/// Why there is no [`Run`]. None of these is a fault in the solution.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The command is missing, or is not a program.
    #[error("cannot start {0:?}")]
    CannotStart(OsString, #[source] io::Error),
    /// Its input or output could not be kept, or it could not be waited for.
    #[error("cannot handle a run and its temporary files")]
    Io(#[from] io::Error),
    /// [`interrupt`] was called, or the caller gave the run up.
    #[error("interrupted")]
    Interrupted,
}

impl Program {
    /// Runs it on `input`, with the time-out that suits that. However it ends, no child of it is
    /// left running.
    pub fn run_on(&self, input: &AnyInput) -> Result<Run, RunError> {
        self.run(&Request::of(input), self.timeout_for(input), &|| false)
    }

    /// Its own time-out, or else one that grows with the work of the oracle: a hang on a tiny input
    /// is known in seconds, and a slow solution still has time for a large one.
    pub fn timeout_for(&self, input: &AnyInput) -> Duration {
        self.timeout.unwrap_or_else(|| {
            let work = input.problem.oracle().estimate(input).saturating_mul(SLOWEST_LANGUAGE);
            work.saturating_add(SHORTEST_TIMEOUT).min(LONGEST_TIMEOUT)
        })
    }

    /// One run, which is interrupted as soon as `give_up` says so.
    pub fn run(
        &self,
        request: &Request,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Run, RunError> {
        let streams = Streams::new(request, self.io_name.as_deref())?;
        let mut command = streams.command(&self.executable, &self.arguments)?;

        let start = Instant::now();
        let mut group = Group::spawn(&mut command)
            .map_err(|error| RunError::CannotStart(self.executable.clone(), error))?;
        let status = loop {
            if is_interrupted() || give_up() {
                return Err(RunError::Interrupted);
            }
            let status = group.wait(TICK)?;
            if status.is_some() || start.elapsed() > timeout || streams.is_flooded()? {
                break status;
            }
        };
        let time = start.elapsed();
        drop(group);
        Ok(Run { outcome: outcome(status, &streams)?, stderr: streams.stderr()?, time })
    }
}

fn outcome(status: Option<ExitStatus>, streams: &Streams) -> io::Result<Outcome> {
    Ok(match status {
        _ if streams.is_flooded()? => Outcome::Flooded,
        None => Outcome::TimedOut,
        Some(status) if !status.success() => Outcome::Crashed(status.to_string()),
        Some(_) => streams.answer()?,
    })
}
