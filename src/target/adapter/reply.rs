//! An adapter's answer. Every field may be absent or null, and unknown ones are ignored.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::rules::{Charge, Claim, Reason, Side, tree};
use crate::run::{Ending, Observation};

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Reply {
    error: Option<Value>,
    fen: Option<String>,
    legal: Option<Value>,
    check: Option<bool>,
    charge: Option<Charge>,
    /// Here alone null differs from absent: it says that the game goes on.
    #[serde(default, deserialize_with = "present")]
    outcome: Option<Option<WrittenOutcome>>,
    claims: Option<Vec<String>>,
    /// An adapter that knows no optional feature may use the next four names for anything.
    pub key: Option<Value>,
    pub san: Option<Value>,
    pub r#move: Option<Value>,
    pub valid: Option<Value>,
    pub nodes: Option<u64>,
    pub revision: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct WrittenOutcome {
    winner: Option<String>,
    reason: Option<String>,
}

fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl Reply {
    pub fn error(&self) -> Option<String> {
        self.error.as_ref().map(|error| error.as_str().map_or_else(|| error.to_string(), str::to_owned))
    }

    /// Whether it has no part of an observation.
    pub fn is_blank(&self) -> bool {
        let Self { fen, legal, check, charge, outcome, claims, .. } = self;
        matches!((fen, legal, check, charge, outcome, claims), (None, None, None, None, None, None))
    }

    pub fn shows_position(&self) -> bool {
        self.fen.is_some() || self.legal.is_some()
    }

    /// The error says which field is malformed.
    pub fn into_observation(self) -> Result<Observation, &'static str> {
        Ok(Observation {
            fen: self.fen,
            charge: self.charge,
            legal: self
                .legal
                .map(|legal| moves(legal).ok_or("`legal` is neither a list of moves nor a tree"))
                .transpose()?,
            check: self.check,
            key: self.key.map(|key| key.as_str().map_or_else(|| key.to_string(), str::to_owned)),
            outcome: self.outcome.map(|outcome| outcome.map(WrittenOutcome::read).transpose()).transpose()?,
            claims: self.claims.map(|claims| claims.iter().filter_map(|claim| Claim::named(claim)).collect()),
            ..Observation::default()
        })
    }
}

fn moves(legal: Value) -> Option<Vec<String>> {
    match legal {
        Value::Array(items) => {
            items.into_iter().map(|item| if let Value::String(text) = item { Some(text) } else { None }).collect()
        }
        tree => tree::turns(&tree),
    }
}

impl WrittenOutcome {
    fn read(self) -> Result<Ending, &'static str> {
        let winner =
            self.winner.map(|name| Side::named(&name).ok_or("`winner` is not white, black or null")).transpose()?;
        Ok(Ending { winner, reason: self.reason.and_then(|reason| Reason::named(&reason)) })
    }
}
