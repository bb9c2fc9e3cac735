//! A checkout of the source, and what git says of it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;

use crate::Error;
use crate::git::{Listing, Repository};
use crate::program::{GRIDBENCH, Program};

/// The source of gridbench, or of a crate that uses it, as a user is working on it.
#[derive(Clone, Debug)]
pub struct Checkout {
    pub(crate) program: Program,
}

impl Checkout {
    /// The checkout that `folder` is in, with its `program` of that name or else its only one.
    pub fn around(folder: &Path, program: &str) -> Result<Self, Error> {
        Ok(Self { program: Program::find(folder, program)? })
    }

    /// The name of its program, unless that is gridbench itself.
    pub(crate) fn outside_program(&self) -> Option<&str> {
        Some(self.program.name.as_str()).filter(|&name| name != GRIDBENCH)
    }

    /// The folder of its cargo workspace.
    pub(crate) fn root(&self) -> &Path {
        &self.program.root
    }

    /// Where the records and the report are.
    pub(crate) fn results(&self) -> PathBuf {
        self.program.home.join("results")
    }

    /// Cargo tells crates apart by their place in a workspace, and judges them by their dates. So in
    /// a `CARGO_TARGET_DIR` that checkouts share, it would take another's build for this one's.
    pub(crate) fn target(&self) -> PathBuf {
        self.root().join("target")
    }

    /// Where the base's source, the builds and the profiles are kept between runs.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.target().join("gridbench")
    }

    /// Waits until no other run uses the scratch folder, and keeps it until the file is dropped.
    pub(crate) fn lock_scratch(&self) -> Result<File, Error> {
        let path = self.scratch().join("lock");
        let file = fs::create_dir_all(self.scratch()).and_then(|()| File::create(&path));
        file.and_then(|file| file.lock().map(|()| file)).map_err(Error::at(&path))
    }

    /// Its git repository, whose top may be above the workspace.
    pub(crate) fn repository(&self) -> Result<Repository, Error> {
        Repository::around(self.root()).ok_or_else(|| Error::NoRepository(self.root().into()))
    }

    /// The full hash of `revision`.
    pub(crate) fn commit(&self, revision: &str) -> Result<String, Error> {
        self.repository()?.commit(revision)?.ok_or_else(|| Error::NoRevision(revision.into()))
    }

    /// Whether `revision` names a commit.
    pub fn has_commit(&self, revision: &str) -> bool {
        self.commit(revision).is_ok()
    }

    /// Whether git knows an earlier commit than `HEAD`. An archive and a clone of depth 1 have none.
    pub(crate) fn has_history(&self) -> Result<bool, Error> {
        let Some(repository) = Repository::around(self.root()) else { return Ok(false) };
        Ok(repository.commit("HEAD^")?.is_some())
    }

    /// Those of the repository's `files` that a build can depend on.
    pub(crate) fn sources(&self, mut files: Listing) -> Result<Listing, Error> {
        let (top, home) = (self.repository()?.folder, &self.program.home);
        let others = [self.results(), self.target(), home.join("docs"), home.join("README.md")];
        files.retain(|file, _| !others.iter().any(|other| top.join(file).starts_with(other)));
        Ok(files)
    }

    /// Whether anything but the results differs from `HEAD`.
    pub(crate) fn is_dirty(&self) -> Result<bool, Error> {
        self.repository()?.is_dirty(&[self.results(), self.target()])
    }

    /// The compiler that cargo uses here.
    pub(crate) fn compiler(&self) -> Result<String, Error> {
        Ok(tool::output(Command::new("rustc").arg("--version").current_dir(self.root()))?)
    }

    /// Where that compiler is installed.
    pub(crate) fn toolchain(&self) -> Result<String, Error> {
        Ok(tool::output(
            Command::new("rustc").args(["--print", "sysroot"]).current_dir(self.root()),
        )?)
    }
}
