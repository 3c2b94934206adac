use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Moment;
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
    /// The clauses that it checked and that held. These two feed the certificate.
    #[serde(skip)]
    pub held: Vec<ClauseId>,
    #[serde(skip)]
    pub unchecked: Vec<(ClauseId, String)>,
}

impl CaseResult {
    /// Weighs the evidence of a case that covers `covers` and that ended with `end`.
    pub fn conclude(covers: &[ClauseId], mut evidence: Evidence, end: Result<(), Stop>) -> Result<Self, Error> {
        let mut skipped = None;
        // Why the clauses that the case covers were not reached.
        let cut_short = match end {
            Ok(()) => None,
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Skip(reason)) => Some(skipped.insert(reason).clone()),
            Err(Stop::Ended(reason)) => {
                evidence.note(&reason);
                Some(reason)
            }
            Err(Stop::Diverged(divergence)) => {
                let reason = format!("its case stopped at a breach of {}", divergence.clause);
                evidence.breach(*divergence);
                Some(reason)
            }
        };
        for &clause in covers {
            match &cut_short {
                Some(reason) => evidence.not_checked(clause, reason),
                None if clause.evidence.iter().any(|&field| evidence.has_compared(field)) => evidence.held(clause),
                None if evidence.held.contains(&clause) => {}
                None => evidence.not_checked(clause, lacks_evidence(clause)),
            }
        }
        if skipped.is_none() && evidence.is_empty() {
            skipped = Some(cut_short.unwrap_or_else(|| "the target showed nothing that could be compared".into()));
        }
        let Evidence { held, unchecked, notes, mut breaches, .. } = evidence;
        // Of several failures, the one that the case was written for leads.
        let failures = breaches.iter().enumerate().filter(|(_, breach)| breach.fails());
        let leading = failures.min_by_key(|(_, breach)| !covers.contains(&breach.clause)).map(|(index, _)| index);
        let divergence = leading.map(|index| Box::new(breaches.remove(index)));
        let (status, reason) = match (&divergence, skipped) {
            (Some(divergence), _) => (Status::Failed, Some(divergence.message.clone())),
            (None, Some(reason)) => (Status::Skipped, Some(reason)),
            (None, None) => (Status::Passed, Some(notes.join("; ")).filter(|notes| !notes.is_empty())),
        };
        Ok(Self {
            status,
            reason,
            divergence,
            also: breaches,
            held: held.into_iter().filter(|_| status != Status::Skipped).collect(),
            unchecked: unchecked.into_iter().collect(),
            ..Self::default()
        })
    }

    /// Every breach and warning, the first failure first.
    pub fn divergences(&self) -> impl Iterator<Item = &Divergence> {
        self.divergence.as_deref().into_iter().chain(&self.also)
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
