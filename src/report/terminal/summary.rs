//! What a run left out, its counts and its verdict.

use std::collections::BTreeMap;

use anstyle::Style;

use super::{BAD, DOUBTFUL, FAINT, GOOD, INDENT, plural, safe};
use crate::report::{Certificate, Certified, ClauseVerdict, Report, Verdict};
use crate::run::{CaseResult, Status};

/// Without `--verbose`: how many reasons of one sort are listed, and how many clauses for each.
const LISTED_REASONS: usize = 8;
const LISTED_CLAUSES: usize = 4;

pub fn render(report: &Report, verbose: bool) -> String {
    let limit = if verbose { usize::MAX } else { LISTED_REASONS };
    let mut warnings: Vec<&String> = report.results.iter().flat_map(|result| &result.warnings).collect();
    warnings.dedup();
    let warnings = warnings.into_iter().map(|warning| format!("{DOUBTFUL}warning:{DOUBTFUL:#} {}", safe(warning)));
    let mut text = list(warnings.collect(), limit);
    let known = report.findings.iter().filter_map(|finding| {
        let (id, reason) = (safe(&finding.id), safe(finding.known.as_ref().filter(|_| finding.fails())?));
        Some(format!("{FAINT}known{FAINT:#} {id}, in {}: {reason}", plural(finding.count, "case")))
    });
    text += &list(known.collect(), limit);
    text += &list(reasons(&report.results, report.evidence.len() > 1), limit);
    for certificate in &report.certificates {
        text += &list(unchecked(certificate, report.certificates.len() > 1), limit);
    }
    text += &list(pass_rates(report), usize::MAX);
    text += &super::table::render(report, verbose);
    for (word, messages) in [("STALE", &report.stale), ("UNMET", &report.unmet)] {
        text += &list(messages.iter().map(|message| format!("{BAD}{word}{BAD:#} {}", safe(message))).collect(), limit);
    }
    if report.incomplete {
        text += &format!("{DOUBTFUL}The run is incomplete.{DOUBTFUL:#}\n");
    }
    let is_bad = report.has_unexpected_results() || report.ensure_proved().is_err() || !report.errors.is_empty();
    let style = match is_bad {
        _ if !report.certificates.is_empty() => Style::new(),
        true => BAD,
        false => GOOD,
    };
    let labels: Vec<String> = report.evidence.iter().map(|it| report.target_label(&it.target)).collect();
    text += &format!("{style}{}{style:#} on {}\n", counts(report), safe(&labels.join(", ")));
    report.certificates.iter().for_each(|certificate| text += &verdict(certificate, report));
    text
}

fn list(lines: Vec<String>, limit: usize) -> String {
    let mut text: String = lines.iter().take(limit).map(|line| format!("{line}\n")).collect();
    if lines.len() > limit {
        text += &format!("{INDENT}and {} more, which --verbose lists\n", lines.len() - limit);
    }
    text
}

/// "2 findings: 140 passed, 15 failed, 0 skipped"
pub fn counts(report: &Report) -> String {
    let summary = report.summary;
    let aside = |count: usize, what: &str| if count > 0 { format!(" ({count} {what})") } else { String::new() };
    let known_findings = report.findings.iter().filter(|finding| finding.known.is_some()).count();
    let findings = match report.findings.len() {
        0 => String::new(),
        count => format!("{}{}; ", plural(count, "finding"), aside(known_findings, "known")),
    };
    let errors =
        if report.errors.is_empty() { String::new() } else { format!(", {}", plural(report.errors.len(), "error")) };
    let (warned, known) = (aside(summary.warned, "with warnings"), aside(summary.known, "known"));
    let (passed, failed, skipped) = (summary.passed, summary.failed, summary.skipped);
    format!("{findings}{passed} passed{warned}, {failed} failed{known}, {skipped} skipped{errors}")
}

/// "partly certified (40 of 55 clauses): 15 are not checked"
pub fn headline(certificate: &Certificate, report: &Report) -> String {
    let count = |verdict| certificate.clauses.iter().filter(|clause| clause.verdict == verdict).count();
    let (failed, share) = (count(Verdict::Failed), format!("{} of {} clauses", certificate.kept, certificate.binding));
    let is_of_spec = |clause: &&ClauseVerdict| report.run.certified_spec().is_some_and(|spec| spec.has(clause.id));
    let optional = certificate.clauses.iter().filter(is_of_spec).count().saturating_sub(certificate.binding);
    let unchecked = count(Verdict::NotChecked).saturating_sub(optional);
    let rest = [(count(Verdict::Warned), "warned"), (unchecked, "not checked"), (optional, "optional and not offered")];
    let rest: String =
        rest.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!(", {count} {word}")).collect();
    match certificate.certified {
        Certified::Yes => format!("certified ({share}{rest})"),
        Certified::Partly => format!("partly certified ({share}{rest})"),
        Certified::No if failed > 0 => format!("not certified ({} failed{rest})", plural(failed, "clause")),
        Certified::No if report.incomplete || !report.errors.is_empty() => {
            "not certified (the run is incomplete)".into()
        }
        Certified::No if report.is_unreachable(Some(&certificate.target)) => {
            "not certified (it could not be reached)".into()
        }
        Certified::No if certificate.kept == 0 => "not certified (no clause was proved)".into(),
        Certified::No => "not certified (no core clause was proved)".into(),
    }
}

