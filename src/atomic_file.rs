//! Files that appear whole or not at all, since half a scenario would pass as a shorter game.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::NamedTempFile;

/// Writes a new file, and makes its folder. Fails with `AlreadyExists` if the file is there.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    draft(path, text)?.persist_noclobber(path).map(drop).map_err(|error| error.error)
}

/// The same, in place of any file that is there.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    draft(path, text)?.persist(path).map(drop).map_err(|error| error.error)
}

/// An empty file that is removed when it is dropped.
pub fn temporary_in(folder: &Path) -> io::Result<NamedTempFile> {
    let file =
        tempfile::Builder::new().prefix(".touchmove-").permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
    // Without the file's name, which would mean nothing to the reader.
    file.map_err(|error| error.kind().into())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn draft(path: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    let mut draft = temporary_in(folder).or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => fs::create_dir_all(folder).and_then(|()| temporary_in(folder)),
        _ => Err(error),
    })?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    Ok(draft)
}
