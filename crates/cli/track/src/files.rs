//! Files, which are read as editors save them, and written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{Builder, NamedTempFile};

use crate::Error;

/// The file as UTF-8, without a byte order mark.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let decode = |file| DecodeReaderBytesBuilder::new().build(file).read_to_end(&mut bytes);
    File::open(path).and_then(decode).map_err(Error::at(path))?;
    Ok(bytes)
}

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

/// Removes a folder with all that is in it, if it exists.
pub(crate) fn remove_folder(path: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::at(path)),
    }
}

fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    // The usual permissions, where a temporary file's own would let only its owner read it.
    let mut file = Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all().map(|()| file)
}
