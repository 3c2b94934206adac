//! What changed between two reports.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::terminal::{BAD, DOUBTFUL, FAINT, GOOD, plural, safe};
use super::{Finding, Report, Verdict};
use crate::finding::Divergence;
use crate::run::{CaseResult, Status};

/// How many lines of one section are printed without `--verbose`.
const LISTED: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    NewlyFailing,
    /// An earlier fault had stopped each of its cases before it could show.
    NewlyVisible,
    NewWarning,
    Fixed,
    NoLongerChecked,
    StillThere,
}

#[derive(Debug, Default)]
pub struct Diff(BTreeMap<Change, Vec<String>>);

/// A target, the name of a case, and its number among the cases of that name.
type CaseKey<'a> = (&'a str, &'a str, usize);
type Occurrence<'a> = (CaseKey<'a>, &'a CaseResult, &'a Divergence);

/// A report, arranged for look-ups.
struct Index<'a> {
    report: &'a Report,
    /// The other report's name for a target.
    renamed: Option<(&'a str, &'a str)>,
    cases: BTreeMap<CaseKey<'a>, &'a CaseResult>,
    /// By target and finding.
    occurrences: HashMap<(&'a str, &'a str), Vec<Occurrence<'a>>>,
    /// Each target with the names that its faults go by: see [`names_of`].
    faults: BTreeSet<(&'a str, String)>,
}

impl<'a> Index<'a> {
    fn new(report: &'a Report, renamed: Option<(&'a str, &'a str)>, by_clause: bool) -> Self {
        let (cases, occurrences, faults) = Default::default();
        let mut index = Self { report, renamed, cases, occurrences, faults };
        let mut namesakes: HashMap<(&str, &str), usize> = HashMap::new();
        for result in &report.results {
            let target = index.target(&result.target);
            let number = namesakes.entry((target, &result.scenario)).or_default();
            *number += 1;
            let key = (target, result.scenario.as_str(), *number);
            index.cases.insert(key, result);
            for found in result.divergences() {
                index.occurrences.entry((target, &found.finding)).or_default().push((key, result, found));
                index.faults.extend(names_of(found, by_clause).map(|name| (target, name)));
            }
        }
        index
    }

    /// The shards of a merged report may each have had a server of their own.
    fn target(&self, name: &'a str) -> &'a str {
        let name = if let [only] = &self.report.evidence[..] { &only.target } else { name };
        self.renamed.filter(|(from, _)| *from == name).map_or(name, |(_, to)| to)
    }

    fn occurrences(&self, finding: &'a Finding) -> &[Occurrence<'a>] {
        self.occurrences.get(&(self.target(&finding.target), &finding.id)).map_or(&[], Vec::as_slice)
    }

    fn shows(&self, (key, _, found): &Occurrence<'a>, by_clause: bool) -> bool {
        names_of(found, by_clause).any(|name| self.faults.contains(&(key.0, name)))
    }
}

/// What a fault is matched by. Its finding may take in more signatures in one run than in another.
/// A report of the first release has no kinds, so with one of those only the clause can tell.
fn names_of(found: &Divergence, by_clause: bool) -> impl Iterator<Item = String> {
    let level = found.level.name();
    let names =
        if by_clause { vec![found.clause.to_string()] } else { vec![found.finding.clone(), found.signature().id()] };
    names.into_iter().map(move |name| format!("{name} {level}"))
}

struct Pair<'a> {
    old: Index<'a>,
    new: Index<'a>,
    by_clause: bool,
}

impl<'a> Pair<'a> {
    /// Whether a case of this name is the same game in both reports.
    fn is_comparable(&self, result: &CaseResult) -> bool {
        result.file.is_some() || self.old.report.run.seed == self.new.report.run.seed
    }

