//! Starting a program.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::Child;
use crate::input::InputError;

/// A program with its arguments and extra environment.
#[derive(Debug, Clone)]
pub struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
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
        Self { program: program.into(), args: Vec::new(), env: Vec::new() }
    }

    /// Splits a user's command into words as a shell would.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let words =
            shlex::split(text).ok_or_else(|| InputError::new(format!("the command `{text}` has an unclosed quote")))?;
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

    /// Fills in a placeholder such as `{url}`. The words are already split, so `value` stays text.
    pub fn fill(mut self, placeholder: &str, value: &str) -> Self {
        for word in &mut self.args {
            if let Some(text) = word.to_str() {
                *word = text.replace(placeholder, value).into();
            }
        }
        self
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
            let child = Command::new(&self.program)
                .args(&self.args)
                .envs(self.env.iter().map(|(name, value)| (name, value)))
                .process_group(0)
                .stdin(Stdio::piped())
                .stdout(if converse { Stdio::piped() } else { writer.try_clone()?.into() })
                .stderr(writer)
                .spawn()?;
            Child::adopt(child, output)
        };
        spawn().map_err(|error| StartError {
            program: self.program.to_string_lossy().into_owned(),
            cause: match error.kind() {
                ErrorKind::NotFound => "no such program (commands run without a shell)".into(),
                ErrorKind::PermissionDenied => "it is not executable".into(),
                _ => error.to_string(),
            },
        })
    }
}
