//! Gathers results into a report.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::certificate::{Assessment, TargetEvidence};
use super::examples::Examples;
use super::known::KnownFailures;
use super::model::FORMAT;
use super::{ClauseVerdict, Report, RunInfo, Summary, Verdict, findings};
use crate::input::Secrets;
use crate::run::CaseResult;
use crate::spec::{self, ClauseId};
use crate::target::TargetName;

#[derive(Debug, Default)]
pub struct Tally {
    known: Arc<KnownFailures>,
    targets: Vec<TargetEvidence>,
    /// The index in `targets` for each name. Each shard may have a name of its own for one target.
    names: HashMap<Arc<str>, usize>,
    results: Vec<CaseResult>,
    examples: Examples,
    errors: Vec<String>,
    secrets: Secrets,
}

impl Tally {
    pub fn new(targets: &[TargetName], known: Arc<KnownFailures>) -> Self {
        let mut tally = Self { known, secrets: TargetName::secrets_of(targets), ..Self::default() };
        for name in targets {
            let (held, coverage) = Default::default();
            let evidence = TargetEvidence { target: name.as_str().into(), role: name.kind().role(), held, coverage };
            tally.add_evidence(tally.names.get(name.as_str()).copied().unwrap_or(usize::MAX), evidence);
        }
        tally
    }

    /// Joins `evidence` to that of the target at `index`, or makes it a new target's.
    pub(super) fn add_evidence(&mut self, index: usize, evidence: TargetEvidence) {
        self.names.insert(Arc::clone(&evidence.target), index.min(self.targets.len()));
        match self.targets.get_mut(index) {
            Some(target) => {
                target.held.extend(evidence.held);
                target.coverage.extend(evidence.coverage);
            }
            None => self.targets.push(evidence),
        }
    }

    /// What no report may show.
    pub fn secrets(&self) -> &Secrets {
        &self.secrets
    }

    /// Adds a result that has been redacted.
    pub fn add(&mut self, result: CaseResult) {
        self.results.push(result);
        self.take_in(self.results.len() - 1);
    }

    /// Adds the results of a whole run without a second copy of them.
    pub(super) fn add_all(&mut self, results: Vec<CaseResult>) {
        self.results = results;
        (0..self.results.len()).for_each(|index| self.take_in(index));
    }

    fn take_in(&mut self, index: usize) {
        let target = self.index_of(&self.results[index]);
        let result = &mut self.results[index];
        self.known.excuse(result);
        if let Some(target) = self.targets.get_mut(target) {
            target.held.extend(&result.held);
            target.coverage.extend(std::mem::take(&mut result.coverage));
        }
        self.examples.consider_last(&mut self.results[..=index]);
    }

    fn index_of(&self, result: &CaseResult) -> usize {
        self.names.get(&result.target).copied().unwrap_or(0)
    }

    /// Says whether the error is new. Jobs that run side by side meet the same one.
    pub fn add_error(&mut self, error: impl ToString) -> bool {
        let error = error.to_string();
        let is_new = self.errors.last() != Some(&error);
        self.errors.extend(is_new.then_some(error));
        is_new
    }

    pub fn into_report(mut self, run: RunInfo, incomplete: bool) -> Report {
        self.results.sort_by_cached_key(|result| result.order);
        let mut of_target = vec![Vec::new(); self.targets.len().max(1)];
        self.results.iter().enumerate().for_each(|(index, result)| of_target[self.index_of(result)].push(index));

        let spec = run.certified_spec();
        let (mut findings, mut certificates, mut unmet, mut clauses) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (evidence, indices) in self.targets.iter_mut().zip(&of_target) {
            findings.extend(findings::gather(&mut self.results, indices, &evidence.target));
            name_blocking_findings(&mut self.results, indices, evidence);
            let assessment = Assessment::new(evidence, indices.iter().map(|&index| &self.results[index]), &run);
            let is_reached = indices.iter().all(|&index| !self.results[index].is_unreachable);
            let is_complete = is_reached && !incomplete && self.errors.is_empty();
            certificates.extend(spec.map(|spec| assessment.certificate(spec, is_complete)));
            clauses.extend(assessment.clauses(spec));
            // One shard cannot meet a requirement, so `merge` looks at it.
            let required = run.require.iter().filter(|_| !run.is_sharded());
            unmet.extend(required.filter_map(|requirement| assessment.unmet(requirement, spec)));
        }
        findings::rank(&mut findings);
        let mut report = Report {
            format: FORMAT,
            run,
            incomplete,
            summary: Summary::of(&self.results),
            certified: certificates.iter().map(|certificate| certificate.certified).min(),
            errors: self.errors,
            stale: Vec::new(),
            unmet,
            findings,
            clauses: across_targets(clauses, spec.is_some()),
            certificates,
            evidence: self.targets,
            results: self.results,
        };
        report.stale = self.known.stale(&report);
        report
    }
}

/// A case names what blocked it before the run has been grouped, which may give that finding another id.
fn name_blocking_findings(results: &mut [CaseResult], indices: &[usize], evidence: &mut TargetEvidence) {
    let mut renamed = BTreeMap::new();
    for &index in indices {
        let result = &mut results[index];
        let Some(first_id) = result.blocked_by.clone() else { continue };
        let blocking = result.divergences().find(|found| found.signature().id() == first_id);
        if let Some(id) = blocking.map(|found| found.finding.clone()).filter(|id| *id != first_id) {
            renamed.insert(first_id, result.blocked_by.insert(id).clone());
        }
    }
    for reason in evidence.coverage.reasons_mut() {
        renamed.iter().for_each(|(from, to)| *reason = reason.replace(from, to));
    }
}

/// Each clause once, with its gravest verdict. In a certificate a clause passes only if it does on every target.
fn across_targets(mut clauses: Vec<ClauseVerdict>, is_certificate: bool) -> Vec<ClauseVerdict> {
    let places: HashMap<ClauseId, usize> = spec::clauses().zip(0..).collect();
    clauses.sort_by_cached_key(|clause| {
        let yields = is_certificate && clause.verdict == Verdict::Passed;
        (places.get(&clause.id).copied(), yields, std::cmp::Reverse(clause.verdict))
    });
    clauses.dedup_by_key(|clause| clause.id);
    clauses
}
