//! Reading, writing and removing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use encoding_rs_io::DecodeReaderBytesBuilder;
use sha2::{Digest, Sha256};

use crate::Error;
use crate::output::{self, Existing};

/// The file as UTF-8, without a byte order mark.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let decode = |file| DecodeReaderBytesBuilder::new().build(file).read_to_end(&mut bytes);
    File::open(path).and_then(decode).map_err(Error::at(path))?;
    Ok(bytes)
}

/// As [`output::write`], with the file's name in its error.
pub(crate) fn write(path: &Path, bytes: impl AsRef<[u8]>, existing: Existing) -> Result<(), Error> {
    output::write(path, bytes, existing).map_err(Error::at(path))
}

/// Removes a folder with all that is in it, if it exists.
pub(crate) fn remove_folder(path: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::at(path)),
    }
}

/// When the file was last written, if it exists.
pub(crate) fn date(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok()
}

/// Sets the time at which the file was last written.
pub(crate) fn set_date(path: &Path, date: SystemTime) -> io::Result<()> {
    // Windows needs write access for this. Unix does not, and would refuse it for a read-only file.
    File::options().read(true).write(cfg!(windows)).open(path)?.set_modified(date)
}

/// A short name that differs for any other list of `parts`.
pub(crate) fn hash_name(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part.as_ref().len().to_le_bytes());
        hash.update(part);
    }
    hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
