//! The report as people read it. Styles are ANSI, and the output stream strips them if need be.

mod findings;
mod picture;
mod summary;
mod table;

use anstyle::{AnsiColor, Style};
pub(super) use findings::{divergence, place};
pub(super) use summary::{counts, headline};

use super::Report;
use crate::input::printable;

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
const STRONG: Style = Style::new().bold();
const INDENT: &str = "      ";

/// The findings, what was left out, and the verdict. `verbose` adds every case and clause.
pub fn render(report: &Report, verbose: bool) -> String {
    let lists = if verbose { summary::cases(report) + &summary::clauses(report) } else { String::new() };
    findings::render(report, verbose) + &lists + &summary::render(report, verbose)
}

/// Outside text on one line, with nothing that a terminal or a CI log would act on.
pub(super) fn safe(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// "1 case", "2 cases"
pub(super) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
