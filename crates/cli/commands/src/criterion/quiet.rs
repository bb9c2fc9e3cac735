//! Criterion cannot be told to print nothing. So the suite runs in a second process, and the first
//! shows only its progress, its tables and its errors.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::terminal::progress;
use crate::verdict::Verdict;

/// Set for the second process.
const INNER_VARIABLE: &str = "GRIDBENCH_QUIET_BENCH";
/// How criterion's lines on standard error begin.
const CHATTER: [&str; 2] = ["Benchmarking ", "Warning: Unable to complete"];

/// What the suite has to say, as a line of JSON among criterion's.
#[derive(Serialize, Deserialize)]
pub enum Message {
    Begins { case: String, done: usize, total: usize },
    Tables(String),
}

impl Message {
    /// Sends it to the first process. Without one, only the tables are printed.
    pub fn send(&self) -> Result<()> {
        match self {
            _ if is_inner() => writeln!(io::stdout(), "\n{}", serde_json::to_string(self)?)?,
            Self::Tables(tables) => write!(io::stdout(), "{tables}")?,
            Self::Begins { .. } => {}
        }
        Ok(())
    }
}

pub fn is_inner() -> bool {
    env::var_os(INNER_VARIABLE).is_some()
}

/// Runs this program again, and ends as it does.
pub fn run_inner(verdict: &mut Verdict) -> Result<()> {
    let mut command = Command::new(env::current_exe().context("cannot find this program")?);
    command.args(env::args_os().skip(1)).env(INNER_VARIABLE, "1");
    let mut inner = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let (out, errors) = inner.stdout.take().zip(inner.stderr.take()).expect("they are piped");
    let (bar, mut tables, mut problem) = (progress("", 0), String::new(), String::new());
    let say = |line: &str| drop(bar.suspend(|| writeln!(io::stderr(), "{line}")));
    thread::scope(|scope| {
        let is_news = |it: &String| !it.is_empty() && !CHATTER.iter().any(|&c| it.starts_with(c));
        scope.spawn(move || lines(errors).filter(is_news).for_each(|line| say(&line)));
        for message in lines(out).filter_map(|line| serde_json::from_str(&line).ok()) {
            match message {
                Message::Tables(text) => tables = text,
                Message::Begins { case, done, total } => {
                    // A log has no bar, and gets a line for each problem.
                    let name = case.split('/').next().unwrap_or_default();
                    if name != problem && !io::stderr().is_terminal() {
                        say(&format!("timing {name}, from case {} of {total}", done + 1));
                        problem = name.to_owned();
                    }
                    bar.set_length(total as u64);
                    bar.set_position(done as u64);
                    bar.set_message(format!("{case:32}"));
                }
            }
        }
    });
    bar.finish_and_clear();
    verdict.adopt("the benchmarks", inner.wait()?);
    Message::Tables(tables).send()
}

fn lines(pipe: impl io::Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}
