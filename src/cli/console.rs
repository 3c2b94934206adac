//! Standard output and error. Colour follows the terminal and `NO_COLOR`, and a reader that has
//! gone away, as `head` does, is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::OnceLock;

use crate::input::InputError;
use crate::report::terminal::{BAD, DOUBTFUL, plain};

pub const STDOUT: &str = "standard output";

/// Why some of the output is lost.
static LOSS: OnceLock<InputError> = OnceLock::new();

/// Prints `text` with no newline added. No line of it can be a command to a CI runner.
pub fn out(text: impl Display) {
    out_verbatim(&without_commands(&text.to_string()));
}

/// Prints data, or our own commands to a CI runner.
pub fn out_verbatim(text: &str) {
    let mut stdout = anstream::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    if let Err(error) = written {
        note_loss(STDOUT.as_ref(), error);
    }
}

/// Makes the program end in an error, since something could not be written to `path`.
pub fn note_loss(path: &Path, error: io::Error) {
    if error.kind() != ErrorKind::BrokenPipe {
        let _ = LOSS.set(InputError::unwritable(path, error));
    }
}

/// Like [`out`], on standard error.
pub fn err(text: impl Display) {
    err_verbatim(&without_commands(&text.to_string()));
}

pub fn err_verbatim(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn warning(warning: impl Display) {
    err(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {warning}\n"));
}

pub fn error(error: impl Display) {
    err(format_args!("{BAD}error:{BAD:#} {error}\n"));
}

/// Fails if some output was lost, as on a full disk.
pub fn ensure_written() -> Result<(), InputError> {
    LOSS.get().cloned().map_or(Ok(()), Err)
}

/// Runners act on a line that starts with `::`, and on `##[` or `##vso[` anywhere.
fn without_commands(text: &str) -> String {
    let defused = |line: &str| match line.contains("::") && plain(line).trim_start().starts_with("::") {
        true => line.replacen("::", ": :", 1),
        false => line.to_owned(),
    };
    text.split_inclusive('\n').map(defused).collect::<String>().replace("##[", "## [").replace("##vso[", "## vso[")
}
