//! Git, run so that it only reads the user's repository, whatever their settings are.

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::process::Command;

use gridbench_measure::tool;

use crate::{Error, files};

/// Each of these would let a command that only reads run a hook, start a daemon, write beside the
/// user's index, enter their submodules or refuse a file, or would make an export leave files out.
const SETTINGS: [&str; 9] = [
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.safecrlf=false",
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

/// The modes by which git marks the entries of a tree that are not plain files.
const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";

/// The files of a commit or of a working tree, by their paths from its top. The files of submodules
/// are included.
pub(crate) type Listing = BTreeMap<PathBuf, Content>;

/// What git knows of a file's content. For a symbolic link, the content is the path that it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Content {
    pub(crate) hash: String,
    pub(crate) is_link: bool,
}

/// One line of a tree or of an index.
struct Entry {
    name: String,
    mode: String,
    hash: String,
}

impl Entry {
    /// Reads entries that are a mode and other fields, a tab, and a name. The hash is the field at
    /// `hash_field`.
    fn parse_all(text: &str, hash_field: usize) -> Vec<Self> {
        let parse = |line: &str| {
            let (fields, name) = line.split_once('\t')?;
            let field = |at| fields.split(' ').nth(at).map(String::from);
            Some(Self { name: name.to_owned(), mode: field(0)?, hash: field(hash_field)? })
        };
        text.split_terminator('\0').filter_map(parse).collect()
    }

    fn into_file(self) -> (PathBuf, Content) {
        (self.name.into(), Content { hash: self.hash, is_link: self.mode == LINK_MODE })
    }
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
            let top =
                dunce::canonicalize(env::var_os("GIT_WORK_TREE").unwrap_or(".".into())).ok()?;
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

    /// The files of the working tree that git does not ignore, as a commit would have them now.
    ///
    /// Git hashes each file anew into an index of ours in `scratch`. So it stores no object, and a
    /// file that the user's index marks as unchanged is not overlooked.
    pub(crate) fn working_files(&self, scratch: &Path) -> Result<Listing, Error> {
        let arguments = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
        let (mut listing, mut names) = (Listing::new(), String::new());
        for name in tool::output(self.git().args(arguments))?.split_terminator('\0') {
            let mut folders = Path::new(name).ancestors().skip(1);
            if folders.any(|it| it != Path::new("") && self.folder.join(it).is_symlink()) {
                continue;
            }
            if let Some(submodule) = self.checked_out_submodule(name) {
                listing.extend(within(name, submodule.working_files(scratch)?));
            } else if self.folder.join(name).symlink_metadata().is_ok_and(|it| !it.is_dir()) {
                names.extend([name, "\0"]);
            }
        }
        let work = tempfile::tempdir_in(scratch).map_err(Error::at(scratch))?;
        let (list, index) = (work.path().join("names"), work.path().join("index"));
        let names = fs::write(&list, names).and_then(|()| File::open(&list));
        let mut update = self.git();
        update.args(["update-index", "--add", "--info-only", "-z", "--stdin"]);
        tool::output(update.env("GIT_INDEX_FILE", &index).stdin(names.map_err(Error::at(&list))?))?;
        let mut list = self.git();
        list.args(["ls-files", "-z", "--stage"]).env("GIT_INDEX_FILE", &index);
        listing.extend(
            Entry::parse_all(&tool::output(&mut list)?, 1).into_iter().map(Entry::into_file),
        );
        Ok(listing)
    }

    /// The files of `commit`, with each submodule at the commit that `commit` has for it.
    pub(crate) fn committed_files(&self, commit: &str) -> Result<Listing, Error> {
        let mut listing = Listing::new();
        for entry in self.tree(commit)? {
            if entry.mode != SUBMODULE_MODE {
                listing.extend([entry.into_file()]);
            } else if let Some(submodule) = self.submodule(commit, &entry)? {
                listing.extend(within(&entry.name, submodule.committed_files(&entry.hash)?));
            }
        }
        Ok(listing)
    }