fn verdict(certificate: &Certificate, report: &Report) -> String {
    let mut text = String::new();
    if !certificate.seems_to_lack.is_empty() {
        let flags: String = certificate.seems_to_lack.iter().map(|clause| format!(" --lacks {clause}")).collect();
        text += &format!(
            "Some failures look like rules that the target does not have. If it does not claim them, add{flags}\n"
        );
    }
    let style = match certificate.certified {
        Certified::Yes => GOOD,
        Certified::Partly => DOUBTFUL,
        Certified::No => BAD,
    };
    let (spec, target) = (report.run.spec.as_deref().unwrap_or_default(), report.target_label(&certificate.target));
    text + &format!("{style}{}{style:#}: {} on {}\n", headline(certificate, report), safe(spec), safe(&target))
}

/// The clauses that are not checked, a line for each reason.
fn unchecked(certificate: &Certificate, names_target: bool) -> Vec<String> {
    let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for clause in certificate.clauses.iter().filter(|clause| clause.verdict == Verdict::NotChecked) {
        groups.entry(clause.reason.as_deref().unwrap_or_default()).or_default().push(clause.id.id);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, clauses)| std::cmp::Reverse(clauses.len()));
    let on = if names_target { format!(" on {}", certificate.target) } else { String::new() };
    let line = |(reason, clauses): (&str, Vec<&str>)| {
        let more = clauses.len().saturating_sub(LISTED_CLAUSES);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let listed = clauses[..clauses.len().min(LISTED_CLAUSES)].join(", ");
        format!("{FAINT}not checked{FAINT:#} {}", safe(&format!("{listed}{more}{on}: {reason}")))
    };
    groups.into_iter().map(line).collect()
}

/// The skipped cases and the notes on passes, a line for each reason.
fn reasons(results: &[CaseResult], names_target: bool) -> Vec<String> {
    let mut groups: BTreeMap<(&str, &str, &str), (usize, &CaseResult)> = BTreeMap::new();
    for result in results {
        let (word, reasons): (_, Vec<&str>) = match (result.status, &result.reason) {
            (Status::Skipped, Some(reason)) => ("skip", vec![reason]),
            (Status::Passed, Some(notes)) => ("note", notes.split("; ").collect()),
            _ => continue,
        };
        reasons
            .into_iter()
            .for_each(|reason| groups.entry((word, &result.target, reason)).or_insert((0, result)).0 += 1);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, (count, _))| std::cmp::Reverse(*count));
    let line = |((word, _, reason), (count, first)): ((&str, &str, &str), (usize, &CaseResult))| {
        let which =
            if count == 1 { safe(first.file.as_deref().unwrap_or(&first.scenario)) } else { format!("{count} cases") };
        let on = if names_target { format!(" on {}", safe(&first.target_label())) } else { String::new() };
        format!("{FAINT}{word:<5}{FAINT:#} {which}{on}: {}", safe(reason))
    };
    groups.into_iter().map(line).collect()
}

/// With `--repeat`, how many tries of each case passed.
fn pass_rates(report: &Report) -> Vec<String> {
    let mut cases: BTreeMap<(&str, &str), (usize, usize)> = BTreeMap::new();
    for result in report.results.iter().filter(|result| result.trial.is_some()) {
        let (passed, judged) = cases.entry((&result.target, result.case_name())).or_default();
        *passed += usize::from(result.status == Status::Passed && result.also.is_empty());
        *judged += usize::from(result.status != Status::Skipped || !result.also.is_empty());
    }
    let line = |((target, name), (passed, judged)): ((&str, &str), (usize, usize))| {
        let style = if passed == judged { GOOD } else { BAD };
        let on = if report.evidence.len() > 1 { format!(" on {target}") } else { String::new() };
        (judged > 0)
            .then(|| format!("{style}passed {passed} of {judged} tries{style:#}: {}", safe(&format!("{name}{on}"))))
    };
    cases.into_iter().filter_map(line).collect()
}

/// A line for each case.
pub fn cases(report: &Report) -> String {
    let line = |result: &CaseResult| {
        let (style, word) = match result.status {
            Status::Passed => (GOOD, "passed"),
            Status::Failed => (BAD, "failed"),
            Status::Skipped => (FAINT, "skipped"),
        };
        let file = result.file.iter().map(|file| format!(" ({file})")).collect::<String>();
        let findings = result.divergences().map(|found| format!("  {}", found.finding)).collect::<String>();
        let text = format!("{}{file} on {}{findings}", result.scenario, result.target_label());
        format!("{style}{word:<7}{style:#}  {}\n", safe(&text))
    };
    report.results.iter().map(line).collect::<String>() + "\n"
}

/// A line for each clause.
pub fn clauses(report: &Report) -> String {
    let width = report.clauses.iter().map(|clause| clause.id.id.len()).max().unwrap_or(0);
    let line = |clause: &ClauseVerdict| {
        let style = match clause.verdict {
            Verdict::Passed => GOOD,
            Verdict::Failed => BAD,
            Verdict::Warned => DOUBTFUL,
            Verdict::NotChecked => FAINT,
        };
        let reason =
            clause.reason.as_deref().filter(|_| clause.verdict == Verdict::NotChecked).map(safe).unwrap_or_default();
        let (verdict, id, level) = (clause.verdict.name(), safe(clause.id.id), clause.level.name());
        format!("{style}{verdict:<11}{style:#}  {id:<width$}  {level:<6}  {reason}").trim_end().to_owned() + "\n"
    };
    report.clauses.iter().map(line).collect::<String>() + "\n"
}
