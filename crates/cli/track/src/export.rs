//! Makes an exported commit ready to be built from a copy of the working tree's build.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use regex_lite::{Captures, Regex};

use crate::Error;

/// `export` holds the `files` of a commit of `repository`, whose workspace is at `root`.
pub(crate) fn prepare(
    export: &Path,
    files: &BTreeSet<PathBuf>,
    repository: &Path,
    root: &Path,
) -> Result<(), Error> {
    for name in files {
        let (exported, working) = (export.join(name), repository.join(name));
        // A link may lead to the user's own files.
        if exported.is_file() && !exported.is_symlink() {
            date(&exported, &working).map_err(Error::at(&exported))?;
            if name.ends_with("Cargo.toml") {
                redirect_paths(&exported, &working, export).map_err(Error::at(&exported))?;
            }
        }
    }
    // Where the commit does not pin its dependencies, it gets the working tree's.
    let lock = root.join("Cargo.lock");
    let name = lock.strip_prefix(repository).expect("it is inside");
    if lock.is_file() && !files.contains(name) {
        fs::copy(&lock, export.join(name)).map_err(Error::at(&lock))?;
    }
    Ok(())
}

/// Cargo compiles what is newer than its build. So a file is as old as the working tree's if it is
/// the same, and else new.
fn date(exported: &Path, working: &Path) -> io::Result<()> {
    let is_same = fs::read(working).ok() == Some(fs::read(exported)?);
    let date = if is_same { fs::metadata(working)?.modified()? } else { SystemTime::now() };
    File::open(exported)?.set_modified(date)
}

/// A dependency such as `path = "../gridbench"` is not in the export, so both sides get the one that
/// the working tree has.
fn redirect_paths(manifest: &Path, working: &Path, export: &Path) -> io::Result<()> {
    let (text, export) = (fs::read_to_string(manifest)?, export.canonicalize()?);
    let package = |manifest: &Path, path: &str| {
        manifest
            .with_file_name(path)
            .canonicalize()
            .ok()
            .filter(|it| it.join("Cargo.toml").is_file())
    };
    let redirect = |found: &Captures<'_>| {
        let path = &found[1];
        let is_exported = package(manifest, path).is_some_and(|it| it.starts_with(&export));
        match package(working, path).filter(|_| !is_exported && Path::new(path).is_relative()) {
            Some(folder) => format!("path = {}", serde_json::json!(folder.to_string_lossy())),
            None => found[0].to_owned(),
        }
    };
    let paths = Regex::new(r#"\bpath\s*=\s*["']([^"'\n]+)["']"#).expect("a valid pattern");
    let redirected = paths.replace_all(&text, redirect);
    if redirected == text { Ok(()) } else { fs::write(manifest, &*redirected) }
}
