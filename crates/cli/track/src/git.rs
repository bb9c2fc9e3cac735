//! Git, run so that it only reads the user's repository, whatever their settings are.

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use gridbench_measure::tool;

use crate::{Error, files};

/// Each of these would let a command that only reads run a hook, start a daemon, write beside the
/// user's index or enter their submodules, or would make an export leave files out.
const SETTINGS: [&str; 8] = [
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.sparseCheckout=false",
    "core.splitIndex=false",
    "gc.auto=0",
    "index.sparse=false",
    "maintenance.auto=false",
    "submodule.recurse=false",
];

/// What hooks and `git bisect run` export to name their repository, and what changes how a path is
/// matched. They are meant for the folder that the hook began in, and mislead git in any other.
const VARIABLES: [&str; 13] = [
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_CEILING_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_LITERAL_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
];

/// Keeps `command`, and any git that a build script of it runs, off the user's index.
pub(crate) fn shield(command: &mut Command) -> &mut Command {
    VARIABLES.iter().fold(command, Command::env_remove).env("GIT_OPTIONAL_LOCKS", "0")
}

/// A repository with a working tree.
#[derive(Clone, Debug)]
pub(crate) struct Repository {
    /// The top of its working tree.
    pub(crate) folder: PathBuf,
    /// Where it is, if the working tree has no `.git`.
    git_dir: Option<PathBuf>,
}

impl Repository {
    /// The nearest one around `folder`. Failing that, the one that `GIT_DIR` names.
    pub(crate) fn around(folder: &Path) -> Option<Self> {
        folder.ancestors().find_map(Self::at).or_else(|| {
            let git_dir = path::absolute(env::var_os("GIT_DIR")?).ok()?;
            let top = fs::canonicalize(env::var_os("GIT_WORK_TREE").unwrap_or(".".into())).ok()?;
            folder.starts_with(&top).then_some(Self { folder: top, git_dir: Some(git_dir) })
        })
    }

    fn at(folder: &Path) -> Option<Self> {
        folder.join(".git").exists().then(|| Self { folder: folder.to_owned(), git_dir: None })
    }

    /// The full hash of `revision`, if it names a commit.
    pub(crate) fn commit(&self, revision: &str) -> Result<Option<String>, Error> {
        let (mut git, name) = (self.git(), format!("{revision}^{{commit}}"));
        let output =
            tool::run(git.args(["rev-parse", "--verify", "--quiet", "--end-of-options", &name]))?;
        // With `--quiet`, only a name that leads nowhere fails without a word.
        match output.status.code() == Some(1) && output.stderr.is_empty() {
            true => Ok(None),
            false => Ok(Some(tool::printed(&git, &output)?)),
        }
    }

    /// Whether anything outside the `ignored` folders differs from `HEAD`.
    pub(crate) fn is_dirty(&self, ignored: &[PathBuf]) -> Result<bool, Error> {
        let mut git = self.git();
        git.args(["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"]);
        git.arg(":/").args(ignored.iter().map(|it| format!(":(exclude,literal){}", it.display())));
        Ok(!tool::output(&mut git)?.is_empty())
    }

    /// The files of the working tree and of its submodules that git does not ignore.
    pub(crate) fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let mut files = Vec::new();
        for name in tool::output(self.git().args(arguments))?.split_terminator('\0') {
            match self.submodule(name) {
                Some(it) => files.extend(it.files()?.iter().map(|it| Path::new(name).join(it))),
                None => files.push(name.into()),
            }
        }
        Ok(files)
    }

    /// Makes `copy` hold `commit`, and gives its files. Each submodule that is checked out is there
    /// at the commit that `commit` has for it. Git keeps its notes in a new file, `index`.
    pub(crate) fn export(
        &self,
        commit: &str,
        copy: &Path,
        index: &Path,
    ) -> Result<Vec<PathBuf>, Error> {
        files::remove_folder(copy)?;
        fs::create_dir_all(copy).map_err(Error::at(copy))?;
        let run = |words: &[&str]| {
            let mut git = self.git();
            git.env("GIT_WORK_TREE", copy).env("GIT_INDEX_FILE", index);
            tool::output(git.args(words))
        };
        run(&["read-tree", commit])?;
        run(&["checkout-index", "--all", "--force"])?;
        let mut files = Vec::new();
        // An entry is `MODE HASH STAGE`, a tab, and the name.
        for entry in run(&["ls-files", "-z", "--stage"])?.split_terminator('\0') {
            let (fields, name) = entry.split_once('\t').unwrap_or_default();
            let pinned = fields.strip_prefix("160000 ").and_then(|it| it.split(' ').next());
            let Some((pinned, submodule)) = pinned.zip(self.submodule(name)) else {
                files.push(name.into());
                continue;
            };
            if submodule.commit(pinned)?.is_none() {
                return Err(Error::NoSubmoduleCommit { name: name.into(), commit: pinned.into() });
            }
            let within = submodule.export(pinned, &copy.join(name), index)?;
            files.extend(within.iter().map(|it| Path::new(name).join(it)));
        }
        Ok(files)
    }

    fn submodule(&self, name: &str) -> Option<Self> {
        Some(self.folder.join(name)).filter(|it| !it.is_symlink()).and_then(|it| Self::at(&it))
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        shield(&mut git).current_dir(&self.folder);
        git.envs(self.git_dir.iter().map(|it| ("GIT_DIR", it))).env("GIT_WORK_TREE", &self.folder);
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        git
    }
}
