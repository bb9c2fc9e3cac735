//! The temporary files of one run.
//!
//! They are files and not pipes, as on a judge: fast readers ask for the size of their input or map
//! it, and a child that outlives the program holds nothing up.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use tempfile::{TempDir, tempdir, tempfile};

use super::Request;
use crate::outcome::Outcome;

/// An answer is a few bytes.
const MOST_ANSWER_BYTES: u64 = 1 << 20;
/// A list may have a number for each cell of the input.
const LIST_BYTES_AN_INPUT_BYTE: u64 = 12;
/// A right solution may print its whole map to standard error after every search.
const MOST_LOG_BYTES: u64 = 1 << 27;
/// Java names the cause of a crash first and Python last, so both ends are kept.
const BYTES_KEPT_AT_EACH_END: u64 = 1 << 10;

pub(super) struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    folder: Option<Folder>,
    wants_list: bool,
    most_answer_bytes: u64,
}

/// Where a program that reads `NAME.in` runs.
struct Folder {
    root: TempDir,
    answer: PathBuf,
}

impl Streams {
    pub(super) fn new(request: &Request, io_name: Option<&str>) -> io::Result<Self> {
        let &Request { text: ref input, wants_list } = request;
        let list_bytes = if wants_list { LIST_BYTES_AN_INPUT_BYTE * input.len() as u64 } else { 0 };
        let most_answer_bytes = MOST_ANSWER_BYTES + list_bytes;
        let folder = io_name.map(|name| Folder::new(input, name)).transpose()?;
        let mut stdin = tempfile()?;
        if folder.is_none() {
            stdin.write_all(input.as_bytes())?;
            stdin.rewind()?;
        }
        Ok(Self {
            stdin,
            stdout: tempfile()?,
            stderr: tempfile()?,
            folder,
            wants_list,
            most_answer_bytes,
        })
    }

    /// The command, with these streams. A run's own folder links to the files of the current one,
    /// but has another parent, and the program itself may be called `NAME.out`.
    pub(super) fn command(
        &self,
        executable: &OsStr,
        arguments: &[OsString],
    ) -> io::Result<Command> {
        let anchored = |word: &OsStr, is_moved: bool| match is_moved && self.folder.is_some() {
            true => path::absolute(word),
            false => Ok(word.into()),
        };
        let is_path = Path::new(executable).components().count() > 1;
        let mut command = Command::new(anchored(executable, is_path)?);
        for argument in arguments {
            command.arg(anchored(argument, Path::new(argument).starts_with(".."))?);
        }
        command.stdin(self.stdin.try_clone()?);
        command.stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        if let Some(folder) = &self.folder {
            command.current_dir(&folder.root);
        }
        Ok(command)
    }

    pub(super) fn is_flooded(&self) -> io::Result<bool> {
        let (stdout, stderr) = (self.stdout.metadata()?.len(), self.stderr.metadata()?.len());
        let (answer, log) = match &self.folder {
            Some(folder) => {
                (fs::metadata(&folder.answer).map_or(0, |it| it.len()), stdout + stderr)
            }
            None => (stdout, stderr),
        };
        Ok(answer > self.most_answer_bytes || log > MOST_LOG_BYTES)
    }

    pub(super) fn answer(&self) -> io::Result<Outcome> {
        let Some(Folder { answer, .. }) = &self.folder else {
            let output = read_at(&self.stdout, 0, self.most_answer_bytes)?;
            return Ok(Outcome::of_output(&output, self.wants_list));
        };
        Ok(fs::read(answer)
            .map_or(Outcome::NoAnswerFile, |output| Outcome::of_output(&output, self.wants_list)))
    }

    pub(super) fn stderr(&self) -> io::Result<String> {
        let (length, kept) = (self.stderr.metadata()?.len(), BYTES_KEPT_AT_EACH_END);
        let bytes = if length <= 2 * kept {
            read_at(&self.stderr, 0, length)?
        } else {
            let gap = format!("\n[{} bytes left out]\n", length - 2 * kept).into_bytes();
            [read_at(&self.stderr, 0, kept)?, gap, read_at(&self.stderr, length - kept, kept)?]
                .concat()
        };
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

impl Folder {
    /// Links to everything in the current folder, so that `java Main` finds its class.
    fn new(input: &str, name: &str) -> io::Result<Self> {
        let root = tempdir()?;
        let [input_file, answer] =
            ["in", "out"].map(|end| root.path().join(format!("{name}.{end}")));
        fs::write(&input_file, input)?;
        for entry in fs::read_dir(std::env::current_dir()?)? {
            let entry = entry?;
            let link = root.path().join(entry.file_name());
            if link != input_file && link != answer {
                symlink(entry.path(), link)?;
            }
        }
        Ok(Self { root, answer })
    }
}

fn read_at(mut file: &File, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
