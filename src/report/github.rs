//! GitHub Actions: workflow commands that annotate the failing line, and a job summary in Markdown.

use super::terminal::{self, plain, safe};
use super::{Report, Verdict};
use crate::finding::Divergence;
use crate::input::excerpt;
use crate::run::CaseResult;

/// GitHub shows at most 50 annotations a job, and a summary of at most 1 MiB.
const LISTED: usize = 50;
const LONGEST_CELL: usize = 300;

/// The first divergence of each result that is not a known failure, failures before warnings.
fn news(report: &Report) -> impl Iterator<Item = (&CaseResult, &Divergence)> {
    let unknown = report.results.iter().filter(|result| result.known.is_none());
    let warned = unknown.clone().filter(|result| result.divergence.is_none());
    let results = unknown.filter(|result| result.divergence.is_some()).chain(warned);
    results.filter_map(|result| Some((result, result.divergences().next()?))).take(LISTED)
}

/// What is wrong with the run itself.
fn problems(report: &Report) -> impl Iterator<Item = &String> {
    report.errors.iter().chain(&report.stale).take(LISTED)
}

pub fn annotations(report: &Report) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&safe(text)).replace(':', "%3A").replace(',', "%2C");
    let mut commands = String::new();
    for (result, divergence) in news(report) {
        let place = result.file.iter().map(|file| format!("file={},line={},", property(file), divergence.line.max(1)));
        commands += &format!(
            "::{} {}title={}::{}\n",
            if divergence.fails() { "error" } else { "warning" },
            place.collect::<String>(),
            property(&format!("{} on {}", divergence.clause, result.target_label())),
            data(plain(&terminal::finding(result, divergence)).trim_end()),
        );
    }
    for message in problems(report) {
        commands += &format!("::error title=touchmove::{}\n", data(message));
    }
    commands
}

pub fn summary(report: &Report) -> String {
    let mut text = format!("### touchmove {}\n\n{}", markdown(&report.run.title()), terminal::counts(report));
    if report.clauses.iter().any(|clause| clause.verdict != Verdict::NotChecked) {
        text += &format!(". {}", terminal::verdict_counts(report));
    }
    text += if report.incomplete { ". **The run is incomplete.**\n\n" } else { ".\n\n" };
    if news(report).next().is_some() {
        text += "| | where | target | clause | what |\n| --- | --- | --- | --- | --- |\n";
    }
    for (result, divergence) in news(report) {
        let cells = [
            &terminal::place(result, divergence),
            &result.target_label(),
            &divergence.clause.to_string(),
            &divergence.message,
        ];
        let word = if divergence.fails() { "fail" } else { "warn" };
        text += &format!("| {word} | {} |\n", cells.map(|cell| markdown(cell)).join(" | "));
    }
    for message in problems(report) {
        text += &format!("\n- {}", markdown(message));
    }
    text + "\n"
}

/// Character references are text wherever they stand, even in a table.
fn markdown(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|&~!#@$".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    safe(&excerpt(text, LONGEST_CELL)).chars().map(escape).collect()
}
