//! What changed between two reports.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::terminal::{BAD, DOUBTFUL, GOOD, safe};
use super::{Report, Verdict};
use crate::run::{CaseResult, Status};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    NewlyFailing,
    Fixed,
    Changed,
    NoLongerChecked,
}

/// How a case or a clause stands in one report.
#[derive(Debug, Clone, PartialEq)]
struct Standing {
    verdict: Verdict,
    /// What identifies the failure. Line numbers and timings are left out, as edits move them.
    cause: Vec<String>,
    detail: String,
    label: String,
}

/// What is paired up between two reports. Cases are listed before clauses.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// `number` tells apart cases of one name.
    Case {
        name: String,
        target: String,
        number: usize,
    },
    Clause(String),
}

#[derive(Debug)]
pub struct Diff(BTreeMap<Change, Vec<String>>);

impl Diff {
    pub fn between(old: &Report, new: &Report) -> Self {
        // Two builds of one implementation go by different commands or ports, and are still the pair to compare.
        let targets =
            |report: &Report| report.results.iter().map(|result| result.target.to_string()).collect::<BTreeSet<_>>();
        let (old_targets, new_targets) = (targets(old), targets(new));
        let only = |ours: &BTreeSet<String>, theirs| ours.difference(theirs).cloned().collect::<Vec<_>>();
        let renamed = match (&only(&old_targets, &new_targets)[..], &only(&new_targets, &old_targets)[..]) {
            ([from], [to]) => Some((from.clone(), to.clone())),
            _ => None,
        };
        let (old, new) = (standings(old, renamed), standings(new, None));
        let mut changes: BTreeMap<Change, Vec<String>> = BTreeMap::new();
        for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
            if let Some((change, line)) = change(old.get(key), new.get(key)) {
                changes.entry(change).or_default().push(line);
            }
        }
        Self(changes)
    }

    pub fn has_regression(&self) -> bool {
        self.0.contains_key(&Change::NewlyFailing)
    }

    pub fn has_lost_checks(&self) -> bool {
        self.0.contains_key(&Change::NoLongerChecked)
    }
}

fn change(old: Option<&Standing>, new: Option<&Standing>) -> Option<(Change, String)> {
    use Verdict::{Failed, NotChecked, Passed, Warned};
    let verdict = |standing: Option<&Standing>| standing.map_or(NotChecked, |standing| standing.verdict);
    let detail = |standing: Option<&Standing>| {
        standing.map_or("absent from the report".into(), |standing| standing.detail.clone())
    };
    let (change, detail) = match (verdict(old), verdict(new)) {
        (NotChecked, NotChecked | Passed) | (Passed, Passed) => return None,
        (Failed, Failed) | (Warned, Warned) if old?.cause == new?.cause => return None,
        (Failed, Failed) | (_, Warned) => (Change::Changed, format!("{} (was: {})", detail(new), detail(old))),
        (_, Failed) => (Change::NewlyFailing, detail(new)),
        (_, NotChecked) => (Change::NoLongerChecked, detail(new)),
        (_, Passed) => (Change::Fixed, format!("was: {}", detail(old))),
    };
    Some((change, format!("{}: {detail}", new.or(old)?.label)))
}

fn standings(report: &Report, renamed: Option<(String, String)>) -> BTreeMap<Key, Standing> {
    let mut all = BTreeMap::new();
    let mut namesakes: BTreeMap<(&str, &str), usize> = BTreeMap::new();
    for result in &report.results {
        let target = renamed.iter().find(|(from, _)| *from == *result.target).map_or(&*result.target, |(_, to)| to);
        let name = report.run.fuzzed_clause(result).unwrap_or(&result.scenario);
        let count = namesakes.entry((name, &result.target)).or_default();
        *count += 1;
        all.insert(Key::Case { name: name.into(), target: target.into(), number: *count }, standing(result));
    }
    for clause in &report.clauses {
        let detail = clause.reason.clone().unwrap_or_else(|| clause.verdict.name().into());
        let standing =
            Standing { verdict: clause.verdict, cause: Vec::new(), detail, label: format!("clause {}", clause.id) };
        all.insert(Key::Clause(clause.id.clone()), standing);
    }
    all
}

fn standing(result: &CaseResult) -> Standing {
    let verdict = match result.status {
        Status::Failed => Verdict::Failed,
        Status::Skipped => Verdict::NotChecked,
        Status::Passed if result.also.is_empty() => Verdict::Passed,
        Status::Passed => Verdict::Warned,
    };
    let detail = match result.divergences().next() {
        Some(found) if found.message.is_empty() => {
            format!("{}: expected {}, found {}", found.clause, found.expected, found.actual)
        }
        Some(found) => format!("{}: {}", found.clause, found.message),
        None => result.reason.clone().unwrap_or_else(|| verdict.name().into()),
    };
    let cause = result.divergences().map(|found| {
        let is_timed = found.field == crate::spec::Field::Clocks || !found.proof.is_empty();
        format!("{} {} {} {}", found.step, found.clause, found.field.name(), if is_timed { "" } else { &found.actual })
    });
    Standing {
        verdict,
        cause: cause.collect(),
        detail,
        label: format!("{} on {}", result.scenario, result.target_label()),
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "no differences");
        }
        for (change, lines) in &self.0 {
            let (style, title) = match change {
                Change::NewlyFailing => (BAD, "newly failing"),
                Change::Fixed => (GOOD, "fixed"),
                Change::Changed => (DOUBTFUL, "changed"),
                Change::NoLongerChecked => (DOUBTFUL, "no longer checked"),
            };
            writeln!(f, "{style}{title}{style:#} ({})", lines.len())?;
            lines.iter().try_for_each(|line| writeln!(f, "  {}", safe(line)))?;
        }
        Ok(())
    }
}
