//! The verdict on each clause for one target, and on the target as a whole.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RunInfo;
use crate::finding::Coverage;
use crate::rules::DiceRevision;
use crate::run::{CaseResult, NOT_CLAIMED};
use crate::spec::{self, ClauseId, Feature, Level, Role, Spec};

pub(super) const UNTESTED: &str = "no case in this run puts it to the test";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClauseVerdict {
    pub id: ClauseId,
    pub level: Level,
    pub verdict: Verdict,
    #[serde(default)]
    pub text: String,
    /// Why it was not checked, or the first case that broke it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// The verdict on one clause. Of two, the greater stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Nothing showed whether the target keeps it.
    NotChecked,
    /// Its situation arose, and the target handled it.
    Passed,
    /// The target broke it, and it is only advice.
    Warned,
    /// The target broke it.
    Failed,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::NotChecked => "not-checked",
            Self::Passed => "passed",
            Self::Warned => "warned",
            Self::Failed => "failed",
        }
    }
}

/// The verdict of a certificate, from the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Certified {
    /// A clause failed, no core clause was proved, or the run is incomplete.
    No,
    /// Nothing failed, but a `must` clause is not checked.
    Partly,
    /// Every `must` clause that binds the target passed.
    Yes,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Certificate {
    pub target: Arc<str>,
    pub certified: Certified,
    /// How many of the spec's clauses bind this target, and how many of those it kept.
    pub binding: usize,
    pub kept: usize,
    /// The spec's core clauses, if the target was asked about them and proved none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unproved_core: Vec<ClauseId>,
    /// Failed clauses that look like rules which the target does not have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seems_to_lack: Vec<ClauseId>,
    pub clauses: Vec<ClauseVerdict>,
}

/// The evidence of all the cases on one target. Reports keep it, so that shards can be joined.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TargetEvidence {
    pub target: Arc<str>,
    pub role: Role,
    pub held: BTreeSet<ClauseId>,
    pub coverage: Coverage,
}

/// The gravest breach of a clause, and whether all its failures look like an absent rule.
struct Broken {
    verdict: Verdict,
    reason: String,
    is_absent: bool,
}

/// Weighs one target's evidence and results.
pub(super) struct Assessment<'a> {
    evidence: &'a TargetEvidence,
    run: &'a RunInfo,
    broken: HashMap<ClauseId, Broken>,
}

impl<'a> Assessment<'a> {
    pub fn new(evidence: &'a TargetEvidence, results: impl Iterator<Item = &'a CaseResult>, run: &'a RunInfo) -> Self {
        let mut broken: HashMap<ClauseId, Broken> = HashMap::new();
        for (result, found) in results.flat_map(|result| result.divergences().map(move |found| (result, found))) {
            let verdict = if found.fails() { Verdict::Failed } else { Verdict::Warned };
            let new = || Broken { verdict, reason: format!("{}: {}", result.scenario, found.message), is_absent: true };
            let standing = broken.entry(found.clause).or_insert_with(new);
            if standing.verdict < verdict {
                *standing = new();
            }
            standing.is_absent &= found.absent || standing.verdict > verdict;
        }
        Self { evidence, run, broken }
    }

    pub fn verdict(&self, clause: ClauseId) -> ClauseVerdict {
        let (verdict, reason) = match (self.broken.get(&clause), self.why_unchecked(clause)) {
            (Some(broken), _) => (broken.verdict, Some(broken.reason.clone())),
            (None, Some(reason)) => (Verdict::NotChecked, Some(reason)),
            (None, None) => (Verdict::Passed, None),
        };
        ClauseVerdict { id: clause, level: clause.level, verdict, text: clause.text.into(), reason }
    }

    /// `None` if its evidence is enough for it to pass.
    fn why_unchecked(&self, clause: ClauseId) -> Option<String> {
        let coverage = &self.evidence.coverage;
        if self.run.lacks.iter().any(|prefix| clause.id.starts_with(prefix)) {
            return Some(NOT_CLAIMED.into());
        }
        if let Some(reason) = coverage.avoided(clause) {
            return Some(reason.into());
        }
        if let Some((feature, reason)) = self.absent_feature(clause).zip(coverage.unchecked.get(&clause)) {
            // A case may have said how the absence was found.
            return Some(if reason.starts_with(&feature.absence()) { reason.clone() } else { feature.absence() });
        }
        if !self.evidence.held.contains(&clause) {
            return Some(coverage.unchecked.get(&clause).map_or(UNTESTED, String::as_str).into());
        }
        // Code that never castles also never castles through check, and that proves nothing.
        let base = clause.refines.first().filter(|_| clause.refines.iter().all(|&base| self.is_missing(base)))?;
        Some(format!("it refines {base}, which the target was not seen to keep"))
    }

    /// Whether the run asked for this rule, and the target did not show that it has it.
    fn is_missing(&self, clause: ClauseId) -> bool {
        match self.broken.get(&clause) {
            Some(broken) => broken.verdict == Verdict::Failed && broken.is_absent,
            None => self.why_unchecked(clause).is_some_and(|reason| reason != UNTESTED),
        }
    }

