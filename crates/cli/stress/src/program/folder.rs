//! The folder of one run, for a program that is built from source or that uses files.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::path::{self, Component, Path, PathBuf};

use tempfile::TempDir;

use super::Program;
use super::scratch::{private_folder, was_read, write_unread};
use super::snapshot::Snapshot;
use super::source::is_source;

pub(super) struct Folder<'a> {
    _root: TempDir,
    /// Where the program runs: deep enough in the root for names that start with `..`.
    pub(super) path: PathBuf,
    /// The names under which the input lies here.
    inputs: Vec<&'a Path>,
    input_length: u64,
    output: Option<&'a Path>,
    snapshot: Option<&'a Snapshot>,
}

impl<'a> Folder<'a> {
    /// The folder, if the run needs one. `guesses` are more names for the input.
    pub(super) fn new(
        program: &'a Program,
        text: &str,
        guesses: &'a [PathBuf],
    ) -> io::Result<Option<Self>> {
        let (input, output) = (program.files.input.as_deref(), program.files.output.as_deref());
        if program.shares_a_folder() && guesses.is_empty() {
            return Ok(None);
        }
        let guesses = guesses.iter().map(PathBuf::as_path).filter(|&it| Some(it) != output);
        let mut inputs: Vec<_> = input.into_iter().chain(guesses).collect();
        let ups = |name: &&Path| name.components().filter(|it| *it == Component::ParentDir).count();
        let depth = inputs.iter().chain(&output).map(ups).max().unwrap_or(0);
        let root = private_folder()?;
        let path = root.path().join("run/".repeat(depth)).components().collect::<PathBuf>();
        let make_room = |name: &Path| fs::create_dir_all(path.join(name).with_file_name(""));
        fs::create_dir_all(&path)?;
        output.map(make_room).transpose()?;
        let write = |name| write_unread(&File::create(path.join(name))?, text);
        input.map(|name| make_room(name).and_then(|()| write(name))).transpose()?;
        // A guess need not be a name that a file can have.
        inputs.retain(|&it| Some(it) == input || make_room(it).and_then(|()| write(it)).is_ok());

        let mut snapshot = None;
        match &program.build {
            Some(build) => build.copy_scripts_to(&path)?,
            None => {
                // Node follows a link to its script, and would look for the input beside the copy.
                let scripts = program.arguments.iter().map(Path::new);
                for script in scripts.filter(|it| is_source(it) && it.is_file()) {
                    if script.parent().is_some_and(|it| ["", "."].map(Path::new).contains(&it)) {
                        fs::copy(script, path.join(script))?;
                    }
                }
                let kept_free = output.map(|name| path.join(name));
                snapshot.insert(program.snapshot()?).link_from(&path, kept_free.as_deref())?;
            }
        }
        let input_length = text.len() as u64;
        Ok(Some(Self { _root: root, path, inputs, input_length, output, snapshot }))
    }

    /// A word of the command, as an absolute path if it names what is not to be found from here.
    pub(super) fn anchored(&self, word: &OsStr) -> io::Result<PathBuf> {
        let path = Path::new(word);
        let is_own = self.inputs.iter().chain(&self.output).any(|name| {
            path.components().filter(|it| *it != Component::CurDir).eq(name.components())
        });
        match self.snapshot {
            Some(all) if !is_own && (path.starts_with("..") || all.lacks(path)) => {
                path::absolute(path)
            }
            _ => Ok(path.into()),
        }
    }

    /// The output file and its length, unless it is missing or is a pipe, a device or a folder.
    pub(super) fn output(&self) -> Option<(PathBuf, u64)> {
        let path = self.path.join(self.output?);
        path.metadata().ok().filter(fs::Metadata::is_file).map(|it| (path, it.len()))
    }

    /// The first name under which the input was read.
    pub(super) fn file_read(&self) -> Option<PathBuf> {
        let is_read = |name: &Path| self.path.join(name).metadata().is_ok_and(|it| was_read(&it));
        self.inputs.iter().find(|name| is_read(name)).map(PathBuf::from)
    }

    /// The first file that the program wrote and that `is_wanted`.
    pub(super) fn file_written(&self, is_wanted: impl Fn(File) -> bool) -> Option<PathBuf> {
        let names = fs::read_dir(&self.path).ok()?.flatten().filter_map(|entry| {
            let name = PathBuf::from(entry.file_name());
            // A guess at the input's name may have been the output's.
            let file = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let is_new = !self.inputs.contains(&&*name) || file.len() != self.input_length;
            (is_new && is_wanted(File::open(entry.path()).ok()?)).then_some(name)
        });
        names.min()
    }
}
