//! Gathers results into a report, and their evidence into a verdict for each clause.

use std::collections::HashMap;

use super::model::FORMAT;
use super::{ClauseVerdict, Report, RunInfo, Summary, Verdict};
use crate::error::Error;
use crate::run::CaseResult;
use crate::spec::{self, Spec};

pub(super) const UNTESTED: &str = "no case in this run puts it to the test";

#[derive(Debug, Default)]
pub struct Tally {
    results: Vec<CaseResult>,
    failures: usize,
    errors: Vec<String>,
    verdicts: HashMap<&'static str, (Verdict, Option<String>)>,
}

impl Tally {
    pub fn add(&mut self, mut result: CaseResult) {
        for divergence in result.divergences() {
            let verdict = if divergence.fails() { Verdict::Failed } else { Verdict::Warned };
            if let Some(clause) = spec::clause(divergence.clause.id) {
                self.raise(clause.id, verdict, Some(format!("{}: {}", result.scenario, divergence.message)));
            }
        }
        result.held.iter().for_each(|id| self.raise(id.id, Verdict::Passed, None));
        for (id, reason) in std::mem::take(&mut result.unchecked) {
            self.raise(id.id, Verdict::NotChecked, Some(reason));
        }
        self.failures += usize::from(result.divergence.is_some() && result.known.is_none());
        self.results.push(result);
    }

    /// The results so far that failed, known failures aside.
    pub fn failures(&self) -> usize {
        self.failures
    }

    pub fn add_error(&mut self, error: &Error) {
        self.errors.push(error.to_string());
    }

    fn raise(&mut self, id: &'static str, verdict: Verdict, reason: Option<String>) {
        if self.verdicts.get(id).is_none_or(|standing| standing.0 < verdict) {
            self.verdicts.insert(id, (verdict, reason));
        }
    }

    /// A certificate of `spec` has all of its clauses. Any other clause appears only if it was met.
    pub fn into_report(mut self, run: RunInfo, spec: Option<Spec>, incomplete: bool) -> Report {
        self.results.sort_by_key(|result| result.order);
        for clause in spec.map_or(&[][..], Spec::clauses) {
            self.raise(clause.id, Verdict::NotChecked, Some(UNTESTED.into()));
        }
        let verdict_of = |clause: spec::ClauseId| {
            let (verdict, reason) = self.verdicts.remove(clause.id)?;
            Some(ClauseVerdict { id: clause.id.into(), level: clause.level, verdict, text: clause.text.into(), reason })
        };
        let clauses = spec::clauses().filter_map(verdict_of).collect();
        let (summary, errors, results) = (Summary::of(&self.results), self.errors, self.results);
        Report { format: FORMAT, run, incomplete, summary, errors, stale: Vec::new(), results, clauses }
    }
}
