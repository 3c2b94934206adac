//! An entry of a list of known failures, as it is read, matched and written.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::finding::Divergence;
use crate::run::CaseResult;
use crate::scenario::{Node, Problem, clause_id};
use crate::spec::{ClauseId, Field};
use crate::target::{KINDS, NAMED, TargetName};

const FORMAT: u32 = 1;

/// A divergence is known if it fits every part that the entry gives.
#[derive(Debug, Clone)]
pub struct Entry {
    pub finding: Option<String>,
    /// Beside a `finding`, which may span clauses, it only says what the example should hold.
    pub clause: Option<ClauseId>,
    pub variants: Option<BTreeSet<String>>,
    /// A scenario's name, its path, or the end of its path.
    pub scenario: Option<String>,
    /// A target's whole name, or its kind.
    pub target: Option<String>,
    pub example: Option<Example>,
    pub reason: String,
}

/// Where the finding was seen. Once that case holds, the entry is stale.
#[derive(Debug, Clone)]
pub struct Example {
    pub scenario: String,
    pub field: Field,
    pub seed: Option<u64>,
}

/// The last part of a path, so that a path and its end have one key.
pub fn key_of_scenario(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// The keys of the entries that could name the case of `result`.
pub fn keys_of(result: &CaseResult) -> impl Iterator<Item = &str> {
    result.file.iter().chain([&result.scenario]).map(|name| key_of_scenario(name))
}

impl Entry {
    /// The most particular thing that it names, by which it is looked up.
    pub fn key(&self) -> &str {
        let scenario = self.scenario.as_deref().map(key_of_scenario);
        self.finding.as_deref().or(scenario).or(self.clause.map(|clause| clause.id)).unwrap_or_default()
    }

    pub fn label(&self) -> String {
        let fault = self.finding.as_deref().or(self.clause.map(|clause| clause.id));
        self.scenario.as_deref().into_iter().chain(fault).collect::<Vec<_>>().join(" under ")
    }

    pub fn concerns(&self, result: &CaseResult) -> bool {
        let is_file = |name: &str| {
            result.file.as_deref().is_some_and(|file| Path::new(file).ends_with(name.trim_start_matches("./")))
        };
        let kind = result.target.split('=').next().unwrap_or_default();
        let is_target = |name: &str| *result.target == *name || kind == name;
        self.scenario.as_deref().is_none_or(|name| name == result.scenario || is_file(name))
            && self.target.as_deref().is_none_or(is_target)
    }

    /// `ids` are those that the finding of `found` could have.
    pub fn names(&self, result: &CaseResult, found: &Divergence, ids: &[String]) -> bool {
        let is_the_fault = match &self.finding {
            Some(id) => ids.contains(id),
            None => self.clause.is_none_or(|clause| clause == found.clause),
        };
        is_the_fault && self.concerns(result)
    }

    pub fn covers_variants_of(&self, found: &Divergence) -> bool {
        self.variants.as_ref().is_none_or(|variants| variants.is_superset(&found.variants))
    }

    pub fn add_variants_of(&mut self, found: &Divergence) {
        self.variants.iter_mut().for_each(|variants| variants.extend(found.variants.iter().cloned()));
    }

    fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["finding", "clause", "variants", "scenario", "target", "example", "reason"])?;
        let entry = Self {
            finding: fields.read("finding", read_finding)?,
            clause: fields.read("clause", clause_id)?,
            variants: fields.read("variants", |node| node.items().iter().map(text).collect())?,
            scenario: fields.read("scenario", text)?,
            target: fields.read("target", read_target)?,
            example: fields.read("example", Example::read)?,
            reason: text(fields.require("reason").map_err(|problem| problem.hint("say why the failure is accepted"))?)?,
        };
        if entry.key().is_empty() {
            return Err(node.problem("an entry needs a `finding`, a `clause` or a `scenario`"));
        }
        Ok(entry)
    }

    fn write(self) -> String {
        let fields = [
            ("finding", self.finding.map(Node::from_text)),
            ("clause", self.clause.map(Node::from_text)),
            ("variants", self.variants.map(|variants| Node::from_list(variants.iter().map(Node::from_text)))),
            ("scenario", self.scenario.map(Node::from_text)),
            ("target", self.target.map(Node::from_text)),
            ("example", self.example.map(Example::write)),
            ("reason", Some(Node::from_text(self.reason))),
        ];
        let lines: Vec<String> =
            fields.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?))).collect();
        format!("  - {}\n", lines.join("\n    "))
    }
}

impl Example {
    fn read(node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["scenario", "field", "seed"])?;
        let field =
            |name: &str| Field::deserialize(StrDeserializer::<Error>::new(name)).ok().filter(|&it| it != Field::Other);
        Ok(Self {
            scenario: text(fields.require("scenario")?)?,
            field: fields.require("field")?.parse("a field such as fen or legal", field)?,
            seed: fields.read("seed", Node::number)?,
        })
    }

    fn write(self) -> Node {
        let fields = [("scenario", Node::from_text(self.scenario)), ("field", Node::from_text(self.field.name()))];
        Node::from_map(fields.into_iter().chain(self.seed.map(|seed| ("seed", Node::from_text(seed)))))
    }
}

fn text(node: &Node) -> Result<String, Problem> {
    node.parse("some text", |text| Some(text.to_owned()).filter(|text| !text.is_empty()))
}

fn read_finding(node: &Node) -> Result<String, Problem> {
    node.parse("the id of a finding, such as chess.promotion.choice-1a2b3c", |text| {
        let (_, hash) = text.rsplit_once('-')?;
        (hash.len() == 6 && hex::decode(hash).is_ok()).then(|| text.to_ascii_lowercase())
    })
}

/// A target as reports name it, or its kind alone.
fn read_target(node: &Node) -> Result<String, Problem> {
    let text = node.text()?.trim();
    if text.starts_with(NAMED) {
        return Ok(text.into());
    }
    let (kind, value) = text.split_at(text.find('=').unwrap_or(text.len()));
    let kind = Node::from_text(kind).name_in("target", KINDS).map_err(|problem| Problem { at: node.at, ..problem })?;
    // An earlier release may have left a secret in the name.
    let written = [kind, value].concat();
    Ok(written.parse::<TargetName>().map_or(written, |name| name.as_str().into()))
}

/// Reads `{format, known}`, or a bare list of entries.
pub fn read_all(root: &Node) -> Result<Vec<Entry>, Problem> {
    let mut list = Some(root);
    if root.is_map() {
        let fields = root.fields(&["format", "known"])?;
        fields.check_format(FORMAT)?;
        list = fields.get("known");
    }
    list.into_iter().flat_map(Node::items).map(Entry::read).collect()
}

pub fn write_all(entries: impl Iterator<Item = Entry>) -> String {
    let entries: String = entries.map(Entry::write).collect();
    format!("format: {FORMAT}\nknown:{}\n{entries}", if entries.is_empty() { " []" } else { "" })
}
