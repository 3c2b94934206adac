//! Output files: checked before the run starts, and replaced in one step when it ends.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::atomic_file::{self, folder_of};
use crate::input::InputError;

/// A path that is known to be writable. `-` is standard output.
#[derive(Debug)]
pub struct Destination(PathBuf);

impl Destination {
    pub fn check(path: &Path) -> Result<Self, InputError> {
        // Following a link keeps it a link.
        let real = path.canonicalize().ok().filter(|real| real.is_file() && !names_descriptor(path));
        let destination = Self(real.unwrap_or_else(|| path.into()));
        if path.is_dir() {
            return Err(InputError::new("cannot be written: it is a folder").in_file(path.display()));
        }
        if !destination.is_stream() {
            atomic_file::temporary_in(folder_of(&destination.0)).map_err(|error| destination.unwritable(&error))?;
        }
        Ok(destination)
    }

    /// Checks that files could be written in `folder`, without making it.
    pub fn check_folder(folder: &Path) -> Result<(), InputError> {
        let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        atomic_file::temporary_in(existing).map(drop).map_err(|error| Self(folder.into()).unwritable(&error))
    }

    /// Whether writing one would spoil the other, however their paths are spelled.
    pub fn collides_with(&self, other: &Self) -> bool {
        let place = |it: &Self| Some((folder_of(&it.0).canonicalize().ok()?, it.0.file_name()?.to_owned()));
        (self.is_stdout() && other.is_stdout()) || (!self.is_stream() && place(self) == place(other))
    }

    /// Fails if writing it would replace one of `inputs`.
    pub fn ensure_not_an_input(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), InputError> {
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
        ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&self.0.as_path())
    }

    pub fn write(&self, contents: &str) -> Result<(), InputError> {
        let write = || {
            if self.is_stdout() {
                let written = io::stdout().write_all(contents.as_bytes()).and_then(|()| io::stdout().flush());
                // A reader may go away, as `head` does.
                return written
                    .or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
            }
            if self.is_stream() {
                return OpenOptions::new().append(true).open(&self.0)?.write_all(contents.as_bytes());
            }
            atomic_file::replace(&self.0, contents)
        };
        write().map_err(|error| self.unwritable(&error))
    }

    /// For a file that other programs write to as well.
    pub fn append(&self, contents: &str) -> Result<(), InputError> {
        let file = OpenOptions::new().append(true).create(true).open(&self.0);
        file.and_then(|mut file| file.write_all(contents.as_bytes())).map_err(|error| self.unwritable(&error))
    }

    /// A device, a pipe or an open descriptor, which renaming would replace.
    fn is_stream(&self) -> bool {
        self.is_stdout() || names_descriptor(&self.0) || fs::metadata(&self.0).is_ok_and(|metadata| !metadata.is_file())
    }

    fn unwritable(&self, error: &io::Error) -> InputError {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "its folder does not exist".into(),
            kind => kind.to_string(),
        };
        InputError::new(format!("cannot be written: {cause}")).in_file(self.0.display())
    }
}

/// Such a path may lead to a log that the shell has opened, with text in it that must stay.
fn names_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"].iter().any(|start| path.starts_with(start))
}
