//! The one way in which a command writes a file for its user.
//!
//! The bytes go to a hidden draft beside the file, which then takes the file's name. So a reader
//! sees the old file or the new one, whatever fails in between.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The files that this process has read. The lock is held for as long as a draft exists.
static INPUTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
/// The longest chain of symbolic links that Linux follows.
const MOST_LINKS: usize = 40;

/// What to do about a file that has the output's name already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    /// Replace it, unless it is an input or is read-only.
    Replace,
    /// Fail.
    Keep,
}

/// Marks `path` as an input, which no output may replace under any of its names.
pub fn protect(path: &Path) {
    inputs().push(path.to_owned());
}

/// Fails if `path` is an input. [`write()`] asks too; this is for a refusal before long work.
pub fn refuse_input(path: &Path) -> io::Result<()> {
    refuse_among(&inputs(), path)
}

/// Writes the file whole or not at all, and makes its folder. A symbolic link stays, and the file
/// that it leads to is written. A device or a pipe just gets the bytes.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    let old = path.metadata().ok().filter(|_| existing == Existing::Replace);
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let inputs = inputs();
    refuse_among(&inputs, path)?;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    let path = &chain.last().expect("it starts with the path");
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;

    // Made by us, so that it has the usual permissions and not those of a temporary file.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    match old.map(|old| old.permissions()) {
        None => {
            file.write_all(bytes.as_ref())?;
            draft.persist_noclobber(path)?;
        }
        Some(permissions) if permissions.readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Some(permissions) => {
            file.set_permissions(permissions)?;
            file.write_all(bytes.as_ref())?;
            // Otherwise a power cut could lose the old bytes before the disk has the new ones.
            file.sync_all()?;
            draft.persist(path)?;
        }
    }
    Ok(())
}

/// Runs `end`, which ends the process, at a moment when there is no draft to leave behind.
pub fn between_writes(end: impl FnOnce()) {
    let _no_draft = inputs();
    end();
}

fn inputs() -> MutexGuard<'static, Vec<PathBuf>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refuse_among(inputs: &[PathBuf], path: &Path) -> io::Result<()> {
    // The comparison opens both files, and opening a pipe would wait.
    let is_same = |input: &PathBuf| {
        path.is_file() && input.is_file() && same_file::is_same_file(path, input).unwrap_or(false)
    };
    match inputs.iter().any(is_same) {
        true => Err(io::Error::other("it is an input of this command; name another file")),
        false => Ok(()),
    }
}
