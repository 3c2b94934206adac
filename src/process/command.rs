//! Starting a program.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::overlay::overlay;
use super::{Child, note_shortage};
use crate::input::InputError;

/// A program with its arguments and extra environment.
#[derive(Debug, Clone)]
pub struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    folder: Option<PathBuf>,
    /// What it finds in its folder under these names, in place of anything there.
    files: Vec<(PathBuf, String)>,
}

/// The program did not start.
#[derive(Debug, thiserror::Error)]
#[error("cannot start `{program}`: {cause}")]
pub struct StartError {
    program: String,
    cause: String,
}

impl CommandLine {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), args: Vec::new(), env: Vec::new(), folder: None, files: Vec::new() }
    }

    /// Splits a user's command into words as a shell would.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let words = shlex::split(text).ok_or_else(|| InputError::new("the command has an unclosed quote"))?;
        let (program, args) = words.split_first().ok_or_else(|| InputError::new("the command is empty"))?;
        Ok(Self::new(program).args(args))
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Like [`Self::env`], unless the command already sets that variable.
    pub fn default_env(self, name: &str, value: &str) -> Self {
        if self.env.iter().any(|(set, _)| set == name) { self } else { self.env(name, value) }
    }

    /// Runs it in `folder`, where it finds `files` too. Their names are relative, and stay inside.
    pub fn in_folder(self, folder: Option<PathBuf>, files: Vec<(PathBuf, String)>) -> Self {
        Self { folder, files, ..self }
    }

    /// Fills in a placeholder such as `{url}`: in the words, the variables and the files. The words are
    /// already split, so `value` stays text.
    pub fn fill(mut self, placeholder: &str, value: &str) -> Self {
        for word in self.args.iter_mut().chain(self.env.iter_mut().map(|(_, value)| value)) {
            if let Some(text) = word.to_str() {
                *word = text.replace(placeholder, value).into();
            }
        }
        self.files.iter_mut().for_each(|(_, text)| *text = text.replace(placeholder, value));
        self
    }

    /// Its words that may name files: the program, and each argument.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let folder = self.folder.clone().unwrap_or_default();
        self.args.iter().chain([&self.program]).map(move |word| folder.join(word))
    }

    /// Starts a program that is spoken to on stdin and stdout. The end of its stderr is kept.
    pub fn converse(&self) -> Result<Child, StartError> {
        self.start(true)
    }

    /// Starts a program that is only watched. The end of its stdout and stderr is kept.
    pub fn watch(&self) -> Result<Child, StartError> {
        self.start(false)
    }

    fn start(&self, converse: bool) -> Result<Child, StartError> {
        let spawn = || {
            let (output, writer) = std::io::pipe()?;
            let own_folder = self.folder.as_deref().unwrap_or(Path::new("."));
            let overlay = (!self.files.is_empty()).then(|| overlay(own_folder, &self.files)).transpose()?;
            let mut command = Command::new(&self.program);
            if let Some(folder) = overlay.as_ref().map(|overlay| overlay.path()).or(self.folder.as_deref()) {
                command.current_dir(folder);
            }
            super::watchdog::start();
            let child = command
                .args(&self.args)
                .envs(self.env.iter().map(|(name, value)| (name, value)))
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(if converse { Stdio::piped() } else { writer.try_clone()?.into() })
                .stderr(writer)
                .spawn()?;
            Child::adopt(child, output, overlay)
        };
        spawn().inspect_err(note_shortage).map_err(|error| StartError {
            program: self.program.to_string_lossy().into_owned(),
            cause: match error.kind() {
                ErrorKind::NotFound => "no such program (commands run without a shell)".into(),
                ErrorKind::PermissionDenied => "it is not executable".into(),
                _ => error.to_string(),
            },
        })
    }
}
