//! Files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::Error;

/// Writes a file that does not exist yet.
pub(crate) fn create(path: &Path, text: &str) -> Result<(), Error> {
    let write = || Ok(draft(path, text)?.persist_noclobber(path).map(drop)?);
    write().map_err(Error::at(path))
}

/// Writes a file, whether or not it exists.
pub(crate) fn replace(path: &Path, text: &str) -> Result<(), Error> {
    let write = || Ok(draft(path, text)?.persist(path).map(drop)?);
    write().map_err(Error::at(path))
}

fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // The usual permissions, where a temporary file's own would let only its owner read it.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all().map(|()| file)
}
