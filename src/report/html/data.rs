//! What the page needs of a report: the example of each finding in full, and a short row for each case.

use std::collections::HashMap;

use serde::Serialize;

use crate::finding::Divergence;
use crate::report::{Certificate, ClauseVerdict, Finding, Report, RunInfo, terminal};
use crate::run::{CaseResult, Moment, Status};

#[derive(Serialize)]
pub(super) struct Data<'a> {
    run: &'a RunInfo,
    /// As people read them.
    targets: Vec<String>,
    /// Whether there is a failure that is not known, a known one that now passes, or an unmet requirement.
    has_unexpected_results: bool,
    certificates: Vec<CertificateData<'a>>,
    /// Why the run itself is not to be trusted.
    errors: Vec<String>,
    stale: &'a [String],
    unmet: &'a [String],
    warnings: Vec<&'a String>,
    findings: Vec<FindingData<'a>>,
    clauses: &'a [ClauseVerdict],
    cases: Vec<CaseRow<'a>>,
    /// The texts that many cases share.
    texts: Vec<&'a str>,
}

#[derive(Serialize)]
struct CertificateData<'a> {
    #[serde(flatten)]
    certificate: &'a Certificate,
    headline: String,
    target_label: String,
}

#[derive(Serialize)]
struct FindingData<'a> {
    #[serde(flatten)]
    finding: &'a Finding,
    target_label: String,
    statement: &'a str,
    place: String,
    again: Option<&'a str>,
    divergence: &'a Divergence,
    /// It ends with the divergence's moment, and is empty if there is none.
    timeline: &'a [Moment],
}

/// Scenario, file, verdict, target, reason, findings, and the finding that ended it early.
/// The last four are indices into `texts`.
type CaseRow<'a> = (&'a str, Option<&'a str>, &'static str, usize, Option<usize>, Vec<usize>, Option<usize>);

#[derive(Default)]
struct Texts<'a> {
    list: Vec<&'a str>,
    indices: HashMap<&'a str, usize>,
}

impl<'a> Texts<'a> {
    fn index(&mut self, text: &'a str) -> usize {
        *self.indices.entry(text).or_insert_with(|| {
            self.list.push(text);
            self.list.len() - 1
        })
    }
}

impl<'a> Data<'a> {
    pub fn of(report: &'a Report) -> Self {
        let mut texts = Texts::default();
        let cases = report.results.iter().map(|result| case_row(result, &mut texts)).collect();
        let mut warnings: Vec<&String> = report.results.iter().flat_map(|result| &result.warnings).collect();
        warnings.dedup();
        let certificate = |certificate| CertificateData {
            certificate,
            headline: terminal::headline(certificate, report),
            target_label: report.target_label(&certificate.target),
        };
        Self {
            run: &report.run,
            targets: report.evidence.iter().map(|it| report.target_label(&it.target)).collect(),
            has_unexpected_results: report.has_unexpected_results(),
            certificates: report.certificates.iter().map(certificate).collect(),
            errors: report.run_errors(),
            stale: &report.stale,
            unmet: &report.unmet,
            warnings,
            findings: report.findings.iter().filter_map(|finding| finding_data(finding, report)).collect(),
            clauses: &report.clauses,
            cases,
            texts: texts.list,
        }
    }
}

fn finding_data<'a>(finding: &'a Finding, report: &'a Report) -> Option<FindingData<'a>> {
    let (result, divergence) = report.example(finding)?;
    Some(FindingData {
        finding,
        target_label: result.target_label(),
        statement: divergence.clause.text,
        place: terminal::place(result, divergence),
        again: result.again.as_deref(),
        divergence,
        timeline: divergence.moment.and_then(|moment| result.timeline.get(..=moment)).unwrap_or_default(),
    })
}

fn case_row<'a>(result: &'a CaseResult, texts: &mut Texts<'a>) -> CaseRow<'a> {
    let verdict = match result.status {
        Status::Failed if result.known.is_some() => "known",
        Status::Failed => "failed",
        Status::Passed if result.also.iter().any(|warning| warning.known.is_none()) => "warned",
        Status::Passed => "passed",
        Status::Skipped => "skipped",
    };
    (
        &result.scenario,
        result.file.as_deref(),
        verdict,
        texts.index(&result.target),
        result.reason.as_deref().map(|reason| texts.index(reason)),
        result.divergences().map(|found| texts.index(&found.finding)).collect(),
        result.blocked_by.as_deref().map(|id| texts.index(id)),
    )
}
