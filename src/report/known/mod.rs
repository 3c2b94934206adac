//! Lists of known failures, which let a team gate on new ones.

mod entry;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::{Finding, Report, Verdict};
use crate::finding::{Divergence, possible_ids};
use crate::input::{InputError, excerpt};
use crate::run::{CaseResult, Status};
use crate::scenario::Document;
use crate::spec::{self, Field};
use entry::{Entry, Example};

#[derive(Debug, Default)]
pub struct KnownFailures {
    /// Each list that was read, and the index after its last entry.
    files: Vec<(String, usize)>,
    entries: Vec<Entry>,
    /// The entries under each [`Entry::key`].
    by_key: HashMap<String, Vec<usize>>,
}

impl KnownFailures {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let mut known = Self::default();
        known.add(path, None)?;
        Ok(known)
    }

    /// Adds the list at `path`. With a `target`, its entries excuse no other.
    pub fn add(&mut self, path: &Path, target: Option<&str>) -> Result<(), InputError> {
        let document = Document::open(path)?;
        for entry in document.read(|root| entry::read_all(&root))? {
            self.by_key.entry(entry.key().into()).or_default().push(self.entries.len());
            self.entries.push(Entry { target: target.map(str::to_owned).or(entry.target), ..entry });
        }
        self.files.push((document.name().into(), self.entries.len()));
        Ok(())
    }

    /// The entries that name the fault of `found`, whichever of its variants they excuse.
    fn naming(&self, result: &CaseResult, found: &Divergence) -> BTreeSet<usize> {
        if self.entries.is_empty() {
            return BTreeSet::new();
        }
        let ids = possible_ids(found);
        let keys = ids.iter().map(String::as_str).chain(entry::keys_of(result)).chain([found.clause.id]);
        let candidates = keys.filter_map(|key| self.by_key.get(key)).flatten().copied();
        candidates.filter(|&index| self.entries[index].names(result, found, &ids)).collect()
    }

    fn reason_for(&self, result: &CaseResult, found: &Divergence) -> Option<String> {
        let mut entries = self.naming(result, found).into_iter().map(|index| &self.entries[index]);
        entries.find(|entry| entry.covers_variants_of(found)).map(|entry| entry.reason.clone())
    }

    /// Marks each divergence that the list excuses, and the result if those are all its failures.
    pub fn excuse(&self, result: &mut CaseResult) {
        let reasons: Vec<_> = result.divergences().map(|found| self.reason_for(result, found)).collect();
        result.divergences_mut().zip(reasons).for_each(|(found, reason)| found.known = reason);
        let all_known = result.divergences().all(|found| found.known.is_some() || !found.fails());
        result.known = result.divergence.as_ref().filter(|_| all_known).and_then(|first| first.known.clone());
    }

    /// A message for each entry that the run has shown to be out of date.
    pub fn stale(&self, report: &Report) -> Vec<String> {
        let message = |index: usize| {
            let file = self.files.iter().find(|(_, end)| index < *end).map_or("", |(name, _)| name);
            format!("{} is listed in {file} but now passes: remove it", self.entries[index].label())
        };
        self.stale_entries(report).into_iter().map(message).collect()
    }

    /// An entry is stale if nothing fits it, though its situation was reached and held.
    fn stale_entries(&self, report: &Report) -> BTreeSet<usize> {
        if self.entries.is_empty() {
            return BTreeSet::new();
        }
        let mut cases: HashMap<&str, Vec<&CaseResult>> = HashMap::new();
        let mut used = HashSet::new();
        for result in &report.results {
            let held = result.held.iter().map(|clause| clause.id);
            entry::keys_of(result).chain(held).for_each(|key| cases.entry(key).or_default().push(result));
            used.extend(result.divergences().flat_map(|found| self.naming(result, found)));
        }
        let passed: HashSet<_> =
            report.clauses.iter().filter(|it| it.verdict != Verdict::NotChecked).map(|it| it.id).collect();
        // Part of a run may miss the one case that fails, unless the entry is for that case alone.
        let is_whole = !report.run.is_sharded() && report.run.filter.is_none() && !report.is_partial();
        let is_stale = |entry: &Entry| {
            let under = |key: &str| cases.get(key).into_iter().flatten().filter(|result| entry.concerns(result));
            match (&entry.scenario, &entry.example, entry.clause) {
                (Some(name), example, clause) => under(entry::key_of_scenario(name)).any(|result| {
                    let field = example.as_ref().map(|example| example.field);
                    let is_whole_pass = result.status == Status::Passed && result.stopped_at.is_none();
                    clause.map_or(is_whole_pass, |clause| result.confirms(clause, field, usize::MAX))
                }),
                (None, Some(example), Some(clause)) => {
                    let mut results = under(entry::key_of_scenario(&example.scenario));
                    is_whole
                        && example.seed.is_none_or(|seed| seed == report.run.seed)
                        && results.any(|it| {
                            it.scenario == example.scenario && it.confirms(clause, Some(example.field), usize::MAX)
                        })
                }
                (None, _, clause) => {
                    is_whole
                        && clause.is_some_and(|clause| passed.contains(&clause) && under(clause.id).next().is_some())
                }
            }
        };
        (0..self.entries.len()).filter(|index| !used.contains(index) && is_stale(&self.entries[*index])).collect()
    }
}

/// The list that makes `report`'s findings known. Entries of `earlier` stay unless they are stale.
pub fn render(report: &Report, earlier: &KnownFailures) -> String {
    let stale = earlier.stale_entries(report);
    let mut entries: Vec<Option<Entry>> = earlier
        .entries
        .iter()
        .enumerate()
        .map(|(index, entry)| (!stale.contains(&index)).then(|| entry.clone()))
        .collect();
    let mut unlisted: HashSet<(&str, &str)> = HashSet::new();
    for result in &report.results {
        for found in result.divergences() {
            match earlier.naming(result, found).first().and_then(|&index| entries[index].as_mut()) {
                Some(entry) => entry.add_variants_of(found),
                None => _ = unlisted.insert((&found.finding, &result.target)),
            }
        }
    }
    let is_unlisted = |finding: &&Finding| {
        let example_target = report.example(finding).map(|(result, _)| &*result.target);
        example_target.into_iter().chain([&*finding.target]).any(|target| unlisted.contains(&(&finding.id, target)))
    };
    let new = report.findings.iter().filter(is_unlisted).map(|finding| entry_for(finding, report));
    entry::write_all(entries.into_iter().flatten().chain(new))
}

fn entry_for(finding: &Finding, report: &Report) -> Entry {
    let example = report.example(finding).map(|(result, found)| Example {
        scenario: result.scenario.clone(),
        field: found.field,
        // Another seed gives another game of the same name.
        seed: (result.file.is_none() && found.field != Field::Wire).then_some(report.run.seed),
    });
    Entry {
        finding: Some(finding.id.clone()),
        clause: spec::clause(finding.clause.id),
        variants: Some(finding.variants.clone()).filter(|variants| !variants.is_empty()),
        scenario: None,
        target: (report.evidence.len() > 1).then(|| finding.target.to_string()),
        example,
        reason: excerpt(&finding.message, 160).into_owned(),
    }
}
