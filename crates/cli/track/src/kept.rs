//! The programs that earlier runs built, and what was measured with each.
//!
//! Each program has a folder that is named after a hash of its bytes, so nothing that is kept there
//! can be mistaken for another build's. Whatever is missing or unreadable is simply made again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::output::Existing;
use crate::{Checkout, Error, files};

/// With its profiles, a build of gridbench takes about 100 MB.
const PROGRAMS_KEPT: usize = 6;
/// A file in a program's folder whose date says when the program was last used.
const LAST_USED: &str = "last-used";
/// A shell changes these from one command to the next, and no solver has a use for them.
const SHELL_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];
/// Linux writes this file whenever a shared library is installed, such as a new `malloc`.
const LIBRARY_INDEX: &str = "/etc/ld.so.cache";

/// The dates of the source files that git does not know.
type Dates = BTreeMap<PathBuf, Option<SystemTime>>;

/// One program's folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Kept(PathBuf);

impl Kept {
    /// Keeps a copy of `program`, since the user's next `cargo build` may replace the original.
    pub(crate) fn copy_of(checkout: &Checkout, program: &Path) -> Result<Self, Error> {
        let bytes = fs::read(program).map_err(Error::at(program))?;
        let kept = Self(folder(checkout).join(files::hash_name([&bytes])));
        let copy = || {
            if !kept.program().is_file() {
                fs::create_dir_all(&kept.0)?;
                fs::copy(program, kept.0.join("draft"))?;
                fs::rename(kept.0.join("draft"), kept.program())?;
            }
            kept.mark_as_used()
        };
        copy().map_err(Error::at(&kept.0))?;
        let mut all = Self::all(checkout);
        all.sort_by_key(|other| files::date(&other.0.join(LAST_USED)));
        all.iter().rev().skip(PROGRAMS_KEPT).try_for_each(|old| files::remove_folder(&old.0))?;
        Ok(kept)
    }

    /// The program that was [built from](Self::set_source) `key`, if its other files are unchanged.
    pub(crate) fn built_from(checkout: &Checkout, key: &str) -> Option<Self> {
        let is_current = |dates: Dates| dates.iter().all(|(file, &date)| files::date(file) == date);
        let mut all = Self::all(checkout).into_iter();
        let kept = all.find(|it| it.program().is_file() && it.load(key).is_some_and(is_current))?;
        kept.mark_as_used().is_ok().then_some(kept)
    }

    /// Notes that the program was built from the source called `key`, and from `other_files`.
    pub(crate) fn set_source(&self, key: &str, other_files: Vec<PathBuf>) -> Result<(), Error> {
        let dated = other_files.into_iter().map(|file| (file.clone(), files::date(&file)));
        self.store(key, &dated.collect::<Dates>())
    }

    pub(crate) fn program(&self) -> PathBuf {
        self.0.join(format!("program{}", env::consts::EXE_SUFFIX))
    }

    /// A place for files that belong to `key`.
    pub(crate) fn place(&self, key: &str) -> PathBuf {
        self.0.join(key)
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.place(key).with_extension("json")).ok()?).ok()
    }

    pub(crate) fn store(&self, key: &str, value: &impl Serialize) -> Result<(), Error> {
        // A path that is not Unicode cannot be stored, and is then not found again either.
        let Ok(json) = serde_json::to_vec(value) else { return Ok(()) };
        files::write(&self.place(key).with_extension("json"), json, Existing::Replace)
    }

    fn all(checkout: &Checkout) -> Vec<Self> {
        let entries = fs::read_dir(folder(checkout)).into_iter().flatten().flatten();
        entries.map(|entry| Self(entry.path())).collect()
    }

    fn mark_as_used(&self) -> io::Result<()> {
        fs::File::create(self.0.join(LAST_USED))?.set_modified(SystemTime::now())
    }
}

/// The key for what `command` gives. It covers the arguments, the whole environment (which a solver
/// may read), the system's libraries, and `more`, but not the variables that are `ignored`.
pub(crate) fn key_of(command: &Command, ignored: &[&str], more: &[&str]) -> String {
    let mut variables: BTreeMap<_, _> = env::vars_os().collect();
    variables.extend(command.get_envs().filter_map(|(name, it)| Some((name.into(), it?.into()))));
    variables.retain(|name, _| !SHELL_VARIABLES.iter().chain(ignored).any(|it| name == it));
    let libraries = format!("{:?}", files::date(Path::new(LIBRARY_INDEX)));
    let variables = variables.iter().flat_map(|(name, value)| [&**name, &**value]);
    let words = command.get_args().chain(variables).map(|word| word.as_encoded_bytes());
    files::hash_name(words.chain(more.iter().map(|it| it.as_bytes())).chain([libraries.as_bytes()]))
}

fn folder(checkout: &Checkout) -> PathBuf {
    checkout.scratch().join("programs")
}
