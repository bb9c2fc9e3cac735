//! Runs someone else's solution on one input.

mod folder;
#[cfg(unix)]
mod group;
#[cfg(target_os = "linux")]
mod orphans;
mod pace;
mod process;
mod scratch;
mod setup;
mod snapshot;
pub mod source;
mod streams;
mod trial;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use gridbench_definition::judge::Judge;
use gridbench_definition::{AnswerForm, AnyInput, AnyProblem, Scope};
pub use pace::{LONGEST_TIMEOUT, Pace};
pub use setup::SetupFault;
use snapshot::Snapshot;
use source::Build;
use streams::Streams;

use crate::failure::Failure;
use crate::outcome::Outcome;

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

/// On Linux, lets runs also end the children that leave their process group. The caller must start
/// no process but by a [`Program`] from now on, as any other would be taken for one of those.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    orphans::adopt();
}

/// A command that reads an input and prints its answer.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// What to start. No shell reads it.
    pub executable: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
    /// What it uses in place of the standard streams.
    pub files: Files,
    /// How long one run may take. Without it, see [`Program::timeout_for`].
    pub timeout: Option<Duration>,
    /// The CPU time past which a run is [too slow](Outcome::TooSlow).
    pub time_limit: Option<Duration>,
    /// Whose form, limits and guarantees its inputs have, in place of the problem's own.
    pub judge: Option<&'static Judge>,
    /// Set if it is [built from source](source::build).
    pub build: Option<Arc<Build>>,
    /// What it failed in the [trial of forms](Program::try_forms), in the form that it reads.
    pub failed_trial: Option<Arc<Failure>>,
    /// How fast it has been so far. Clones share it.
    pub pace: Arc<Mutex<Pace>>,
}

/// Paths from the folder of a run.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Where the input is.
    pub input: Option<PathBuf>,
    /// Where the answer must be.
    pub output: Option<PathBuf>,
    /// Whether the standard streams serve as well.
    pub are_optional: bool,
    /// Taken when a run first needs it.
    snapshot: Arc<OnceLock<io::Result<Snapshot>>>,
}

impl Files {
    /// Files that the program must use.
    pub fn named(input: Option<PathBuf>, output: Option<PathBuf>) -> Self {
        let plain = |path: PathBuf| path.strip_prefix(".").unwrap_or(&path).components().collect();
        Self { input: input.map(plain), output: output.map(plain), ..Self::default() }
    }
}

/// What a program is sent, and what it must send back.
#[derive(Clone, Debug)]
pub struct Request {
    /// The input.
    pub text: String,
    /// What the answer must look like.
    pub form: AnswerForm,
}

impl Request {
    /// The request to solve `input`, in the problem's own form.
    pub fn of(input: &AnyInput) -> Self {
        Self { text: input.to_string(), form: input.problem.answer_form() }
    }
}

/// One run.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// Its standard error, without the middle if it is long. After a crash, any text on standard
    /// output follows.
    pub stderr: String,
    /// From the start of the process to its exit, without the handling of files.
    pub time: Duration,
    /// What a process used, where the system tells.
    pub usage: Option<Usage>,
    /// What it read and wrote.
    pub access: Access,
    /// Whether it ended as a program does whose stack overflows.
    pub may_have_overflowed: bool,
}

/// What a process used, with the children that it waited for.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// On all its threads.
    pub cpu: Duration,
    /// The most bytes that were resident. Linux starts this count at that of the parent.
    pub memory: u64,
    /// How long its main thread was ready to run, and had no CPU. Only Linux tells.
    pub cpu_wait: Duration,
}

/// What a run read and wrote.
#[derive(Clone, Debug, Default)]
pub struct Access {
    /// Whether it read any of an input on its standard input.
    pub read_stdin: bool,
    /// The file from which it read the input.
    pub file_read: Option<PathBuf>,
    /// A file that it wrote and that holds an answer, if there is none where there should be.
    pub other_answer_file: Option<PathBuf>,
}

impl Access {
    fn read_input(&self) -> bool {
        self.read_stdin || self.file_read.is_some()
    }
}

