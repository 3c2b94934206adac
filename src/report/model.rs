//! The report as data. Its JSON form is the contract: fields may be added, never changed.

use serde::{Deserialize, Serialize};

use super::certificate::TargetEvidence;
use super::{Certificate, Certified, ClauseVerdict, Finding, RunInfo, Verdict};
use crate::finding::Divergence;
use crate::input::InputError;
use crate::run::{CaseResult, Status};

pub(super) const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub run: RunInfo,
    /// The run was interrupted, or a target was lost, before every case had its turn.
    #[serde(default)]
    pub incomplete: bool,
    pub summary: Summary,
    /// The worst verdict of `certificates`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub certified: Option<Certified>,
    /// Bad input and unreachable targets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    /// Known failures that now pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<String>,
    /// What `--require` asked for in vain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmet: Vec<String>,
    /// This and `certificates` follow from the rest, so they are worked out again when a report is read.
    #[serde(default, skip_deserializing)]
    pub findings: Vec<Finding>,
    #[serde(default)]
    pub clauses: Vec<ClauseVerdict>,
    #[serde(default, skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    pub certificates: Vec<Certificate>,
    /// One for each target.
    #[serde(default)]
    pub evidence: Vec<TargetEvidence>,
    pub results: Vec<CaseResult>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// Of those that passed, how many have a warning.
    pub warned: usize,
    /// Of those that failed, how many are known failures.
    pub known: usize,
}

impl Summary {
    pub fn of(results: &[CaseResult]) -> Self {
        let count = |matches: &dyn Fn(&CaseResult) -> bool| results.iter().filter(|result| matches(result)).count();
        Self {
            passed: count(&|result| result.status == Status::Passed),
            failed: count(&|result| result.status == Status::Failed),
            skipped: count(&|result| result.status == Status::Skipped),
            warned: count(&|result| result.status == Status::Passed && result.also.iter().any(|it| it.known.is_none())),
            known: count(&|result| result.known.is_some()),
        }
    }
}

impl Report {
    /// The shortest case that shows `finding`, and its divergence there.
    pub fn example(&self, finding: &Finding) -> Option<(&CaseResult, &Divergence)> {
        let result = self.results.get(finding.example.0)?;
        Some((result, result.divergences().nth(finding.example.1)?))
    }

    /// The name of `target` as people read it.
    pub fn target_label(&self, target: &str) -> String {
        self.results.iter().find(|result| *result.target == *target).map_or(target.into(), CaseResult::target_label)
    }

    /// Whether there is a failure that is not known, a known one that now passes, or an unmet requirement.
    pub fn has_unexpected_results(&self) -> bool {
        self.summary.failed > self.summary.known || !self.stale.is_empty() || !self.unmet.is_empty()
    }

    /// A run that compared nothing has shown nothing, and neither has a certificate without a core
    /// clause. Both are errors, not passes.
    pub fn ensure_proved(&self) -> Result<(), InputError> {
        // A case of a certificate may be skipped for its own clause, and still show others.
        let has_clause = self.certified.is_some() && self.clauses.iter().any(|it| it.verdict == Verdict::Passed);
        if self.summary.passed + self.summary.failed == 0 && !has_clause {
            return Err(InputError::new("nothing was compared").hint(match (&self.run.filter, self.results.first()) {
                (_, Some(result)) => {
                    format!(
                        "every case was skipped, the first because {}",
                        result.reason.as_deref().unwrap_or("it was empty")
                    )
                }
                (Some(filter), None) => format!("no case matches the filter `{filter}`"),
                (None, None) => "there were no cases to run".into(),
            }));
        }
        let Some(certificate) = self.certificates.iter().find(|it| !it.unproved_core.is_empty()) else { return Ok(()) };
        let core = certificate.clauses.iter().filter(|clause| certificate.unproved_core.contains(&clause.id));
        let reasons: Vec<String> =
            core.map(|it| format!("{}: {}", it.id, it.reason.as_deref().unwrap_or_default())).collect();
        Err(InputError::new(format!("{} proved no core clause", certificate.target)).hint(reasons.join("; ")))
    }

    /// Whether `target`, or with `None` any target, could not be reached while the others were judged.
    pub fn is_unreachable(&self, target: Option<&str>) -> bool {
        self.results.iter().any(|it| it.is_unreachable && target.is_none_or(|target| *target == *it.target))
    }

    /// Whether some cases never had their turn.
    pub fn is_partial(&self) -> bool {
        self.incomplete || self.is_unreachable(None)
    }

    /// What went wrong with the run itself.
    pub fn run_errors(&self) -> Vec<String> {
        let mut errors = self.errors.clone();
        let unreachable = self.results.iter().filter(|result| result.is_unreachable);
        errors.extend(unreachable.map(|it| format!("{}: {}", it.target, it.reason.as_deref().unwrap_or_default())));
        if self.incomplete {
            errors.push("the run is incomplete: it ended before every case had its turn".into());
        } else if errors.is_empty() {
            errors.extend(self.exit_status().err().map(|error| error.to_string()));
        }
        errors
    }

    /// The status of a run that ended without an error.
    pub fn exit_status(&self) -> Result<u8, InputError> {
        if self.is_unreachable(None) {
            return Ok(3);
        }
        if self.has_unexpected_results() { Ok(1) } else { self.ensure_proved().map(|()| 0) }
    }
}
