//! The report as people read it. Styles are ANSI, and the output stream strips them if need be.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::{Report, Verdict, picture};
use crate::finding::Divergence;
use crate::input::printable;
use crate::run::{CaseResult, Status};
use crate::spec::{self, Field};

pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const STRONG: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const INDENT: &str = "      ";
/// How many different reasons for skips and notes the summary lists.
const LISTED_REASONS: usize = 12;

/// Outside text on one line, with nothing that a terminal or a CI log would act on.
pub(super) fn safe(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

pub fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

/// The file and line of a divergence, or else the name of its case.
pub(super) fn place(result: &CaseResult, divergence: &Divergence) -> String {
    match &result.file {
        Some(file) if divergence.line > 0 => format!("{}:{}", safe(file), divergence.line),
        Some(file) => safe(file),
        None => safe(&result.scenario),
    }
}

/// What differs, the clause that it breaks, the picture, and how to see it again.
pub fn finding(result: &CaseResult, divergence: &Divergence) -> String {
    let mut lines = vec![match divergence.context.as_str() {
        "" => safe(&divergence.message),
        context => format!("{}, {}", safe(context), safe(&divergence.message)),
    }];
    let said = |value: &str| divergence.message.contains(value);
    let pictured = divergence.field == Field::Legal || divergence.field == Field::Move || divergence.leds.is_some();
    let repeats = pictured || (said(&divergence.expected) && said(&divergence.actual));
    if !repeats {
        lines.push(format!("{FAINT}expected{FAINT:#}  {}", safe(&divergence.expected)));
        lines.push(format!("{FAINT}actual{FAINT:#}    {}", safe(&divergence.actual)));
    }
    if let Some(clause) = spec::clause(divergence.clause.id) {
        lines.push(format!("{STRONG}{}{STRONG:#} ({}): {}", clause.id, clause.level.name(), clause.text));
    }
    let mut board = divergence.board.as_ref().map(picture::board).unwrap_or_default();
    if !board.is_empty() && !divergence.fen.is_empty() && divergence.fen != divergence.expected {
        board.push(format!("{FAINT}{}{FAINT:#}", safe(&divergence.fen)));
    }
    let proof = divergence.proof.iter().map(|line| format!("{FAINT}|{FAINT:#} {}", safe(line))).collect();
    let again = result.again.iter().map(|command| format!("{FAINT}again:{FAINT:#} {}", safe(command))).collect();
    for block in [board, divergence.leds.as_ref().map(picture::frames).unwrap_or_default(), proof, again] {
        if !block.is_empty() {
            lines.push(String::new());
            lines.extend(block);
        }
    }
    let body: String = lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned() + "\n").collect();
    format!("{}\n{body}", headline(result, divergence))
}

/// A divergence in two lines, for when its clause has been shown in full already.
pub fn brief(result: &CaseResult, divergence: &Divergence) -> String {
    format!(
        "{}\n{INDENT}{STRONG}{}{STRONG:#}: {}\n",
        headline(result, divergence),
        safe(divergence.clause.id),
        safe(&divergence.message)
    )
}

fn headline(result: &CaseResult, divergence: &Divergence) -> String {
    let (style, word) = if divergence.fails() { (BAD, "FAIL") } else { (DOUBTFUL, "WARN") };
    format!(
        "{style}{word}{style:#}  {STRONG}{}{STRONG:#}  on {}",
        place(result, divergence),
        safe(&result.target_label())
    )
}

/// A verdict for each clause.
pub fn certificate(report: &Report) -> String {
    let width = report.clauses.iter().map(|clause| clause.id.len()).max().unwrap_or(0);
    let mut text = String::new();
    for clause in &report.clauses {
        let style = match clause.verdict {
            Verdict::Passed => GOOD,
            Verdict::Failed => BAD,
            Verdict::Warned => DOUBTFUL,
            Verdict::NotChecked => FAINT,
        };
        let reason =
            clause.reason.as_deref().filter(|_| clause.verdict == Verdict::NotChecked).map(safe).unwrap_or_default();
        let line = format!(
            "{style}{:<11}{style:#}  {:<width$}  {:<6}  {reason}",
            clause.verdict.name(),
            safe(&clause.id),
            clause.level.name()
        );
        text += line.trim_end();
        text += "\n";
    }
    format!("{text}\n{}\n", verdict_counts(report))
}

pub(super) fn verdict_counts(report: &Report) -> String {
    let count = |verdict| report.clauses.iter().filter(|clause| clause.verdict == verdict).count();
    let counts = [Verdict::Passed, Verdict::Failed, Verdict::Warned, Verdict::NotChecked]
        .map(|verdict| format!("{} {}", count(verdict), verdict.name()));
    format!("{} clauses: {}", report.clauses.len(), counts.join(", "))
}

/// What was skipped or left out and why, then the counts.
pub fn summary(report: &Report) -> String {
    let mut text = reasons(&report.results);
    for entry in &report.stale {
        text += &format!("{BAD}STALE{BAD:#} {}\n", safe(entry));
    }
    if report.incomplete {
        text += &format!("{DOUBTFUL}The run is incomplete.{DOUBTFUL:#}\n");
    }
    let mut targets: Vec<String> = Vec::new();
    for result in &report.results {
        if !targets.iter().any(|label| *label == result.target_label()) {
            targets.push(result.target_label());
        }
    }
    let style = if report.has_news() || report.compared_nothing() || !report.errors.is_empty() { BAD } else { GOOD };
    let on = if targets.is_empty() { String::new() } else { format!(" on {}", safe(&targets.join(", "))) };
    text + &format!("{style}{}{style:#}{on}\n", counts(report))
}

pub(super) fn counts(report: &Report) -> String {
    let summary = report.summary;
    let aside = |count: usize, what: &str| if count > 0 { format!(" ({count} {what})") } else { String::new() };
    let errors = match report.errors.len() {
        0 => String::new(),
        1 => ", 1 error".into(),
        count => format!(", {count} errors"),
    };
    let (warned, known) = (aside(summary.warned, "with warnings"), aside(summary.known, "known"));
    format!("{} passed{warned}, {} failed{known}, {} skipped{errors}", summary.passed, summary.failed, summary.skipped)
}

fn reasons(results: &[CaseResult]) -> String {
    let mut groups: BTreeMap<(&str, &str, &str), (usize, &CaseResult)> = BTreeMap::new();
    for result in results {
        let entry = match (result.status, &result.known, &result.reason) {
            (_, Some(reason), _) => ("known", reason),
            (Status::Skipped, _, Some(reason)) => ("skip", reason),
            (Status::Passed, _, Some(reason)) => ("note", reason),
            _ => continue,
        };
        groups.entry((entry.0, &result.target, entry.1)).or_insert((0, result)).0 += 1;
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    let mut text = String::new();
    for ((word, _, reason), (count, first)) in groups.iter().take(LISTED_REASONS) {
        let which =
            if *count == 1 { safe(first.file.as_deref().unwrap_or(&first.scenario)) } else { format!("{count} cases") };
        text += &format!("{FAINT}{word:<5}{FAINT:#} {which} on {}: {}\n", safe(&first.target_label()), safe(reason));
    }
    if groups.len() > LISTED_REASONS {
        text += &format!("{INDENT}and {} other reasons, which --json lists\n", groups.len() - LISTED_REASONS);
    }
    text
}