    /// Makes the folder `copy` hold the [files of `commit`](Self::committed_files), and nothing else.
    pub(crate) fn export(&self, commit: &str, copy: &Path, scratch: &Path) -> Result<(), Error> {
        files::remove_folder(copy)?;
        fs::create_dir_all(copy).map_err(Error::at(copy))?;
        let work = tempfile::tempdir_in(scratch).map_err(Error::at(scratch))?;
        let mut git = self.git();
        git.env("GIT_WORK_TREE", copy).env("GIT_INDEX_FILE", work.path().join("index"));
        // Unlike `checkout-index`, this asks for all that a partial clone lacks in one fetch.
        tool::output(git.args(["read-tree", "--reset", "-u", commit]))?;
        for entry in self.tree(commit)?.iter().filter(|entry| entry.mode == SUBMODULE_MODE) {
            if let Some(submodule) = self.submodule(commit, entry)? {
                submodule.export(&entry.hash, &copy.join(&entry.name), scratch)?;
            }
        }
        Ok(())
    }

    fn tree(&self, commit: &str) -> Result<Vec<Entry>, Error> {
        let text = tool::output(self.git().args(["ls-tree", "-r", "-z", "--full-tree", commit]))?;
        Ok(Entry::parse_all(&text, 2))
    }

    /// The repository that has the commit of the submodule `entry` of `commit`. Returns `None` for a
    /// submodule that the working tree does without.
    fn submodule(&self, commit: &str, entry: &Entry) -> Result<Option<Self>, Error> {
        let folder = self.folder.join(&entry.name);
        let is_empty = fs::read_dir(&folder).map(|mut names| names.next().is_none());
        if matches!(is_empty, Ok(true)) {
            return Ok(None);
        }
        // Where the submodule has since been moved, removed or replaced by its files, git still
        // keeps its repository. If its history was merged into ours, we have the commit ourselves.
        let kept = self.kept_submodule(commit, &entry.name)?;
        let candidates = [self.checked_out_submodule(&entry.name), kept, Some(self.clone())];
        for candidate in candidates.into_iter().flatten() {
            if candidate.commit(&entry.hash).is_ok_and(|found| found.is_some()) {
                return Ok(Some(candidate));
            }
        }
        if is_empty.is_err() {
            return Ok(None);
        }
        Err(Error::NoSubmoduleCommit { name: entry.name.clone(), commit: entry.hash.clone() })
    }

    fn checked_out_submodule(&self, name: &str) -> Option<Self> {
        Some(self.folder.join(name)).filter(|it| !it.is_symlink()).and_then(|it| Self::at(&it))
    }

    /// The repository under `.git/modules` of the submodule that `commit` has at `path`.
    fn kept_submodule(&self, commit: &str, path: &str) -> Result<Option<Self>, Error> {
        let (mut config, blob) = (self.git(), format!("--blob={commit}:.gitmodules"));
        let settings = tool::run(config.args(["config", "-z", &blob, "--list"]))?.stdout;
        let (settings, end) = (String::from_utf8_lossy(&settings), format!(".path\n{path}"));
        let mut settings = settings.split_terminator('\0');
        let Some(name) = settings.find_map(|it| it.strip_prefix("submodule.")?.strip_suffix(&end))
        else {
            return Ok(None);
        };
        let place = format!("modules/{name}");
        let git_dir = tool::output(self.git().args(["rev-parse", "--git-path", &place]))?;
        let git_dir = Some(self.folder.join(git_dir)).filter(|it| it.is_dir());
        // Its own folder may be gone, and git has to run somewhere.
        let folder =
            [self.folder.join(path), self.folder.clone()].into_iter().find(|it| it.is_dir());
        Ok(git_dir.zip(folder).map(|(git_dir, folder)| Self { folder, git_dir: Some(git_dir) }))
    }

    fn git(&self) -> Command {
        let mut git = Command::new("git");
        shield(&mut git).current_dir(&self.folder);
        git.envs(self.git_dir.iter().map(|it| ("GIT_DIR", it))).env("GIT_WORK_TREE", &self.folder);
        git.args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        git
    }
}

/// The files of a submodule, by their paths from the repository that has it at `folder`.
fn within(folder: &str, listing: Listing) -> impl Iterator<Item = (PathBuf, Content)> {
    listing.into_iter().map(move |(name, content)| (Path::new(folder).join(name), content))
}
