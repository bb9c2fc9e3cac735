//! The one way in which a command writes a file for its user.
//!
//! The bytes go to a hidden draft beside the file, which then takes the file's name. So a reader
//! sees the old file or the new one, whatever fails in between.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::iter;
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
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
    // The comparison opens both files, and opening a pipe would wait.
    let is_same = |input: &PathBuf| {
        path.is_file() && input.is_file() && same_file::is_same_file(path, input).unwrap_or(false)
    };
    match inputs().iter().any(is_same) {
        true => Err(io::Error::other("it is an input of this command; name another file")),
        false => Ok(()),
    }
}

/// Writes the file whole or not at all, and makes its folder. A symbolic link stays, and the file
/// that it leads to is written. A device, a pipe or a file that the shell has opened for us just gets
/// the bytes.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>, existing: Existing) -> io::Result<()> {
    refuse_input(path)?;
    let old = path.metadata().ok().filter(|_| existing == Existing::Replace);
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = Vec::from_iter(iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS));
    if let Some(old) = &old {
        if let Some(mut stream) = standard_stream(path) {
            return stream.write_all(bytes.as_ref()).and_then(|()| stream.flush());
        }
        // Opening the file also asks the system whether this user may write to it.
        let mut file = File::options().append(true).open(path)?;
        if !old.is_file() || chain.iter().any(|link| is_descriptor(link)) {
            return file.write_all(bytes.as_ref());
        }
    }
    let (_while_a_draft_exists, path) = (inputs(), chain.last().expect("it starts with the path"));
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)?;

    // Made by us, so that it has the usual permissions and not those of a temporary file.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let file = draft.as_file_mut();
    match old {
        None => {
            file.write_all(bytes.as_ref())?;
            draft.persist_noclobber(path)?;
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Some(old) => {
            // Only root may give a file away. For anyone else, the new file is their own.
            #[cfg(unix)]
            let _ = std::os::unix::fs::fchown(&*file, Some(old.uid()), Some(old.gid()));
            file.set_permissions(old.permissions())?;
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

/// Returns standard output or standard error, if that is the same file as `path`. Replacing such a
/// file would lose what it held, and all that is printed afterwards.
fn standard_stream(path: &Path) -> Option<Box<dyn Write>> {
    let is_same = |stream: io::Result<same_file::Handle>| {
        cfg_select! {
            // A pipe or a socket cannot be opened just to be compared.
            unix => stream.ok().zip(path.metadata().ok()).is_some_and(|(stream, file)| {
                (stream.dev(), stream.ino()) == (file.dev(), file.ino())
            }),
            _ => stream.is_ok_and(|it| same_file::Handle::from_path(path).is_ok_and(|own| own == it)),
        }
    };
    if is_same(same_file::Handle::stdout()) {
        Some(Box::new(io::stdout()))
    } else if is_same(same_file::Handle::stderr()) {
        Some(Box::new(io::stderr()))
    } else {
        None
    }
}

/// Whether `path` names an open file by its number, as `/dev/fd/3` and `/proc/self/fd/3` do.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .is_some_and(|it| it.ends_with("fd") && (it.starts_with("/dev") || it.starts_with("/proc")))
}