    fn of_new(&self, finding: &'a Finding) -> (Change, String) {
        let occurrences = self.new.occurrences(finding);
        let before = |(key, result, _): &Occurrence<'a>| self.old.cases.get(key).filter(|_| self.is_comparable(result));
        let mut relevant = occurrences.iter().filter(|it| it.2.level == finding.level);
        if relevant.any(|occurrence| self.old.shows(occurrence, self.by_clause)) {
            let passed_before =
                |it: &&Occurrence<'a>| it.2.fails() && before(it).is_some_and(|old| old.status == Status::Passed);
            return match occurrences.iter().find(passed_before) {
                Some((_, result, _)) => {
                    (Change::NewlyFailing, format!("{}; it has spread to {}", describe(finding), result.scenario))
                }
                None => (Change::StillThere, describe(finding)),
            };
        }
        let blockers = occurrences.iter().filter_map(|occurrence| {
            let (old, found) = (before(occurrence)?, occurrence.2);
            let stop = old.divergences().find(|it| old.blocked_by.as_ref() == Some(&it.finding));
            let is_earlier = |stop: &&Divergence| (stop.step, stop.moment) < (found.step, found.moment);
            Some(stop.filter(is_earlier).map(|stop| stop.finding.as_str()))
        });
        match blockers.collect::<Option<Vec<_>>>().as_deref() {
            Some([blocker, ..]) => (Change::NewlyVisible, format!("{}; it was behind {blocker}", describe(finding))),
            _ if finding.fails() => (Change::NewlyFailing, describe(finding)),
            _ => (Change::NewWarning, describe(finding)),
        }
    }

    /// `None` if it is still there.
    fn of_old(&self, finding: &'a Finding) -> Option<Change> {
        let occurrences = self.old.occurrences(finding);
        if occurrences.iter().any(|it| it.2.level == finding.level && self.new.shows(it, self.by_clause)) {
            return None;
        }
        let again = occurrences.iter().filter(|it| self.is_comparable(it.1));
        let again: Vec<_> =
            again.filter_map(|(key, old, found)| Some((*old, *self.new.cases.get(key)?, *found))).collect();
        let holds = |&(old, new, found): &(&CaseResult, &CaseResult, &Divergence)| {
            let as_often = new.times_compared(found.field) >= old.compared.get(&found.field).copied().unwrap_or(0);
            let is_unrecorded_pass = self.new.report.is_of_first_release() && new.status == Status::Passed;
            is_unrecorded_pass || (as_often && new.confirms(found.clause, Some(found.field), found.step))
        };
        // `fuzz` keeps no game that failed, so a clean run of as many games is all that can be asked.
        let (old_run, new_run) = (&self.old.report.run, &self.new.report.run);
        let is_clean =
            |result: &CaseResult| result.confirms(finding.clause, occurrences.first().map(|it| it.2.field), usize::MAX);
        let fuzzed_again = old_run.command == "fuzz"
            && (&old_run.command, old_run.seed, old_run.games) == (&new_run.command, new_run.seed, new_run.games)
            && !self.new.report.incomplete
            && self.new.report.results.iter().any(is_clean);
        Some(if again.iter().any(holds) || fuzzed_again { Change::Fixed } else { Change::NoLongerChecked })
    }

    /// What the new result of a case leaves out that the old one compared.
    fn lost(&self, old: &CaseResult, new: Option<&CaseResult>) -> Option<String> {
        let is_fuzz_finding = self.old.report.run.command == "fuzz" && old.divergences().next().is_some();
        let new = match new {
            _ if old.status == Status::Skipped || is_fuzz_finding => return None,
            None => return Some("it is absent from the report".into()),
            Some(new) if new.status == Status::Skipped => return new.reason.clone().or(Some("it was skipped".into())),
            // A new failure explains what came after it.
            Some(new) if new.status == Status::Failed && old.status == Status::Passed => return None,
            Some(_) if self.new.report.is_of_first_release() => return None,
            Some(new) => new,
        };
        let (old_run, new_run) = (&self.old.report.run, &self.new.report.run);
        let counts_match = old_run.seed == new_run.seed && old.file.is_some() | (old_run.suite == new_run.suite);
        let shown_less = old.compared.iter().filter_map(|(field, &before)| match new.times_compared(*field) {
            0 => Some(format!("`{}`", field.name())),
            now => (counts_match && now < before).then(|| format!("`{}` ({now} of {before} times)", field.name())),
        });
        let is_broken = |clause| new.divergences().any(|found| found.clause == clause);
        let unproved = old
            .held
            .iter()
            .filter(|&&clause| self.is_comparable(old) && !new.held.contains(&clause) && !is_broken(clause));
        // Which clauses a judge meets in one case can depend on timing, so those count by their verdicts.
        let unproved = unproved.filter(|clause| !clause.evidence.is_empty()).map(ToString::to_string);
        let lost: Vec<String> = shown_less.chain(unproved).collect();
        (!lost.is_empty()).then(|| format!("it compares less, without {}", lost.join(", ")))
    }
}

