//! A checkout of the source, and what git says of it.

use std::collections::BTreeSet;
use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;

use crate::Error;

/// Only a checkout has this file, and only one that can be counted.
const LANDMARK: &str = "benches/src/bin/probe.rs";
const RESULTS: &str = "results";
const NOT_SOURCE: [&str; 4] = [RESULTS, "docs", "README.md", "target"];

/// The source of gridbench, as a user is working on it.
#[derive(Clone, Debug)]
pub struct Checkout {
    root: PathBuf,
}

impl Checkout {
    /// The checkout that `folder` is in.
    pub fn around(folder: &Path) -> Result<Self, Error> {
        let root = folder.ancestors().find(|root| root.join(LANDMARK).is_file());
        Ok(Self { root: root.ok_or_else(|| Error::NoCheckout(folder.to_owned()))?.to_owned() })
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Where the records and the report are.
    pub(crate) fn results(&self) -> PathBuf {
        self.root.join(RESULTS)
    }

    /// Where the base's source, the builds and the profiles, are kept between runs.
    pub(crate) fn scratch(&self) -> PathBuf {
        self.root.join("target").join("gridbench")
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
            || self.root.ancestors().any(|folder| folder.join(".git").exists());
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

    /// The files that a build can depend on, of `commit` or else of the working tree, in order.
    pub(crate) fn source_files(&self, commit: Option<&str>) -> Result<Vec<PathBuf>, Error> {
        let arguments = match commit {
            Some(commit) => ["ls-tree", "-z", "-r", "--name-only", commit],
            None => ["ls-files", "-z", "--cached", "--others", "--exclude-standard"],
        };
        let names = tool::output(self.git().args(arguments))?;
        let is_source = |file: &PathBuf| {
            !NOT_SOURCE.iter().any(|it| file.starts_with(it)) && file.as_os_str() != ""
        };
        let files: BTreeSet<_> = names.split('\0').map(PathBuf::from).filter(is_source).collect();
        Ok(files.into_iter().collect())
    }

    /// Whether anything but the results differs from `HEAD`.
    pub(crate) fn is_dirty(&self) -> Result<bool, Error> {
        let status = ["status", "--porcelain", "--untracked-files=normal", "."];
        Ok(!tool::output(self.git().args(status).arg(format!(":!{RESULTS}")))?.is_empty())
    }

    /// Puts the source of `commit` in the scratch folder, and gives its root.
    ///
    /// It has an index of its own, so the user's is not touched, and files that are as they were
    /// last time keep their dates and are not compiled again.
    pub(crate) fn export(&self, commit: &str) -> Result<PathBuf, Error> {
        let tree = tool::output(self.git().args(["rev-parse", &format!("{commit}:./")]))?;
        let source = self.scratch().join("base");
        fs::create_dir_all(&source).map_err(Error::at(&source))?;
        let mut git = self.git();
        git.env("GIT_INDEX_FILE", self.scratch().join("base.index"))
            .arg("--work-tree")
            .arg(&source);
        tool::output(git.args(["read-tree", "--reset", "-u", "--no-sparse-checkout", &tree]))?;
        match source.join(LANDMARK).is_file() {
            true => Ok(source),
            false => Err(Error::NoProbe(commit.to_owned())),
        }
    }

    /// The compiler that cargo uses here.
    pub(crate) fn compiler(&self) -> Result<String, Error> {
        Ok(tool::output(Command::new("rustc").arg("--version").current_dir(&self.root))?)
    }

    /// Where that compiler is installed.
    pub(crate) fn toolchain(&self) -> Result<String, Error> {
        Ok(tool::output(
            Command::new("rustc").args(["--print", "sysroot"]).current_dir(&self.root),
        )?)
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        git.current_dir(&self.root).arg("--no-optional-locks");
        git
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exports_follow_the_commit_and_leave_the_users_work_alone() {
        let folder = tempfile::tempdir().unwrap();
        let checkout = Checkout { root: folder.path().to_owned() };
        let git = |words: &str| {
            let identity = ["-c", "user.name=A", "-c", "user.email=a@example.com"];
            tool::output(checkout.git().args(identity).args(words.split(' '))).unwrap()
        };
        let write = |name, text| crate::files::replace(&checkout.root.join(name), text).unwrap();
        let commit = || {
            git("add --all");
            git("commit --no-gpg-sign --message=next");
            checkout.commit("HEAD").unwrap()
        };
        git("init");
        write(".gitignore", "target/");
        let bare = commit();
        write(LANDMARK, "first");
        let first = commit();
        write(LANDMARK, "second");
        write("later", "");
        let second = commit();
        write("results/new.json", "");
        assert!(!checkout.is_dirty().unwrap());
        write(LANDMARK, "staged");
        git("add --all");
        write(LANDMARK, "edited");
        assert!(checkout.is_dirty().unwrap());
        let index = fs::read(checkout.root.join(".git/index")).unwrap();

        for (commit, text) in [(&second, "second"), (&first, "first")] {
            let source = checkout.export(commit).unwrap();
            assert_eq!(fs::read_to_string(source.join(LANDMARK)).unwrap(), text);
            assert_eq!(source.join("later").exists(), text == "second");
        }
        assert!(matches!(checkout.export(&bare), Err(Error::NoProbe(_))));
        assert!(matches!(checkout.commit("--all"), Err(Error::NoRevision(_))));
        assert_eq!(fs::read(checkout.root.join(".git/index")).unwrap(), index);
        assert_eq!(fs::read_to_string(checkout.root.join(LANDMARK)).unwrap(), "edited");
    }
}
