//! Output files: checked before the run starts, and replaced in one step when it ends.

use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::input::InputError;

/// A path that is known to be writable. `-` is standard output.
#[derive(Debug)]
pub struct Destination(PathBuf);

impl Destination {
    pub fn check(path: &Path) -> Result<Self, InputError> {
        // Following a link keeps it a link.
        let destination = Self(path.canonicalize().ok().filter(|real| real.is_file()).unwrap_or_else(|| path.into()));
        if path.is_dir() {
            return Err(InputError::new("cannot be written: it is a folder").in_file(path.display()));
        }
        if !destination.is_stream() {
            destination.draft().map_err(|error| destination.unwritable(&error))?;
        }
        Ok(destination)
    }

    /// Checks that files could be written in `folder`, without making it.
    pub fn check_folder(folder: &Path) -> Result<(), InputError> {
        let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        Self(existing.join("trial")).draft().map(drop).map_err(|error| Self(folder.into()).unwritable(&error))
    }

    /// Whether writing one would spoil the other, however their paths are spelled.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |it: &Self| Some((it.folder().canonicalize().ok()?, it.0.file_name()?.to_owned()));
        (self.is_stdout() && other.is_stdout()) || (!self.is_stream() && place(self) == place(other))
    }

    /// Fails if writing it would replace one of `inputs`.
    pub fn spare(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), InputError> {
        let identity = |path: &Path| fs::metadata(path).ok().filter(|it| it.is_file()).map(|it| (it.dev(), it.ino()));
        let Some(own) = identity(&self.0).filter(|_| !self.is_stdout()) else { return Ok(()) };
        match inputs.into_iter().find(|input| identity(input.as_ref()) == Some(own)) {
            Some(input) => {
                Err(InputError::new("a report cannot be written over this input").in_file(input.as_ref().display()))
            }
            None => Ok(()),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn is_stdout(&self) -> bool {
        ["-", "/dev/stdout"].map(Path::new).contains(&self.0.as_path())
    }

    pub fn write(&self, contents: &str) -> Result<(), InputError> {
        let write = || {
            if self.is_stdout() {
                return io::stdout().write_all(contents.as_bytes()).and_then(|()| io::stdout().flush());
            }
            if self.is_stream() {
                return OpenOptions::new().append(true).open(&self.0)?.write_all(contents.as_bytes());
            }
            let mut draft = self.draft()?;
            draft.write_all(contents.as_bytes())?;
            draft.persist(&self.0).map(drop).map_err(|error| error.error)
        };
        write().map_err(|error| self.unwritable(&error))
    }

    /// For a file that other programs write to as well.
    pub fn append(&self, contents: &str) -> Result<(), InputError> {
        let file = OpenOptions::new().append(true).create(true).open(&self.0);
        file.and_then(|mut file| file.write_all(contents.as_bytes())).map_err(|error| self.unwritable(&error))
    }

    /// A device or a pipe, which renaming would replace.
    fn is_stream(&self) -> bool {
        self.is_stdout() || fs::metadata(&self.0).is_ok_and(|metadata| !metadata.is_file())
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new()
            .prefix(".touchmove-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(self.folder())
    }

    fn folder(&self) -> &Path {
        self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    fn unwritable(&self, error: &io::Error) -> InputError {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".into(),
            kind => kind.to_string(),
        };
        InputError::new(format!("cannot be written: {cause}")).in_file(self.0.display())
    }
}