fn describe(finding: &Finding) -> String {
    let Finding { id, scenario, target, message, count, .. } = finding;
    format!("{id}: {scenario} on {target}: {message} ({})", plural(*count, "case"))
}

impl Diff {
    pub fn between(old: &Report, new: &Report) -> Self {
        // Two builds of one implementation go by different commands or ports, and are still the pair to compare.
        let [old_targets, new_targets] =
            [old, new].map(|report| report.evidence.iter().map(|it| &*it.target).collect::<BTreeSet<&str>>());
        let (gone, come) = (&old_targets - &new_targets, &new_targets - &old_targets);
        let renamed = gone.first().copied().zip(come.first().copied()).filter(|_| gone.len() == 1 && come.len() == 1);
        let by_clause = old.is_of_first_release() || new.is_of_first_release();
        let pair = Pair { old: Index::new(old, renamed, by_clause), new: Index::new(new, None, by_clause), by_clause };

        let mut changes: Vec<(Change, String)> = new.findings.iter().map(|finding| pair.of_new(finding)).collect();
        changes.extend(old.findings.iter().filter_map(|finding| Some((pair.of_old(finding)?, describe(finding)))));
        let now: HashMap<_, _> = new.clauses.iter().map(|clause| (clause.id, clause)).collect();
        for clause in old.clauses.iter().filter(|clause| clause.verdict != Verdict::NotChecked) {
            let reason = match now.get(&clause.id) {
                Some(now) if now.verdict != Verdict::NotChecked => continue,
                now => now.and_then(|now| now.reason.as_deref()).unwrap_or("it is absent from the report"),
            };
            changes.push((Change::NoLongerChecked, format!("clause {}: {reason}", clause.id)));
        }
        for (key, &result) in &pair.old.cases {
            let lost = pair.lost(result, pair.new.cases.get(key).copied());
            changes.extend(lost.map(|what| (Change::NoLongerChecked, format!("{} on {}: {what}", key.1, key.0))));
        }
        let mut diff = Self::default();
        changes.into_iter().for_each(|(change, line)| diff.0.entry(change).or_default().push(line));
        diff
    }

    pub fn has_regression(&self) -> bool {
        self.0.contains_key(&Change::NewlyFailing)
    }

    /// Whether something is no longer checked, or a fault has come into view.
    pub fn needs_attention(&self) -> bool {
        self.0.contains_key(&Change::NoLongerChecked) || self.0.contains_key(&Change::NewlyVisible)
    }

    pub fn render(&self, verbose: bool) -> String {
        let mut text = String::new();
        for (change, lines) in &self.0 {
            let (style, title) = match change {
                Change::NewlyFailing => (BAD, "newly failing"),
                Change::NewlyVisible => (DOUBTFUL, "newly visible"),
                Change::NewWarning => (DOUBTFUL, "new warnings"),
                Change::Fixed => (GOOD, "fixed"),
                Change::NoLongerChecked => (DOUBTFUL, "no longer checked"),
                Change::StillThere => (FAINT, "still there"),
            };
            text += &format!("{style}{title}{style:#} ({})\n", lines.len());
            let listed = if verbose { lines.len() } else { LISTED };
            lines.iter().take(listed).for_each(|line| text += &format!("  {}\n", safe(line)));
            if lines.len() > listed {
                text += &format!("  and {} more, which --verbose lists\n", lines.len() - listed);
            }
        }
        if self.0.keys().all(|&change| change == Change::StillThere) {
            text += "no differences\n";
        }
        text
    }
}
