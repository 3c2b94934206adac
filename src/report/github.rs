//! GitHub Actions: workflow commands that annotate the failing line, and a job summary in Markdown.

use std::path::{Path, PathBuf};

use super::terminal::{self, plain, safe};
use super::{Finding, Report};
use crate::finding::Divergence;
use crate::input::excerpt;
use crate::run::CaseResult;

/// GitHub shows this many errors, and as many warnings, for one step.
const ANNOTATIONS: usize = 10;
/// A job summary may be 1 MiB.
const ROWS: usize = 200;
const LONGEST_CELL: usize = 300;

/// The findings that are not known, the worst first, each with its example.
fn new_findings(report: &Report) -> impl Iterator<Item = (&Finding, (&CaseResult, &Divergence))> {
    let unknown = report.findings.iter().filter(|finding| finding.known.is_none());
    unknown.filter_map(|finding| Some((finding, report.example(finding)?)))
}

/// What is wrong with the run itself.
fn problems(report: &Report) -> impl Iterator<Item = String> {
    report.run_errors().into_iter().chain(report.unmet.iter().chain(&report.stale).cloned())
}

pub fn annotations(report: &Report) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&safe(text)).replace(':', "%3A").replace(',', "%2C");
    let annotation = |(finding, (result, divergence)): (&Finding, (&CaseResult, &Divergence))| {
        let file = result.file.as_deref().and_then(in_repository);
        let place =
            file.map(|file| format!("file={},line={},", property(&file.to_string_lossy()), divergence.line.max(1)));
        let title = property(&format!("{} on {}", finding.clause, result.target_label()));
        let body = data(plain(&terminal::divergence(result, divergence)).trim_end());
        format!("{}title={title}::{body}", place.unwrap_or_default())
    };
    let of_run = problems(report).map(|message| format!("title=touchmove::{}", data(&message)));
    let errors: Vec<String> = of_run.chain(new_findings(report).filter(|it| it.0.fails()).map(annotation)).collect();
    let warnings: Vec<String> = new_findings(report).filter(|it| !it.0.fails()).map(annotation).collect();
    let mut commands = String::new();
    for (word, mut all) in [("error", errors), ("warning", warnings)] {
        if all.len() > ANNOTATIONS {
            let more = all.drain(ANNOTATIONS - 1..).count();
            all.push(format!("title=touchmove::and {more} more, which the job summary lists"));
        }
        all.iter().for_each(|rest| commands += &format!("::{word} {rest}\n"));
    }
    commands
}

/// The path of `file` from the root of the checkout. An embedded scenario, or one elsewhere, has none.
fn in_repository(file: &str) -> Option<PathBuf> {
    let root =
        std::env::var_os("GITHUB_WORKSPACE").map_or_else(|| PathBuf::from("."), PathBuf::from).canonicalize().ok()?;
    Some(Path::new(file).canonicalize().ok()?.strip_prefix(root).ok()?.to_owned())
}

pub fn summary(report: &Report) -> String {
    let mut text = format!("### touchmove {}\n\n", markdown(&report.run.title()));
    for certificate in &report.certificates {
        text += &format!("**{}**: {}\n\n", terminal::headline(certificate, report), markdown(&certificate.target));
    }
    text += &terminal::counts(report);
    text += ".\n\n";
    problems(report).take(ROWS).for_each(|message| text += &format!("- {}\n\n", markdown(&message)));
    if new_findings(report).next().is_some() {
        text += "| | finding | cases | where | target | what |\n| --- | --- | --- | --- | --- | --- |\n";
    }
    for (finding, (result, divergence)) in new_findings(report).take(ROWS) {
        let (count, place) = (finding.count.to_string(), terminal::place(result, divergence));
        let cells = [&finding.id, &count, &place, &result.target_label(), &finding.message];
        let word = if finding.fails() { "fail" } else { "warn" };
        text += &format!("| {word} | {} |\n", cells.map(|cell| markdown(cell)).join(" | "));
    }
    text + "\n"
}

/// Character references are text wherever they stand, even in a table.
fn markdown(text: &str) -> String {
    let escape = |c: char| if "\\`*_[]<>|&~!#@$".contains(c) { format!("&#{};", u32::from(c)) } else { c.into() };
    safe(&excerpt(text, LONGEST_CELL)).chars().map(escape).collect()
}
