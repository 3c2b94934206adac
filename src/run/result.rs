use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Moment;
use super::retry::Retry;
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::spec::ClauseId;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    #[default]
    Skipped,
}

/// How one scenario, or one case of a certificate, went on one target.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CaseResult {
    pub scenario: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub target: Arc<str>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub emulated: bool,
    pub status: Status,
    /// Why it failed or was skipped, or what a pass left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The first breach of a `must` clause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub divergence: Option<Box<Divergence>>,
    /// Any further breaches, and warnings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Divergence>,
    /// The reason given for it in the list of known failures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// The command that repeats it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub again: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<Moment>,
    /// The place of its job in the whole run, by which shards are merged.
    #[serde(default)]
    pub order: usize,
    #[serde(default)]
    pub millis: u64,
    /// The clauses that it checked and that held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<ClauseId>,
    #[serde(skip)]
    pub unchecked: Vec<(ClauseId, String)>,
    /// Why it counts as skipped unless it fails.
    #[serde(skip)]
    pub skipped: Option<String>,
    #[serde(skip)]
    pub notes: Vec<String>,
    /// Present while a timeout awaits its second try.
    #[serde(skip)]
    pub retry: Option<Retry>,
}

impl CaseResult {
    /// Weighs the evidence of a case that was written to check `covers`, and that ended with `end`.
    /// It passes only if one of those clauses held; with none, if anything was compared.
    pub fn conclude(covers: &[ClauseId], mut evidence: Evidence, end: Result<(), Stop>) -> Result<Self, Error> {
        let mut skipped = None;
        let cut_short = match end {
            Ok(()) => None,
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Skip(reason)) => Some(skipped.insert(reason).clone()),
            Err(Stop::Ended(reason)) => {
                evidence.note(&reason);
                Some(reason)
            }
            Err(Stop::Diverged(divergence)) => {
                let reason = format!("blocked by the finding {}", divergence.signature().id());
                evidence.breach(*divergence);
                Some(reason)
            }
        };
        for &clause in covers {
            evidence.not_checked(clause, cut_short.clone().unwrap_or_else(|| lacks_evidence(clause)));
        }
        let is_checked = |clause: &ClauseId| {
            evidence.held.contains(clause) || evidence.breaches.iter().any(|breach| breach.clause == *clause)
        };
        if evidence.is_empty() {
            skipped = skipped.or(cut_short).or(Some("the target showed nothing that could be compared".into()));
        } else if !covers.iter().any(is_checked) {
            skipped = skipped.or_else(|| evidence.unchecked.get(covers.first()?).cloned());
        }
        let Evidence { held, mut unchecked, notes, mut breaches, .. } = evidence;
        unchecked.retain(|clause, _| !held.contains(clause));
        // Of several failures, the one that the case was written for leads.
        breaches.sort_by_key(|breach| !covers.contains(&breach.clause));
        let (held, unchecked) = (held.into_iter().collect(), unchecked.into_iter().collect());
        let mut result = Self { held, unchecked, skipped, notes, ..Self::default() };
        result.add_divergences(breaches);
        Ok(result)
    }

    /// Adds those that it lacks, and brings the status and the reason up to date.
    pub(super) fn add_divergences(&mut self, divergences: impl IntoIterator<Item = Divergence>) {
        for divergence in divergences {
            match &self.divergence {
                _ if self.divergences().any(|seen| seen.repeats(&divergence)) => {}
                None if divergence.fails() => self.divergence = Some(divergence.into()),
                _ => self.also.push(divergence),
            }
        }
        (self.status, self.reason) = match (&self.divergence, &self.skipped) {
            (Some(divergence), _) => (Status::Failed, Some(divergence.message.clone())),
            (None, Some(reason)) => (Status::Skipped, Some(reason.clone())),
            (None, None) => (Status::Passed, Some(self.notes.join("; ")).filter(|notes| !notes.is_empty())),
        };
    }

    /// Gives it a second try, with nothing else running, if the target ran out of time.
    pub(super) fn with_retry(mut self, retry: impl FnOnce() -> Retry) -> Self {
        let is_late = self.divergences().any(|found| found.timed_out);
        self.retry = is_late.then(retry);
        self
    }

    /// Every breach and warning, the first failure first.
    pub fn divergences(&self) -> impl Iterator<Item = &Divergence> {
        self.divergence.as_deref().into_iter().chain(&self.also)
    }

    pub fn divergences_mut(&mut self) -> impl Iterator<Item = &mut Divergence> {
        self.divergence.as_deref_mut().into_iter().chain(&mut self.also)
    }

    /// The target's name as people read it.
    pub fn target_label(&self) -> String {
        format!("{}{}", self.target, if self.emulated { " (emulated)" } else { "" })
    }
}

fn lacks_evidence(clause: ClauseId) -> String {
    let fields: Vec<_> = clause.evidence.iter().map(|field| field.name()).collect();
    if fields.is_empty() {
        return "the target never showed the evidence for it".into();
    }
    format!("the target does not show {}", fields.join(" or "))
}
