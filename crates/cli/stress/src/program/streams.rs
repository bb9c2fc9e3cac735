//! The temporary files of one run.
//!
//! They are files and not pipes, as on a judge: fast readers ask for the size of their input or map
//! it, and a child that outlives the program holds nothing up.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use gridbench_definition::{AnswerForm, AnyAnswer};
use tempfile::tempfile;

use super::folder::Folder;
use super::scratch::{both_ends, read_at, was_read, write_unread};
use super::source::Build;
use super::{Access, Program, Request};
use crate::outcome::Outcome;

/// An answer is a few bytes.
const MOST_ANSWER_BYTES: u64 = 1 << 20;
/// A list may have a number for each cell of the input.
const LIST_BYTES_AN_INPUT_BYTE: u64 = 12;
/// A right solution may print its whole map to standard error after every search.
const MOST_LOG_BYTES: u64 = 1 << 27;
/// Java names the cause of a crash first and Python last, so both ends are kept.
const BYTES_KEPT_AT_EACH_END: u64 = 1 << 10;

pub(super) struct Streams<'a> {
    program: &'a Program,
    stdin: File,
    stdout: File,
    stderr: File,
    folder: Option<Folder<'a>>,
    form: AnswerForm,
    most_answer_bytes: u64,
}

impl<'a> Streams<'a> {
    /// `guesses` are more names for the input.
    pub(super) fn new(
        program: &'a Program,
        request: &Request,
        guesses: &'a [PathBuf],
    ) -> io::Result<Self> {
        let &Request { text: ref input, form } = request;
        let list_bytes =
            if form.is_list { LIST_BYTES_AN_INPUT_BYTE * input.len() as u64 } else { 0 };
        let stdin = tempfile()?;
        let is_on_stdin = program.files.input.is_none() || program.files.are_optional;
        write_unread(&stdin, if is_on_stdin { input } else { "" })?;
        Ok(Self {
            program,
            stdin,
            stdout: tempfile()?,
            stderr: tempfile()?,
            folder: Folder::new(program, input, guesses)?,
            form,
            most_answer_bytes: MOST_ANSWER_BYTES + list_bytes,
        })
    }

    /// The command, with these streams.
    pub(super) fn command(&self) -> io::Result<Command> {
        let Program { executable, arguments, build, judge, .. } = self.program;
        let is_path = Path::new(executable).components().count() > 1;
        let mut command = Command::new(match &self.folder {
            Some(_) if is_path => path::absolute(executable)?,
            _ => executable.into(),
        });
        if build.is_some() {
            Build::set_environment(&mut command);
        }
        for argument in arguments {
            match &self.folder {
                Some(folder) => command.arg(folder.anchored(argument)?),
                None => command.arg(argument),
            };
        }
        if let Some(folder) = &self.folder {
            command.current_dir(&folder.path).env("PWD", &folder.path);
        }
        command.envs(judge.iter().flat_map(|judge| judge.environment).copied());
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        Ok(command)
    }

    /// The output file, if that is where the answer is. An optional one must hold something.
    fn answer_file(&self) -> Option<(PathBuf, u64)> {
        let output = self.folder.as_ref()?.output();
        output.filter(|&(_, length)| length > 0 || !self.program.files.are_optional)
    }

    pub(super) fn is_flooded(&self) -> io::Result<bool> {
        let (stdout, stderr) = (self.stdout.metadata()?.len(), self.stderr.metadata()?.len());
        // Until the run ends, standard output may yet turn out to be a log.
        let (answer, log) = match self.program.files.output {
            Some(_) => (self.answer_file().map_or(0, |(_, length)| length), stdout + stderr),
            None => (stdout, stderr),
        };
        Ok(answer > self.most_answer_bytes || log > MOST_LOG_BYTES)
    }

    pub(super) fn answer(&self) -> io::Result<Outcome> {
        let files = &self.program.files;
        let from_file = self.answer_file().and_then(|(path, _)| File::open(path).ok());
        let file = match (&from_file, &files.output) {
            (Some(file), _) => file,
            (None, Some(name)) if !files.are_optional => {
                return Ok(Outcome::NoAnswerFile(name.clone()));
            }
            (None, _) => &self.stdout,
        };
        if file.metadata()?.len() > self.most_answer_bytes {
            return Ok(Outcome::Flooded);
        }
        Ok(Outcome::of_output(&read_at(file, 0, self.most_answer_bytes)?, self.form))
    }

    /// Its standard error, without the name of the run's folder, which means nothing to the user.
    /// After a crash, any words on standard output follow, since Java explains itself there.
    pub(super) fn messages(&self, outcome: &Outcome) -> io::Result<String> {
        let mut text = both_ends(&self.stderr, BYTES_KEPT_AT_EACH_END)?;
        if let Outcome::Crashed(_) = outcome
            && let printed = both_ends(&self.stdout, BYTES_KEPT_AT_EACH_END)?
            && printed.contains(char::is_alphabetic)
        {
            text = format!("{text}[and on standard output:]\n{printed}");
        }
        let text = self.program.build.iter().fold(text, |text, build| build.in_own_names(&text));
        Ok(match &self.folder {
            Some(folder) => text.replace(&format!("{}{MAIN_SEPARATOR}", folder.path.display()), ""),
            None => text,
        })
    }

    pub(super) fn access(&self, outcome: &Outcome) -> io::Result<Access> {
        // A program that maps its input, or opens `/dev/stdin`, leaves the position alone.
        let mut stdin = &self.stdin;
        let read_stdin = stdin.stream_position()? > 0 || was_read(&stdin.metadata()?);
        let holds_an_answer = |file: File| {
            let answer = AnyAnswer::read(file.take(self.most_answer_bytes), self.form);
            answer.is_ok_and(|it| !it.is_empty())
        };
        let folder = self.folder.as_ref();
        Ok(Access {
            read_stdin: read_stdin && stdin.metadata()?.len() > 0,
            file_read: folder.and_then(Folder::file_read),
            other_answer_file: folder
                .filter(|_| !matches!(outcome, Outcome::Printed(_)))
                .and_then(|folder| folder.file_written(holds_an_answer)),
        })
    }
}
