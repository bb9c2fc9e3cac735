//! A checkout of the source, and what git says of it.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;

use crate::Error;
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

    /// The full hash of `revision`.
    pub(crate) fn commit(&self, revision: &str) -> Result<String, Error> {
        let name = format!("{revision}^{{commit}}");
        let has_repository = env::var_os("GIT_DIR").is_some()
            || self.root().ancestors().any(|folder| folder.join(".git").exists());
        if !has_repository {
            return Err(Error::NoRevision(revision.into()));
        }
        let mut git = self.git();
        let output =
            tool::run(git.args(["rev-parse", "--verify", "--quiet", "--end-of-options", &name]))?;
        // With `--quiet`, only a name that leads nowhere fails without a word.
        match output.status.code() == Some(1) && output.stderr.is_empty() {
            true => Err(Error::NoRevision(revision.into())),
            false => Ok(tool::printed(&git, &output)?),
        }
    }

    /// The folder of its git repository, which may be above the workspace.
    pub(crate) fn repository(&self) -> Result<PathBuf, Error> {
        let levels =
            tool::output(self.git().args(["rev-parse", "--show-cdup"]))?.matches("..").count();
        Ok(self.root().ancestors().nth(levels).unwrap_or(self.root()).to_owned())
    }

    /// The files that a build can depend on, of `commit` or else of the working tree, in order and
    /// from the folder of the repository.
    pub(crate) fn source_files(&self, commit: Option<&str>) -> Result<Vec<PathBuf>, Error> {
        let arguments = match commit {
            Some(commit) => ["ls-tree", "-z", "-r", "--name-only", commit],
            None => ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
        };
        let (repository, home) = (self.repository()?, &self.program.home);
        let names = tool::output(self.git().args(arguments).current_dir(&repository))?;
        let others = [self.results(), self.target(), home.join("docs"), home.join("README.md")];
        let is_source = |file: &PathBuf| {
            file.as_os_str() != "" && !others.iter().any(|it| repository.join(file).starts_with(it))
        };
        let files: BTreeSet<_> = names.split('\0').map(PathBuf::from).filter(is_source).collect();
        Ok(files.into_iter().collect())
    }

    /// Whether anything but the results differs from `HEAD`.
    pub(crate) fn is_dirty(&self) -> Result<bool, Error> {
        let mut git = self.git();
        git.args(["status", "--porcelain", "--untracked-files=normal", ":/"]);
        git.args(
            [self.results(), self.target()].map(|it| format!(":(exclude,literal){}", it.display())),
        );
        Ok(!tool::output(&mut git)?.is_empty())
    }

    /// Puts the repository as of `commit` in the scratch folder, and gives its place.
    ///
    /// It has an index of its own, so the user's is not touched.
    pub(crate) fn export(&self, commit: &str) -> Result<PathBuf, Error> {
        let source = self.scratch().join("base");
        fs::create_dir_all(&source).map_err(Error::at(&source))?;
        let mut git = self.git();
        git.env("GIT_INDEX_FILE", self.scratch().join("base.index"))
            .arg("--work-tree")
            .arg(&source);
        tool::output(git.args(["read-tree", "--reset", "-u", "--no-sparse-checkout", commit]))?;
        Ok(source)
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

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(self.root()).arg("--no-optional-locks");
        git
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::SEPARATE_PROBE;
    use crate::side::Side;

    #[test]
    fn exports_follow_the_commit_and_leave_the_users_work_alone() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| {
            crate::files::write(&folder.path().join(name), text, crate::output::Existing::Replace)
                .unwrap()
        };
        write(SEPARATE_PROBE, "");
        let checkout = Checkout::around(folder.path(), GRIDBENCH).unwrap();
        fs::remove_file(folder.path().join(SEPARATE_PROBE)).unwrap();
        let git = |words: &str| {
            let identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"];
            tool::output(checkout.git().args(identity).args(words.split(' '))).unwrap()
        };
        let commit = || {
            git("add --all");
            git("commit --no-gpg-sign --message=next");
            checkout.commit("HEAD").unwrap()
        };
        git("init");
        write(".gitignore", "target/");
        let bare = commit();
        write(SEPARATE_PROBE, "first");
        let first = commit();
        write(SEPARATE_PROBE, "second");
        write("later", "");
        let second = commit();
        write("results/new.json", "");
        assert!(!checkout.is_dirty().unwrap());
        write(SEPARATE_PROBE, "staged");
        git("add --all");
        write(SEPARATE_PROBE, "edited");
        assert!(checkout.is_dirty().unwrap());
        let index = fs::read(checkout.root().join(".git/index")).unwrap();

        for (commit, text) in [(&second, "second"), (&first, "first")] {
            let source = checkout.export(commit).unwrap();
            assert_eq!(fs::read_to_string(source.join(SEPARATE_PROBE)).unwrap(), text);
            assert_eq!(source.join("later").exists(), text == "second");
        }
        assert!(matches!(Side::commit(&checkout, &bare).map(drop), Err(Error::NoProbe(_))));
        assert!(matches!(checkout.commit("--all"), Err(Error::NoRevision(_))));
        assert_eq!(fs::read(checkout.root().join(".git/index")).unwrap(), index);
        assert_eq!(fs::read_to_string(checkout.root().join(SEPARATE_PROBE)).unwrap(), "edited");
    }
}
