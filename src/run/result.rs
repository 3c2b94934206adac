use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::retry::Retry;
use super::{Moment, Options};
use crate::error::Error;
use crate::finding::{Coverage, Divergence, Evidence, Stop};
use crate::input::Secrets;
use crate::spec::{ClauseId, Field};

/// Why a clause that `--lacks` names is not checked.
pub const NOT_CLAIMED: &str = "the target does not claim it (--lacks)";
/// How much of its timeline a failure keeps, up to its last divergence.
const KEPT_MOMENTS: usize = 1000;
const TRIAL: &str = ", try ";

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
    /// How often each field was compared.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub compared: BTreeMap<Field, u32>,
    /// Whether the target left out, at some act, a field that it showed at another.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_gaps: bool,
    /// The step at which it ended early. A case without steps has 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped_at: Option<usize>,
    /// The id of the finding that ended it early.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<String>,
    /// Doubts about the scenario itself, each with its file and line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// Which try of `--repeat` it is, from 1. Its name then ends in the same number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<usize>,
    /// It stands for all the cases that its target, one of several, could not be reached for.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unreachable: bool,
    /// What crossed the wire, as a log, if `--transcripts` asks for it.
    #[serde(skip)]
    pub transcript: Option<String>,
    #[serde(skip)]
    pub coverage: Coverage,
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
    pub fn conclude(
        covers: &[ClauseId],
        mut evidence: Evidence,
        end: Result<(), Stop>,
        options: &Options,
    ) -> Result<Self, Error> {
        let (mut skipped, mut blocked_by) = (None, None);
        let cut_short = match end {
            Ok(()) => None,
            Err(Stop::Error(error)) => return Err(error),
            Err(Stop::Skip(reason)) => Some(skipped.insert(reason).clone()),
            Err(Stop::Ended(reason)) => {
                evidence.note(&reason);
                Some(reason)
            }
            Err(Stop::Diverged(divergence)) if options.waives(&divergence) => {
                Some(skipped.insert(options.blocked_by(&divergence)).clone())
            }
            Err(Stop::Diverged(divergence)) => {
                let reason = options.blocked_by(&divergence);
                blocked_by = Some(divergence.signature().id());
                evidence.breach(*divergence);
                Some(reason)
            }
        };
        evidence.breaches.retain(|breach| !options.waives(breach));
        evidence.held.retain(|&clause| !options.lacks(clause));
        for &clause in covers {
            if options.lacks(clause) {
                evidence.coverage.unchecked.insert(clause, NOT_CLAIMED.into());
            }
            evidence.not_checked(clause, cut_short.as_deref().unwrap_or("its situation did not arise"));
        }
        let stopped_at = cut_short.is_some().then_some(0);
        let is_checked = |clause: &ClauseId| {
            evidence.held.contains(clause) || evidence.breaches.iter().any(|breach| breach.clause == *clause)
        };
        if evidence.is_empty() {
            skipped = skipped.or(cut_short).or(Some("the target showed nothing that could be compared".into()));
        } else if !covers.iter().any(is_checked) {
            skipped = skipped.or_else(|| evidence.coverage.unchecked.get(covers.first()?).cloned());
        }
        let Evidence { held, mut coverage, notes, mut breaches, comparisons: compared, transcript, .. } = evidence;
        coverage.unchecked.retain(|clause, _| !held.contains(clause));
        // Of several failures, the one that the case was written for leads.
        breaches.sort_by_key(|breach| !covers.contains(&breach.clause));
        let held = held.into_iter().collect();
        let mut result =
            Self { held, compared, stopped_at, blocked_by, coverage, skipped, notes, transcript, ..Self::default() };
        result.add_divergences(breaches);
        Ok(result)
    }

    /// Keeps only the moments that lead to a divergence.
    pub(super) fn trim_timeline(&mut self) {
        let end = self.divergences().filter_map(|found| found.moment).max().map_or(0, |last| last + 1);
        let start = end.saturating_sub(KEPT_MOMENTS);
        self.timeline = self.timeline.drain(start..end).collect();
        self.divergences_mut().for_each(|found| found.moment = found.moment.and_then(|at| at.checked_sub(start)));
    }

    /// Adds those that it lacks, and brings the status and the reason up to date.
    pub fn add_divergences(&mut self, divergences: impl IntoIterator<Item = Divergence>) {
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

    /// Takes `secrets` out of all that may quote the target.
    pub fn redact(&mut self, secrets: &Secrets) {
        if secrets.is_empty() {
            return;
        }
        let Self { reason, divergence, also, timeline, coverage, transcript, .. } = self;
        let found = divergence.as_deref_mut().into_iter().chain(also);
        let quotes = found.flat_map(|it| {
            it.proof.iter_mut().chain([&mut it.message, &mut it.kind, &mut it.expected, &mut it.actual])
        });
        let shown = timeline.iter_mut().map(|moment| &mut moment.shown);
        let lines = shown.flat_map(|it| it.wire.iter_mut().chain(&mut it.serial).chain(&mut it.fen));
        let texts = quotes.chain(lines).chain(reason).chain(transcript).chain(coverage.reasons_mut());
        texts.for_each(|text| secrets.redact(text));
    }

    /// What stands if it gets no second try: its wrong answers, if it has any.
    pub(super) fn without_timeouts(mut self) -> Option<Self> {
        let wrong: Vec<Divergence> = self.divergences().filter(|found| !found.timed_out).cloned().collect();
        (self.divergence, self.also, self.retry, self.blocked_by) = Default::default();
        self.skipped = Some("the target was late, and the case could not be run again".into());
        self.add_divergences(wrong);
        Some(self).filter(|result| result.divergences().next().is_some())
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

    pub fn times_compared(&self, field: Field) -> u32 {
        // The reference is what the others are compared with, so it has every field of the rules right at every act.
        if &*self.target == "rules" && !matches!(field, Field::Leds | Field::Serial | Field::Wire | Field::Snapshot) {
            return u32::MAX;
        }
        self.compared.get(&field).copied().unwrap_or(0)
    }

    /// Whether the case got past `step` and showed there what a fault of `clause` in `field` would spoil.
    pub fn confirms(&self, clause: ClauseId, field: Option<Field>, step: usize) -> bool {
        let was_compared = |field: &Field| self.times_compared(*field) > 0;
        let was_seen = match field {
            Some(Field::Process | Field::Snapshot) => self.status != Status::Skipped,
            // Only a judge can tell whether the situation of such a clause arose.
            _ if clause.evidence.is_empty() => self.held.contains(&clause),
            Some(Field::Fen) if clause.evidence.contains(&Field::Counters) => {
                was_compared(&Field::Counters) && !self.has_gaps
            }
            Some(field) => {
                (was_compared(&field) || self.held.contains(&clause) && field == Field::Wire) && !self.has_gaps
            }
            None => (self.held.contains(&clause) || clause.evidence.iter().any(was_compared)) && !self.has_gaps,
        };
        was_seen && self.stopped_at.is_none_or(|stop| stop > step)
    }

    /// Its name without the number of its try.
    pub fn case_name(&self) -> &str {
        self.scenario.rsplit_once(TRIAL).filter(|_| self.trial.is_some()).map_or(&self.scenario, |(name, _)| name)
    }

    /// Tells the tries of one case apart, for whatever compares results by name.
    pub fn number_trial(&mut self) {
        self.scenario.extend(self.trial.map(|trial| format!("{TRIAL}{trial}")));
    }

    /// The target's name as people read it.
    pub fn target_label(&self) -> String {
        format!("{}{}", self.target, if self.emulated { " (emulated)" } else { "" })
    }
}
