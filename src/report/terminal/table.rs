//! The certificates of several targets side by side.

use std::collections::HashSet;

use super::{BAD, DOUBTFUL, FAINT, GOOD, plural, safe};
use crate::report::{Certificate, Report, Verdict};
use crate::spec::ClauseId;

/// A column for each target. Without `verbose`, the clauses that all of them passed share one line.
pub fn render(report: &Report, verbose: bool) -> String {
    let certificates = &report.certificates;
    if certificates.len() < 2 {
        return String::new();
    }
    let verdict_of = |certificate: &Certificate, id: ClauseId| {
        certificate.clauses.iter().find(|clause| clause.id == id).map(|clause| clause.verdict)
    };
    let is_all_passed = |id| certificates.iter().all(|it| verdict_of(it, id) == Some(Verdict::Passed));
    let ids = || report.clauses.iter().map(|clause| clause.id);
    let folded: HashSet<ClauseId> = ids().filter(|&id| !verbose && is_all_passed(id)).collect();
    let width = ids().map(|id| id.id.len()).max().unwrap_or(0);

    let mut text = String::from("\n");
    for (number, certificate) in (1..).zip(certificates) {
        text += &format!("{number:>3}  {}\n", safe(&report.target_label(&certificate.target)));
    }
    text += &format!("\n{:width$}", "");
    text.extend((1..=certificates.len()).map(|number| format!(" {number:>4}")));
    for id in ids().filter(|id| !folded.contains(id)) {
        text += &format!("\n{id:width$}");
        for certificate in certificates {
            let (style, word) = match verdict_of(certificate, id) {
                Some(Verdict::Passed) => (GOOD, "ok"),
                Some(Verdict::Failed) => (BAD, "FAIL"),
                Some(Verdict::Warned) => (DOUBTFUL, "warn"),
                Some(Verdict::NotChecked) | None => (FAINT, "-"),
            };
            text += &format!(" {style}{word:>4}{style:#}");
        }
    }
    let rest = if folded.is_empty() {
        String::new()
    } else {
        format!(". Every target passed {}", plural(folded.len(), "other clause"))
    };
    text + &format!("\n{FAINT}A dash is not checked{rest}.{FAINT:#}\n\n")
}
