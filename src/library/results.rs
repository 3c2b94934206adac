//! What a run found.

use std::fmt;

use crate::error::Error;
pub use crate::report::{Certified, Verdict};
use crate::report::{Report, terminal};

/// What a [`Run`](super::Run) found. It displays as the terminal report does, without colour.
#[derive(Debug, Clone)]
pub struct Results(pub(super) Report);

/// One fault of one target.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The same in every run that shows the fault.
    pub id: String,
    /// The id of the clause that it breaks.
    pub clause: String,
    /// `false` for a warning.
    pub fails: bool,
    /// What differs, in one line.
    pub message: String,
    /// How many cases show it.
    pub count: usize,
    /// The name of the shortest of those.
    pub scenario: String,
    /// The target, as reports name it.
    pub target: String,
    /// Its reason in the list of known failures.
    pub known: Option<String>,
}

impl Results {
    /// Whether no target diverged, known failures aside.
    pub fn passed(&self) -> bool {
        !self.0.has_unexpected_results()
    }

    /// The verdict of a certificate. `None` for a run of scenarios.
    pub fn certified(&self) -> Option<Certified> {
        self.0.certified
    }

    /// The verdict on the clause with this id, if it binds the target and the run met it.
    pub fn verdict(&self, clause: &str) -> Option<Verdict> {
        self.0.clauses.iter().find(|it| it.id.id == clause).map(|it| it.verdict)
    }

    /// Each fault once, the worst first.
    pub fn findings(&self) -> Vec<Finding> {
        let public = |found: &crate::report::Finding| Finding {
            id: found.id.clone(),
            clause: found.clause.to_string(),
            fails: found.fails(),
            message: found.message.clone(),
            count: found.count,
            scenario: found.scenario.clone(),
            target: found.target.to_string(),
            known: found.known.clone(),
        };
        self.0.findings.iter().map(public).collect()
    }

    /// The JSON report, which has every detail.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A run that has neither failed nor proved anything is an error.
    pub(super) fn ensure_proved(self) -> Result<Self, Error> {
        self.0.exit_status()?;
        Ok(self)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&terminal::plain(&terminal::render(&self.0, false)))
    }
}
