//! Makes an exported commit ready to be built from a copy of the working tree's build.

use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use regex_lite::{Captures, Regex};

use crate::git::Listing;
use crate::{Error, files};

/// `export` holds the `files` of a commit of `repository`, whose workspace is at `root`.
pub(crate) fn prepare(
    export: &Path,
    files: &Listing,
    repository: &Path,
    root: &Path,
) -> Result<(), Error> {
    for name in files.keys() {
        let (exported, working) = (export.join(name), repository.join(name));
        let prepare_file = || {
            if exported.is_symlink() {
                return redirect_link(&exported, &working, repository);
            }
            set_date(&exported, &working)?;
            if name.ends_with("Cargo.toml") {
                redirect_dependencies(&exported, &working, repository)?;
            }
            Ok(())
        };
        if exported.is_file() || exported.is_symlink() {
            prepare_file().map_err(Error::at(&exported))?;
        }
    }
    // Where the commit does not pin its dependencies, it gets the working tree's.
    let lock = root.join("Cargo.lock");
    let name = lock.strip_prefix(repository).expect("it is inside");
    if lock.is_file() && !files.contains_key(name) {
        fs::copy(&lock, export.join(name)).map_err(Error::at(&lock))?;
    }
    Ok(())
}

/// Cargo compiles whatever is newer than its build. So a file gets the date of the working tree's
/// if the two are the same, and the present time otherwise.
fn set_date(exported: &Path, working: &Path) -> io::Result<()> {
    let is_same = fs::read(working).ok() == Some(fs::read(exported)?);
    files::set_date(exported, files::date(working).filter(|_| is_same).unwrap_or(SystemTime::now()))
}

/// A dependency such as `path = "../gridbench"` is not in the export, so both sides get the one that
/// the working tree has. A path within the repository always means the commit's own files.
fn redirect_dependencies(manifest: &Path, working: &Path, repository: &Path) -> io::Result<()> {
    let text = fs::read_to_string(manifest)?;
    let redirect = |found: &Captures<'_>| {
        let folder = outside_place(working, Path::new(&found[1]), repository);
        match folder.filter(|folder| folder.join("Cargo.toml").is_file()) {
            Some(folder) => format!("path = {}", serde_json::json!(folder.to_string_lossy())),
            None => found[0].to_owned(),
        }
    };
    let paths = Regex::new(r#"\bpath\s*=\s*["']([^"'\n]+)["']"#).expect("a valid pattern");
    let redirected = paths.replace_all(&text, redirect);
    if redirected == text { Ok(()) } else { fs::write(manifest, &*redirected) }
}

/// A relative link that leaves the repository would lead nowhere from the export.
fn redirect_link(link: &Path, working: &Path, repository: &Path) -> io::Result<()> {
    let Some(place) = outside_place(working, &fs::read_link(link)?, repository) else {
        return Ok(());
    };
    cfg_select! {
        windows => {
            // Git has just made this link, so we may make links too.
            fs::remove_file(link).or_else(|_| fs::remove_dir(link))?;
            match place.is_dir() {
                true => std::os::windows::fs::symlink_dir(place, link),
                false => std::os::windows::fs::symlink_file(place, link),
            }
        }
        _ => fs::remove_file(link).and_then(|()| std::os::unix::fs::symlink(place, link)),
    }
}

/// Where the relative `path`, written in `file`, leads, if that is outside `repository`. Only the
/// text counts, since the links of the working tree may differ from those of the commit.
fn outside_place(file: &Path, path: &Path, repository: &Path) -> Option<PathBuf> {
    let mut place = file.parent()?.to_owned();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(place.pop()),
            Component::Normal(name) => place.push(name),
            Component::CurDir => {}
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    (!place.starts_with(repository)).then_some(place)
}
