//! GitHub Actions: workflow commands that annotate the failing line, and a job summary in Markdown.

use super::terminal::{self, plain, safe};
use super::{Report, Verdict};
use crate::input::excerpt;
use crate::run::CaseResult;

/// GitHub shows at most 50 annotations a job, and a summary of at most 1 MiB.
const LISTED: usize = 50;

fn news(report: &Report) -> impl Iterator<Item = &CaseResult> {
    let unknown = report.results.iter().filter(|result| result.known.is_none());
    let warned = unknown.clone().filter(|result| result.divergence.is_none() && !result.also.is_empty());
    unknown.filter(|result| result.divergence.is_some()).chain(warned).take(LISTED)
}

pub fn annotations(report: &Report) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&safe(text)).replace(':', "%3A").replace(',', "%2C");
    let mut commands = String::new();
    for (result, divergence) in news(report).filter_map(|result| Some((result, result.divergences().next()?))) {
        let place = result.file.iter().map(|file| format!("file={},line={},", property(file), divergence.line.max(1)));
        commands += &format!(
            "::{} {}title={}::{}\n",
            if divergence.fails() { "error" } else { "warning" },
            place.collect::<String>(),
            property(&format!("{} on {}", divergence.clause, result.target_label())),
            data(plain(&terminal::finding(result, divergence)).trim_end()),
        );
    }
    for message in report.errors.iter().chain(&report.stale).take(LISTED) {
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
    for (index, (result, divergence)) in
        news(report).filter_map(|result| Some((result, result.divergences().next()?))).enumerate()
    {
        if index == 0 {
            text += "| | where | target | clause | what |\n| --- | --- | --- | --- | --- |\n";
        }
        let cells =
            [&terminal::place(result, divergence), &result.target_label(), &divergence.clause, &divergence.message];
        text += &format!(
            "| {} | {} |\n",
            if divergence.fails() { "fail" } else { "warn" },
            cells.map(|cell| markdown(cell)).join(" | ")
        );
    }
    report
        .errors
        .iter()
        .chain(&report.stale)
        .take(LISTED)
        .for_each(|message| text += &format!("\n- {}", markdown(message)));
    text + "\n"
}

/// Character references are text wherever they stand, even in a table.
fn markdown(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|&~!#@$".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    safe(&excerpt(text, 300)).chars().map(escape).collect()
}
