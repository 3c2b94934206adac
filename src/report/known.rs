//! Lists of known failures, which let a team gate on new ones.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Report, Verdict};
use crate::finding::Divergence;
use crate::input::InputError;
use crate::run::{CaseResult, Status};
use crate::scenario::{Document, Node, Problem, clause_id};
use crate::spec::ClauseId;
use crate::target::KINDS;

const FORMAT: u32 = 1;

/// A failure is known if it fits every part that the entry gives.
#[derive(Debug, Clone)]
struct Entry {
    clause: Option<ClauseId>,
    /// A scenario's name, its path, or the end of its path.
    scenario: Option<String>,
    /// A target's whole name, or its kind.
    target: Option<String>,
    reason: String,
}

#[derive(Debug, Default)]
pub struct KnownFailures {
    file: String,
    entries: Vec<Entry>,
}

impl KnownFailures {
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let document = Document::open(path)?;
        Ok(Self { file: document.name().into(), entries: document.read(|root| read_entries(&root))? })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn lists(&self, result: &CaseResult, divergence: &Divergence) -> bool {
        self.entry_for(result, divergence).is_some()
    }

    fn entry_for(&self, result: &CaseResult, divergence: &Divergence) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.lists(result, divergence))
    }

    /// Marks a failed result as known, if each of its failures is.
    pub fn excuse(&self, result: &mut CaseResult) {
        let entries: Option<Vec<&Entry>> =
            result.divergences().filter(|found| found.fails()).map(|found| self.entry_for(result, found)).collect();
        result.known = entries.and_then(|entries| Some(entries.first()?.reason.clone()));
    }

    /// A message for each entry that the run has shown to be out of date.
    pub fn stale(&self, report: &Report) -> Vec<String> {
        let message = |entry: &Entry| {
            let what: Vec<&str> =
                entry.scenario.as_deref().into_iter().chain(entry.clause.map(|clause| clause.id)).collect();
            format!("{} is listed in {} but now passes: remove it", what.join(" under "), self.file)
        };
        self.entries.iter().filter(|entry| entry.is_stale(report)).map(message).collect()
    }
}

impl Entry {
    fn concerns(&self, result: &CaseResult) -> bool {
        let is_file = |name: &str| {
            result.file.as_deref().is_some_and(|file| Path::new(file).ends_with(name.trim_start_matches("./")))
        };
        let kind = result.target.split('=').next().unwrap_or_default();
        let is_target = |name: &str| *result.target == *name || kind == name;
        self.scenario.as_deref().is_none_or(|name| name == result.scenario || is_file(name))
            && self.target.as_deref().is_none_or(is_target)
    }

    fn lists(&self, result: &CaseResult, divergence: &Divergence) -> bool {
        self.clause.is_none_or(|clause| clause == divergence.clause) && self.concerns(result)
    }

    fn is_stale(&self, report: &Report) -> bool {
        // Part of a run may miss the one case that fails, unless the entry names that case.
        let is_whole = report.run.shard.is_none_or(|shard| shard.count.get() == 1)
            && report.run.filter.is_none()
            && !report.incomplete;
        let was_checked = |id: ClauseId| {
            report.clauses.iter().any(|clause| clause.id == id.id && clause.verdict != Verdict::NotChecked)
        };
        let was_tested = self.scenario.is_some() || (is_whole && self.clause.is_some_and(was_checked));
        let mut results = report.results.iter().filter(|result| self.concerns(result));
        let still_fails = results.clone().any(|result| result.divergences().any(|found| self.lists(result, found)));
        was_tested && !still_fails && results.any(|result| result.status == Status::Passed)
    }

    fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["clause", "scenario", "target", "reason"])?;
        let text = |node: &Node| node.parse("some text", |text| Some(text.to_owned()).filter(|text| !text.is_empty()));
        let entry = Self {
            clause: fields.read("clause", clause_id)?,
            scenario: fields.read("scenario", text)?,
            target: fields.read("target", read_target)?,
            reason: text(fields.require("reason").map_err(|problem| problem.hint("say why the failure is accepted"))?)?,
        };
        if entry.clause.is_none() && entry.scenario.is_none() {
            return Err(node.problem("an entry needs a `clause` or a `scenario`"));
        }
        Ok(entry)
    }
}

/// A target as reports name it, or its kind alone.
fn read_target(node: &Node) -> Result<String, Problem> {
    let text = node.text()?.trim();
    let (kind, value) = text.split_at(text.find('=').unwrap_or(text.len()));
    let kind = Node::from_text(kind).name_in("target", KINDS).map_err(|problem| Problem { at: node.at, ..problem })?;
    Ok([kind, value].concat())
}

/// Reads `{format, known}`, or a bare list of entries.
fn read_entries(root: &Node) -> Result<Vec<Entry>, Problem> {
    let mut list = Some(root);
    if root.is_map() {
        let fields = root.fields(&["format", "known"])?;
        fields.check_format(FORMAT)?;
        list = fields.get("known");
    }
    list.into_iter().flat_map(Node::items).map(Entry::read).collect()
}

/// The list that makes `report`'s failures known. Entries of `earlier` stay unless they are stale.
pub fn render(report: &Report, earlier: &KnownFailures) -> String {
    let mut entries: Vec<Entry> = earlier.entries.iter().filter(|entry| !entry.is_stale(report)).cloned().collect();
    let several_targets = report.results.iter().map(|result| &result.target).collect::<BTreeSet<_>>().len() > 1;
    for result in &report.results {
        for divergence in result.divergences().filter(|found| found.fails()) {
            if entries.iter().any(|entry| entry.lists(result, divergence)) {
                continue;
            }
            // A certificate's generated games change with the seed, so there the clause alone is listed.
            let clause = crate::spec::clause(divergence.clause.id);
            let scenario = (report.run.command == "run" || clause.is_none()).then(|| result.scenario.clone());
            let target = several_targets.then(|| result.target.to_string());
            entries.push(Entry { clause, scenario, target, reason: divergence.message.clone() });
        }
    }
    let mut text = format!("format: {FORMAT}\nknown:{}\n", if entries.is_empty() { " []" } else { "" });
    for Entry { clause, scenario, target, reason } in entries {
        let fields = [
            ("clause", clause.map(|clause| clause.to_string())),
            ("scenario", scenario),
            ("target", target),
            ("reason", Some(reason)),
        ];
        let lines: Vec<String> =
            fields.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", Node::from_text(value?)))).collect();
        text += &format!("  - {}\n", lines.join("\n    "));
    }
    text
}
