//! The findings of a report: each fault once, worst first, with its shortest example.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::finding::{Divergence, Grouping, Severity, Shared};
use crate::run::CaseResult;
use crate::spec::{ClauseId, Level};

/// One fault of one target.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Finding {
    /// The same in every run that shows the fault.
    pub id: String,
    pub clause: ClauseId,
    pub level: Level,
    pub message: String,
    /// How many cases show it.
    pub count: usize,
    /// The name of its shortest example.
    pub scenario: String,
    pub target: Arc<str>,
    pub severity: Severity,
    /// Every clause that it breaks.
    pub clauses: BTreeSet<ClauseId>,
    #[serde(default, skip_serializing_if = "Shared::is_empty")]
    pub shared: Shared,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub variants: BTreeSet<String>,
    /// The reason in the list of known failures, if that excuses it wherever it shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    /// Its example, as an index into `results` and one into that result's divergences.
    pub example: (usize, usize),
}

/// Of two examples of a fault, the lesser is shown: a new one, then a file, then the shorter.
pub(super) type ExampleRank = (bool, Level, bool, bool, usize, usize);

pub(super) fn example_rank(result: &CaseResult, found: &Divergence) -> ExampleRank {
    // Without a moment, a timeline cannot show it.
    let length = found.moment.unwrap_or(usize::MAX / 2 + found.step.min(usize::MAX / 2));
    (found.known.is_some(), found.level, found.cause.is_some(), result.file.is_none(), length, result.order)
}

/// Groups the divergences of the results at `indices`, which are all of `target`, and marks each with its finding.
pub(super) fn gather(results: &mut [CaseResult], indices: &[usize], target: &Arc<str>) -> Vec<Finding> {
    let grouping = Grouping::of(indices.iter().flat_map(|&index| results[index].divergences()));
    let mut findings: HashMap<String, (Finding, ExampleRank)> = HashMap::new();
    for &index in indices {
        let result = &mut results[index];
        result.divergences_mut().for_each(|found| found.finding = grouping.id(found));
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for (position, found) in result.divergences().enumerate() {
            let (rank, new) = (example_rank(result, found), || Finding::of(result, found, (index, position), target));
            let (finding, best) = findings.entry(found.finding.clone()).or_insert_with(|| (new(), rank));
            if rank < *best {
                let Finding { clause, message, scenario, known, example, .. } = new();
                *finding = Finding { clause, message, scenario, known, example, ..finding.clone() };
                *best = rank;
            }
            finding.level = finding.level.min(found.level);
            finding.severity = finding.severity.min(found.effective_severity());
            finding.clauses.insert(found.clause);
            finding.shared.narrow(&found.shared);
            finding.variants.extend(found.variants.iter().cloned());
            let count = counts.entry(&found.finding).or_default();
            *count = found.games.map_or((*count).max(1), |games| count.saturating_add(games));
        }
        for (id, count) in counts {
            findings.entry(id.into()).and_modify(|(finding, _)| finding.count = finding.count.saturating_add(count));
        }
    }
    findings.into_values().map(|(finding, _)| finding).collect()
}

/// New before known, then the worst first, then the most widespread.
pub(super) fn rank(findings: &mut [Finding]) {
    findings.sort_by_cached_key(|it| {
        (it.known.is_some(), it.severity, std::cmp::Reverse(it.count), it.id.clone(), Arc::clone(&it.target))
    });
}

impl Finding {
    fn of(result: &CaseResult, found: &Divergence, example: (usize, usize), target: &Arc<str>) -> Self {
        Self {
            id: found.finding.clone(),
            clause: found.clause,
            level: found.level,
            message: match found.message.as_str() {
                "" => format!("expected {}, found {}", found.expected, found.actual),
                message => message.into(),
            },
            count: 0,
            scenario: result.scenario.clone(),
            target: Arc::clone(target),
            severity: found.effective_severity(),
            clauses: BTreeSet::new(),
            shared: found.shared.clone(),
            variants: BTreeSet::new(),
            known: found.known.clone(),
            example,
        }
    }

    pub fn fails(&self) -> bool {
        self.level == Level::Must
    }
}