/// Why there is no [`Run`] to judge. None of these is a fault in the solution.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The command is missing, or is not a program.
    #[error("cannot start {0:?}")]
    CannotStart(OsString, #[source] io::Error),
    /// It was started wrongly.
    #[error(transparent)]
    Setup(Box<SetupFault>),
    /// Its input or output could not be kept, or it could not be waited for.
    #[error("cannot handle a run and its temporary files")]
    Io(#[from] io::Error),
    /// [`interrupt`] was called, or the caller gave the run up.
    #[error("interrupted")]
    Interrupted,
}

impl Program {
    /// The program that is this command.
    pub fn new(executable: impl Into<OsString>, arguments: Vec<OsString>) -> Self {
        Self { executable: executable.into(), arguments, ..Self::default() }
    }

    /// The inputs of `problem` that it must get right.
    pub fn scope(&self, problem: &AnyProblem) -> Scope {
        Scope::on(problem, self.judge)
    }

    /// Whether `input` is within its judge's limits and guarantees.
    pub fn judge_would_send(&self, input: &AnyInput) -> bool {
        match self.judge.is_some_and(|judge| judge.side.is_some() || judge.guarantee.is_some()) {
            true => input.is_within(&self.scope(input.problem)),
            false => input.suits_judge(),
        }
    }

    /// The request to solve `input`, in its judge's form.
    pub fn request(&self, input: &AnyInput) -> Request {
        let text = self.judge.map_or_else(|| input.to_string(), |judge| judge.text(input));
        Request { text, form: input.problem.answer_form() }
    }

    /// Runs it on `input`, with the time-out that suits that. However it ends, no child of it is
    /// left running.
    pub fn run_on(&self, input: &AnyInput) -> Result<Run, RunError> {
        self.run_within(input, Duration::MAX, &|| false)
    }

    /// As [`run_on`](Self::run_on), for at most `most`, or until `give_up` says so.
    pub(crate) fn run_within(
        &self,
        input: &AnyInput,
        most: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Run, RunError> {
        let run = self.run(&self.request(input), most.min(self.timeout_for(input)), give_up)?;
        if matches!(run.outcome, Outcome::Printed(_)) {
            let work = input.problem.oracle().estimate(input);
            self.pace().add(work, run.time);
        }
        Ok(run)
    }

    /// Its own time-out, or else one that follows the input and its runs so far.
    pub fn timeout_for(&self, input: &AnyInput) -> Duration {
        self.timeout.unwrap_or_else(|| {
            let work = input.problem.oracle().estimate(input);
            self.pace().timeout(work).max(3 * self.time_limit.unwrap_or_default())
        })
    }

    fn pace(&self) -> MutexGuard<'_, Pace> {
        self.pace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether its runs are all in the current folder, where two at once could share a file.
    pub(crate) fn shares_a_folder(&self) -> bool {
        self.build.is_none() && self.files.input.is_none() && self.files.output.is_none()
    }

    /// One run, which is interrupted as soon as `give_up` says so.
    pub fn run(
        &self,
        request: &Request,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Run, RunError> {
        self.run_among(&[], request, timeout, give_up)
    }

    /// As [`run`](Self::run), with the input also in files of these names.
    fn run_among(
        &self,
        guesses: &[PathBuf],
        request: &Request,
        timeout: Duration,
        give_up: &dyn Fn() -> bool,
    ) -> Result<Run, RunError> {
        let go_on =
            || if is_interrupted() || give_up() { Err(RunError::Interrupted) } else { Ok(()) };
        go_on()?;
        let streams = Streams::new(self, request, guesses)?;
        // It may go well past its limit, so that the report can say what it needs.
        let most_cpu = self.time_limit.map(|limit| 2 * limit);
        let exit = process::run(&mut streams.command()?, most_cpu, &|time| {
            go_on()?;
            Ok(time > timeout || streams.is_flooded()?)
        })?;
        let cpu = exit.usage.map_or(exit.time, |usage| usage.cpu);
        let ended_well = exit.status.is_some_and(|status| status.success());
        let outcome = match (exit.status, self.time_limit) {
            _ if streams.is_flooded()? => Outcome::Flooded,
            (_, Some(limit)) if cpu > limit => {
                Outcome::TooSlow { cpu, limit, has_ended: ended_well }
            }
            (None, _) => Outcome::TimedOut,
            (Some(status), _) if !ended_well => Outcome::Crashed(match streams.answer()? {
                // As when `main` is `void`. Judges call that a crash too.
                Outcome::Printed(answer) if status.code().is_some() => {
                    format!("{status}, where it must be 0, after it gave {}", answer.brief())
                }
                _ => status.to_string(),
            }),
            (Some(_), _) => streams.answer()?,
        };
        let (stderr, access) = (streams.messages(&outcome)?, streams.access(&outcome)?);
        let may_have_overflowed = exit.status.is_some_and(source::stack::is_like_an_overflow);
        Ok(Run { outcome, stderr, time: exit.time, usage: exit.usage, access, may_have_overflowed })
    }

    fn snapshot(&self) -> io::Result<&Snapshot> {
        let snapshot = self.files.snapshot.get_or_init(Snapshot::of_current_folder);
        snapshot.as_ref().map_err(|error| io::Error::new(error.kind(), error.to_string()))
    }
}
