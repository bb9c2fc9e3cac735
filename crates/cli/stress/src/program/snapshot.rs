//! A copy of the current folder, for runs that need a folder of their own.
//!
//! `java Main` must still find its class there, and a program that writes `debug.txt` must not reach
//! the user's own. So the files are copied once, and each run's folder links to the copies.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::scratch::private_folder;

/// The current folder may be a home folder. Near and small files go first.
const MOST_BYTES: u64 = 1 << 26;
const MOST_ENTRIES: usize = 4096;

#[derive(Debug)]
pub(super) struct Snapshot {
    root: TempDir,
    is_whole: bool,
}

impl Snapshot {
    /// Hidden folders, and what cannot be read, are left out.
    pub(super) fn of_current_folder() -> io::Result<Self> {
        let root = private_folder()?;
        let (mut bytes, mut count, mut is_whole) = (0, 0, true);
        let mut folders = VecDeque::from([PathBuf::from(".")]);
        while let Some(folder) = folders.pop_front() {
            let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
            let mut entries: Vec<_> =
                paths.filter_map(|path| Some((path.metadata().ok()?, path))).collect();
            entries.sort_by_key(|(metadata, _)| metadata.len());
            for (metadata, path) in entries {
                let (name, copy) = (path.file_name().unwrap_or_default(), root.path().join(&path));
                let is_hidden = name.as_encoded_bytes().starts_with(b".");
                if count == MOST_ENTRIES {
                    return Ok(Self { root, is_whole: false });
                } else if metadata.is_dir() && !is_hidden {
                    fs::create_dir(copy)?;
                    folders.push_back(path);
                } else if metadata.is_file() && bytes + metadata.len() <= MOST_BYTES {
                    bytes += metadata.len();
                    is_whole &= fs::copy(path, copy).is_ok();
                } else {
                    is_whole &= is_hidden;
                }
                count += 1;
            }
        }
        Ok(Self { root, is_whole })
    }

    /// Whether `path` is in the current folder, and the copy may lack some of it.
    pub(super) fn lacks(&self, path: &Path) -> bool {
        path.exists() && (!self.root.path().join(path).exists() || path.is_dir() && !self.is_whole)
    }

    /// Links to every copy from `folder`, but not in place of what is there, or of `kept_free`.
    pub(super) fn link_from(&self, folder: &Path, kept_free: Option<&Path>) -> io::Result<()> {
        link_all(self.root.path(), folder, kept_free)
    }
}

fn link_all(copies: &Path, folder: &Path, kept_free: Option<&Path>) -> io::Result<()> {
    for entry in fs::read_dir(copies)? {
        let entry = entry?;
        let link = folder.join(entry.file_name());
        if Some(&*link) == kept_free {
            continue;
        }
        match link_one(&entry.path(), &link, kept_free) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if link.is_dir() && entry.path().is_dir() => {
                link_all(&entry.path(), &link, kept_free)?
            }
            _ => {}
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link_one(copy: &Path, link: &Path, _: Option<&Path>) -> io::Result<()> {
    std::os::unix::fs::symlink(copy, link)
}

/// Windows allows symbolic links only in Developer Mode, and hard links only to files.
#[cfg(not(unix))]
fn link_one(copy: &Path, link: &Path, kept_free: Option<&Path>) -> io::Result<()> {
    match copy.is_dir() {
        true => fs::create_dir(link).and_then(|()| link_all(copy, link, kept_free)),
        false => fs::hard_link(copy, link),
    }
}
