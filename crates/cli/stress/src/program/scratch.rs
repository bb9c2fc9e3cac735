//! Temporary files and folders, for runs and for builds.

use std::fs::{File, FileTimes, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::time::SystemTime;

use tempfile::TempDir;

/// A temporary folder that other users cannot read. It is hidden, so no snapshot takes it in.
pub(super) fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(".gridbench-").tempdir()
}

/// Writes `text`, and sets the time of the last access far back, so that a read will show.
pub(super) fn write_unread(mut file: &File, text: &str) -> io::Result<()> {
    file.write_all(text.as_bytes())?;
    // Where times cannot be set, every file seems read, which raises no alarm.
    let _ = file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH));
    file.rewind()
}

pub(super) fn was_read(file: &Metadata) -> bool {
    file.accessed().is_ok_and(|time| time > SystemTime::UNIX_EPOCH)
}

/// The text of `file`, without the middle if it has over `kept` bytes at each end.
pub(super) fn both_ends(file: &File, kept: u64) -> io::Result<String> {
    let length = file.metadata()?.len();
    let bytes = if length <= 2 * kept {
        read_at(file, 0, length)?
    } else {
        let gap = format!("\n[{} bytes left out]\n", length - 2 * kept).into_bytes();
        [read_at(file, 0, kept)?, gap, read_at(file, length - kept, kept)?].concat()
    };
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn read_at(mut file: &File, offset: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