    /// The optional feature that `clause` is about, unless the target was seen to offer it.
    fn absent_feature(&self, clause: ClauseId) -> Option<Feature> {
        clause.feature.filter(|feature| !self.evidence.coverage.features.contains(feature))
    }

    /// Whether the target must keep `clause` to be certified. With a filter, nobody knows what it offers.
    fn owes(&self, clause: ClauseId) -> bool {
        let was_asked = || self.evidence.coverage.unchecked.contains_key(&clause);
        self.binds(clause) && !(self.absent_feature(clause).is_some() && was_asked())
    }

    pub fn binds(&self, clause: ClauseId) -> bool {
        let is_earlier = self.run.revision.as_deref() == Some(DiceRevision::Earlier.name());
        clause.binds(self.evidence.role) && !(is_earlier && spec::dice::REVISED_ONLY.contains(&clause))
    }

    /// In catalogue order: the clauses that a case met, and in a certificate all of its spec's.
    pub fn clauses(&self, certified: Option<Spec>) -> Vec<ClauseVerdict> {
        let is_listed = |verdict: &ClauseVerdict| match (verdict.verdict, certified) {
            (Verdict::Failed | Verdict::Warned, _) => true,
            _ if !self.binds(verdict.id) => false,
            (Verdict::Passed, _) => true,
            (Verdict::NotChecked, Some(spec)) => spec.has(verdict.id),
            (Verdict::NotChecked, None) => {
                self.evidence.held.contains(&verdict.id) || self.evidence.coverage.unchecked.contains_key(&verdict.id)
            }
        };
        spec::clauses().map(|clause| self.verdict(clause)).filter(is_listed).collect()
    }

    pub fn certificate(&self, spec: Spec, is_complete: bool) -> Certificate {
        let binding: Vec<ClauseId> = spec.clauses().iter().copied().filter(|&clause| self.owes(clause)).collect();
        let is_kept = |clause: &&ClauseId| match self.broken.get(clause) {
            Some(broken) if broken.verdict == Verdict::Failed => false,
            Some(_) if clause.level == Level::Should => true,
            _ => self.why_unchecked(**clause).is_none(),
        };
        let mut unproved_core: Vec<ClauseId> = binding.iter().copied().filter(|clause| clause.is_core).collect();
        // A part of a run may hold no case for them.
        let was_asked = match (self.run.is_sharded(), &self.run.filter) {
            (true, _) => false,
            (false, Some(_)) => unproved_core.iter().any(|&clause| self.is_missing(clause)),
            (false, None) => true,
        };
        if !was_asked || unproved_core.iter().any(|clause| is_kept(&clause)) {
            unproved_core.clear();
        }
        let has_failed = self.broken.values().any(|broken| broken.verdict == Verdict::Failed);
        let kept = binding.iter().filter(is_kept).count();
        let certified = match binding.iter().all(|clause| clause.level == Level::Should || is_kept(&clause)) {
            _ if has_failed || !is_complete || !unproved_core.is_empty() || kept == 0 => Certified::No,
            true => Certified::Yes,
            false => Certified::Partly,
        };
        let seems_absent =
            |clause: &ClauseId| clause.can_be_waived() && self.broken.contains_key(clause) && self.is_missing(*clause);
        Certificate {
            target: Arc::clone(&self.evidence.target),
            certified,
            binding: binding.len(),
            kept,
            unproved_core,
            seems_to_lack: spec::clauses().filter(seems_absent).collect(),
            clauses: self.clauses(Some(spec)),
        }
    }

    /// A message if a clause that `--require` asks for with `requirement` is not checked.
    pub fn unmet(&self, requirement: &str, certified: Option<Spec>) -> Option<String> {
        let required: Vec<ClauseId> = if requirement == Level::Must.name() {
            // Without a certificate, the specs in question are those that the cases cover.
            let met: Vec<ClauseVerdict> = self.clauses(certified);
            let is_in_question = |spec: &Spec| certified.map_or(met.iter().any(|it| spec.has(it.id)), |it| it == *spec);
            let clauses = Spec::all().filter(is_in_question).flat_map(Spec::clauses).copied();
            clauses.filter(|&clause| clause.level == Level::Must && self.owes(clause)).collect()
        } else {
            spec::clauses().filter(|&clause| clause.id.starts_with(requirement) && self.binds(clause)).collect()
        };
        let unchecked: Vec<_> =
            required.iter().filter(|&&it| self.verdict(it).verdict == Verdict::NotChecked).collect();
        let what = match unchecked[..] {
            _ if required.is_empty() => format!("no such clause was checked on this {}", self.evidence.role.name()),
            [] => return None,
            [only] => format!("{only} is not checked"),
            [first, ..] => format!("{first} and {} more are not checked", unchecked.len() - 1),
        };
        Some(format!("--require {requirement} is not met on {}: {what}", self.evidence.target))
    }
}
