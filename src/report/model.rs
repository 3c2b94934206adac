//! The report as data. Its JSON form is the contract: fields may be added, never changed.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RunInfo;
use crate::input::{InputError, Legacy, read_text};
use crate::run::{CaseResult, Status};
use crate::spec::Level;

pub(super) const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    #[serde(default)]
    pub run: RunInfo,
    /// The run was interrupted, or a target was lost, before every case had its turn.
    #[serde(default)]
    pub incomplete: bool,
    pub summary: Summary,
    /// Bad input and unreachable targets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<String>,
    /// Known failures that now pass.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<String>,
    pub results: Vec<CaseResult>,
    #[serde(default)]
    pub clauses: Vec<ClauseVerdict>,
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
            warned: count(&|result| result.status == Status::Passed && !result.also.is_empty()),
            known: count(&|result| result.known.is_some()),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClauseVerdict {
    pub id: String,
    pub level: Level,
    pub verdict: Verdict,
    #[serde(default)]
    pub text: String,
    /// Why it was not checked, or the first case that broke it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Of two verdicts on one clause, the greater stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    NotChecked,
    Passed,
    Warned,
    Failed,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::NotChecked => "not-checked",
            Self::Passed => "passed",
            Self::Warned => "warned",
            Self::Failed => "failed",
        }
    }
}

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
        serde_json::from_str(&text).map_err(malformed)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Whether anything failed that is not a known failure, or a known failure now passes.
    pub fn has_news(&self) -> bool {
        self.summary.failed > self.summary.known || !self.stale.is_empty()
    }

    /// A run that compared nothing has shown nothing, so it is an error and not a pass.
    pub fn ensure_compared(&self) -> Result<(), InputError> {
        let hint = match (&self.run.filter, self.results.first()) {
            _ if !self.compared_nothing() => return Ok(()),
            (_, Some(result)) => format!(
                "every case was skipped, the first because {}",
                result.reason.as_deref().unwrap_or("it was empty")
            ),
            (Some(filter), None) => format!("no case matches the filter `{filter}`"),
            (None, None) => "there were no cases to run".into(),
        };
        Err(InputError::new("nothing was compared").hint(hint))
    }

    /// A case of a certificate may be skipped for its own clause, and still show others.
    pub fn compared_nothing(&self) -> bool {
        let proved = self.run.command == "certify" && self.clauses.iter().any(|it| it.verdict == Verdict::Passed);
        self.summary.passed + self.summary.failed == 0 && !proved
    }
}
