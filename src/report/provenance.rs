//! Where a report comes from.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::rules::DiceRevision;
use crate::run::{Options, Shard};
use crate::scenario::Source;
use crate::spec::{self, Spec};
use crate::target::TargetName;

/// What was run, precisely enough to repeat it and to tell a foreign shard.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunInfo {
    /// touchmove's own.
    pub version: String,
    /// `run`, `certify` or `fuzz`.
    pub command: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spec: Option<String>,
    pub targets: Vec<String>,
    pub seed: u64,
    /// The SHA-256 of the scenarios and the clause catalogue.
    pub suite: String,
    /// How many jobs all shards have between them.
    pub jobs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<usize>,
    /// Of the Dice Chess rules, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub slow: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub require: Vec<String>,
}

impl RunInfo {
    /// All but the suite's hash, which is worth its cost only if the report is kept.
    pub fn new(command: &str, spec: Option<Spec>, targets: &[TargetName], jobs: usize, options: &Options) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            command: command.into(),
            spec: spec.map(|spec| spec.name().into()),
            targets: targets.iter().map(|name| name.as_str().into()).collect(),
            seed: options.seed,
            suite: String::new(),
            jobs,
            filter: options.filter.clone(),
            shard: options.shard,
            games: options.games,
            revision: (options.revision != DiceRevision::default()).then(|| options.revision.name().into()),
            slow: options.slow,
            lacks: options.lacks.clone(),
            require: Vec::new(),
        }
    }

    /// The spec, if the run is a certificate.
    pub fn certified_spec(&self) -> Option<Spec> {
        Spec::all().find(|spec| self.command == "certify" && self.spec.as_deref() == Some(spec.name()))
    }

    pub fn is_sharded(&self) -> bool {
        self.shard.is_some_and(|shard| shard.count.get() > 1)
    }

    /// "certify chess on adapter=./mine"
    pub fn title(&self) -> String {
        let spec = self.spec.iter().map(|spec| format!(" {spec}")).collect::<String>();
        format!("{}{spec} on {}", self.command, self.targets.join(", "))
    }
}

/// Paths are left out, since each machine of a sharded run has its own.
pub fn suite_hash(sources: &[Source]) -> String {
    let mut hash = Sha256::new();
    for clause in spec::clauses() {
        hash.update(format!("{} {} {}\0", clause.id, clause.level.name(), clause.text));
    }
    for document in sources.iter().filter_map(|source| source.document().ok()) {
        hash.update(document.text());
        hash.update([0]);
    }
    hex::encode(hash.finalize())
}
