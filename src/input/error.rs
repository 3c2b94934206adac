use std::path::Path;
use std::{fmt, io};

use super::{Secrets, printable};

/// Bad input or usage: where it is, what is wrong, and what to do about it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    hint: Option<String>,
}

impl InputError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, cause: cause.into(), hint: None }
    }

    pub(crate) fn unreadable(error: io::Error) -> Self {
        Self::new(match error.kind() {
            io::ErrorKind::NotFound => "no such file".into(),
            io::ErrorKind::IsADirectory => "this is a folder, not a file".into(),
            _ => format!("cannot be read: {error}"),
        })
    }

    pub(crate) fn unwritable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::new(format!("cannot be written: {cause}")).in_file(path.display())
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file = Some(file.to_string());
        self
    }

    pub(crate) fn at_line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.line = line.into();
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<Option<String>>) -> Self {
        self.hint = hint.into();
        self
    }

    pub(crate) fn redact(&mut self, secrets: &Secrets) {
        self.hint.iter_mut().chain([&mut self.cause]).for_each(|text| secrets.redact(text));
    }

    /// The file at fault, if the input was a file.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", printable(file))?,
            (Some(file), None) => write!(f, "{}: ", printable(file))?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}", printable(&self.cause))?;
        match &self.hint {
            Some(hint) => write!(f, "\n  hint: {}", printable(hint)),
            None => Ok(()),
        }
    }
}
