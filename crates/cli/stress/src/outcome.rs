//! What a solution did with an input, and whether that is right.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use gridbench_definition::{AnswerForm, AnyAnswer};

/// Unreadable output is quoted up to this length.
const CHARACTERS_QUOTED: usize = 200;

/// How a run ended. It displays as a phrase that can follow "your program".
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// It printed an answer, right or wrong.
    Printed(AnyAnswer),
    /// It printed something else, which starts like this.
    Unreadable(String),
    /// It was to write this file, and did not.
    NoAnswerFile(PathBuf),
    /// It died of a signal, or its exit status was not 0.
    Crashed(String),
    /// It was ended at its time-out.
    TimedOut,
    /// It took more CPU time than its limit.
    TooSlow {
        /// What it took.
        cpu: Duration,
        /// What it may take.
        limit: Duration,
        /// Whether it got to its end, so that it needs no more than that.
        has_ended: bool,
    },
    /// It was ended for printing too much.
    Flooded,
}

/// The kinds of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An answer, but not the right one.
    WrongAnswer,
    /// Anything but an answer, a flood included.
    UnreadableOutput,
    /// A signal, or an exit status other than 0.
    Crash,
    /// No end in time.
    TimeOut,
    /// More CPU time than the limit.
    TooSlow,
}

impl Outcome {
    /// Reads output as input files are read: a byte order mark, blanks and line ends do not count.
    pub(crate) fn of_output(output: &[u8], form: AnswerForm) -> Self {
        AnyAnswer::read(output, form).map(Self::Printed).unwrap_or_else(|_| {
            let text = String::from_utf8_lossy(output);
            Self::Unreadable(text.trim().chars().take(CHARACTERS_QUOTED).collect())
        })
    }

    /// What is wrong with it, if anything, where `expected` is right, if that is known.
    pub fn fault(&self, expected: Option<&AnyAnswer>) -> Option<Fault> {
        match self {
            Self::Printed(answer) => (answer != expected?).then_some(Fault::WrongAnswer),
            Self::Unreadable(_) | Self::NoAnswerFile(_) | Self::Flooded => {
                Some(Fault::UnreadableOutput)
            }
            Self::Crashed(_) => Some(Fault::Crash),
            Self::TimedOut => Some(Fault::TimeOut),
            Self::TooSlow { .. } => Some(Fault::TooSlow),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Printed(answer) => write!(out, "gives {}", answer.brief()),
            Self::Unreadable(text) if text.is_empty() => write!(out, "prints nothing"),
            Self::Unreadable(text) => write!(out, "prints {text:?}, which is not an answer"),
            Self::NoAnswerFile(name) => write!(out, "writes no file {}", name.display()),
            Self::Crashed(status) => write!(out, "ends with {status}"),
            Self::TimedOut => write!(out, "does not end in time"),
            Self::TooSlow { cpu, limit, has_ended } => {
                let (more, cpu) = (if *has_ended { "" } else { "at least " }, cpu.as_secs_f64());
                write!(out, "takes {more}{cpu:.3} s of CPU time, over its time limit of {limit:?}")
            }
            Self::Flooded => write!(out, "floods its output"),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::WrongAnswer => "wrong answer",
            Self::UnreadableOutput => "unreadable output",
            Self::Crash => "crash",
            Self::TimeOut => "time-out",
            Self::TooSlow => "too slow",
        })
    }
}
