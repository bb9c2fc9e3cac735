//! The programs that measuring needs: cargo, git, valgrind, and child processes that answer line by
//! line.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use serde::de::DeserializeOwned;

use crate::Error;

/// The environment variable that forces a SIMD level on the benches.
pub const SIMD_VARIABLE: &str = "GRIDBENCH_SIMD";
/// The environment variable that sets the threads of the benches' `@N` benchmarks.
pub const THREADS_VARIABLE: &str = "GRIDBENCH_THREADS";
/// Tells a probe to `count` the benchmarks that expect to be slow, or to `list` every one of them.
pub const SLOW_VARIABLE: &str = "GRIDBENCH_SLOW";
/// A folder where a probe's plan leaves the inputs, so that they are not generated under valgrind.
pub const INPUTS_VARIABLE: &str = "GRIDBENCH_INPUTS";
/// A folder of `PROBLEM/NAME/file/0` files, which a probe takes in place of its own cases.
pub const FILES_VARIABLE: &str = "GRIDBENCH_FILES";

/// Runs `command` to a good end, and gives what it printed, trimmed.
pub fn output(command: &mut Command) -> Result<String, Error> {
    run(command).and_then(|output| printed(command, &output))
}

/// Runs `command` to any end.
pub fn run(command: &mut Command) -> Result<Output, Error> {
    command.output().map_err(|source| cannot_run(name(command), source))
}

/// What `command` printed, trimmed, if it came to a good end.
pub fn printed(command: &Command, output: &Output) -> Result<String, Error> {
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        let cause = match output.status.code() {
            _ if said.is_empty() => output.status.to_string(),
            Some(_) => said,
            None => format!("{said}\n{}", output.status),
        };
        return Err(Error::failed(name(command), cause));
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Runs `command`, which prints JSON. What a user's variant prints on lines before that is left out.
pub fn json<T: DeserializeOwned>(command: &mut Command) -> Result<T, Error> {
    run(command).and_then(|output| json_of(command, &output))
}

/// As [`json`], for a command that has run.
pub fn json_of<T: DeserializeOwned>(command: &Command, output: &Output) -> Result<T, Error> {
    let printed = printed(command, output)?;
    let json = &printed[printed.rfind("\n{").unwrap_or(0)..];
    serde_json::from_str(json).map_err(|cause| Error::failed(name(command), cause))
}

/// A running program whose output is read a line at a time. It is ended when this is dropped.
pub struct Dialogue {
    name: String,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Dialogue {
    /// Starts `command`.
    pub fn start(command: &mut Command) -> Result<Self, Error> {
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.map_err(|source| cannot_run(name(command), source))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        Ok(Self { name: name(command), child, replies })
    }

    /// Sends a line, and reads a line of JSON.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &str) -> Result<T, Error> {
        self.ask_marked(request, "")
    }

    /// Sends a line, and reads the JSON of the next line that begins with `mark`.
    pub fn ask_marked<T: DeserializeOwned>(
        &mut self,
        request: &str,
        mark: &str,
    ) -> Result<T, Error> {
        let requests = self.child.stdin.as_mut().expect("it is piped");
        writeln!(requests, "{request}").map_err(|source| cannot_run(self.name.clone(), source))?;
        self.listen_for(mark)
    }

    /// Reads a line of JSON.
    pub fn listen<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        self.listen_for("")
    }

    fn listen_for<T: DeserializeOwned>(&mut self, mark: &str) -> Result<T, Error> {
        for line in (&mut self.replies).split(b'\n') {
            let line = line.map_err(|source| cannot_run(self.name.clone(), source))?;
            if let Some(json) = line.strip_prefix(mark.as_bytes()) {
                return serde_json::from_slice(json)
                    .map_err(|cause| Error::failed(&self.name, cause));
            }
        }
        Err(Error::failed(&self.name, "it ended early"))
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        // It may have ended already, and then there is nothing to do.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn name(command: &Command) -> String {
    let program = command.get_program();
    Path::new(program).file_name().unwrap_or(program).display().to_string()
}

fn cannot_run(program: String, source: io::Error) -> Error {
    Error::Start { program, source }
}
