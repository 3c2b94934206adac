//! Standard output and error. Colour follows the terminal and `NO_COLOR`, and a reader that has
//! gone away, as `head` does, is no error.

use std::fmt::Display;
use std::io::Write;

use crate::report::terminal::{BAD, DOUBTFUL};

/// Prints `text` as it is, with no newline added.
pub fn out(text: impl Display) {
    let mut stdout = anstream::stdout().lock();
    let _ = stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush());
}

/// Like [`out`], on standard error.
pub fn aside(text: impl Display) {
    let _ = anstream::stderr().lock().write_all(text.to_string().as_bytes());
}

pub fn warning(warning: impl Display) {
    aside(format_args!("{DOUBTFUL}warning:{DOUBTFUL:#} {warning}\n"));
}

pub fn error(error: impl Display) {
    aside(format_args!("{BAD}error:{BAD:#} {error}\n"));
}
