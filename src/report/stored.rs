//! The JSON report as a file.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::certificate::{TargetEvidence, UNTESTED};
use super::model::FORMAT;
use super::{Report, Verdict, findings};
use crate::finding::Coverage;
use crate::input::{InputError, Legacy, read_text};
use crate::spec::Role;
use crate::target::TargetName;

const MAX_BYTES: u64 = 256 << 20;

impl Report {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let text = read_text(path, MAX_BYTES, Legacy::Latin1)?;
        let malformed = |error: serde_json::Error| {
            InputError::new(format!("not a touchmove JSON report: {error}"))
                .in_file(path.display())
                .at_line(error.line())
        };
        let Versioned { format } = serde_json::from_str(&text).map_err(malformed)?;
        if format != FORMAT {
            let error = InputError::new(format!("this release reads reports of format {FORMAT}, not {format}"));
            return Err(error.in_file(path.display()).hint("upgrade touchmove".to_owned()));
        }
        let mut report: Self = serde_json::from_str(&text).map_err(malformed)?;
        drop(text);
        report.results.shrink_to_fit();
        if report.evidence.is_empty() {
            report.evidence = report.evidence_from_verdicts();
        }
        for TargetEvidence { target, .. } in &report.evidence {
            let is_of_target = |index: &usize| report.evidence.len() == 1 || report.results[*index].target == *target;
            let indices: Vec<usize> = (0..report.results.len()).filter(is_of_target).collect();
            report.findings.extend(findings::gather(&mut report.results, &indices, target));
        }
        findings::rank(&mut report.findings);
        Ok(report)
    }

    /// Whether it records neither what each case compared nor the kinds of its divergences.
    pub(super) fn is_of_first_release(&self) -> bool {
        self.results
            .iter()
            .all(|result| result.compared.is_empty() && result.held.is_empty() && result.stopped_at.is_none())
    }

    /// A report of the first release has only the verdicts, for all its targets together.
    fn evidence_from_verdicts(&self) -> Vec<TargetEvidence> {
        let with = |verdict| self.clauses.iter().filter(move |clause| clause.verdict == verdict);
        let mut coverage = Coverage::default();
        let reasons = with(Verdict::NotChecked).filter_map(|clause| Some((clause.id, clause.reason.clone()?)));
        coverage.unchecked = reasons.filter(|(_, reason)| reason != UNTESTED).collect();
        let listed = self.run.targets.iter().map(|name| Arc::from(name.as_str()));
        let mut seen = std::collections::HashSet::new();
        let names =
            listed.chain(self.results.iter().map(|it| Arc::clone(&it.target))).filter(|it| seen.insert(Arc::clone(it)));
        let evidence = |target: Arc<str>| TargetEvidence {
            role: target.parse::<TargetName>().map_or(Role::Server, |name| name.kind().role()),
            target,
            held: with(Verdict::Passed).map(|clause| clause.id).collect(),
            coverage: coverage.clone(),
        };
        names.map(evidence).collect()
    }

    /// Indented, but with each result on one line, since there may be a hundred thousand.
    pub fn to_json(&self) -> String {
        let head = serde_json::to_string_pretty(&self.without_results()).unwrap_or_default();
        let mut json = head.trim_end_matches(|c: char| c.is_whitespace() || "]}".contains(c)).as_bytes().to_vec();
        for (index, result) in self.results.iter().enumerate() {
            json.extend(if index == 0 { "\n    " } else { ",\n    " }.bytes());
            let _ = serde_json::to_writer(&mut json, result);
        }
        json.extend(b"\n  ]\n}\n");
        String::from_utf8(json).unwrap_or_default()
    }

    fn without_results(&self) -> Self {
        Self {
            run: self.run.clone(),
            errors: self.errors.clone(),
            stale: self.stale.clone(),
            unmet: self.unmet.clone(),
            findings: self.findings.clone(),
            clauses: self.clauses.clone(),
            certificates: self.certificates.clone(),
            evidence: self.evidence.clone(),
            results: Vec::new(),
            ..*self
        }
    }
}
