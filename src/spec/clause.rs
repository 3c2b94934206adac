use serde::{Deserialize, Serialize};

use crate::rules::ClauseId;

/// One testable statement of a spec.
#[derive(Debug)]
pub struct Clause {
    pub id: ClauseId,
    pub level: Level,
    /// Reads after "id (must): ", so it starts in lower case and has no full stop.
    pub text: &'static str,
    /// A scenario that covers the clause checks it if any of these was compared. With none, the
    /// clause is checked only when a judge says that it saw the evidence.
    pub evidence: &'static [Field],
}

impl Clause {
    pub const fn must(id: ClauseId, text: &'static str) -> Self {
        Self { id, level: Level::Must, text, evidence: &[] }
    }

    pub const fn should(id: ClauseId, text: &'static str) -> Self {
        Self { id, level: Level::Should, text, evidence: &[] }
    }

    pub const fn shown_by(self, evidence: &'static [Field]) -> Self {
        Self { evidence, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The spec states it, and breaking it fails.
    Must,
    /// Advice, or our ruling on an open point. Breaking it warns.
    Should,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Must => "must",
            Self::Should => "should",
        }
    }
}

/// A part of what a target shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    Fen,
    Charge,
    Legal,
    /// Whether a single move was accepted or refused.
    Move,
    Check,
    Outcome,
    Claims,
    Clocks,
    History,
    Perft,
    Leds,
    Serial,
    /// HTTP, stream or MCP messages.
    Wire,
    /// The state of a practice session.
    Session,
    /// Whether the implementation keeps running and answering.
    Process,
    /// Anything that an earlier run recorded.
    Snapshot,
}

impl Field {
    pub fn name(self) -> &'static str {
        match self {
            Self::Fen => "fen",
            Self::Charge => "charge",
            Self::Legal => "legal",
            Self::Move => "move",
            Self::Check => "check",
            Self::Outcome => "outcome",
            Self::Claims => "claims",
            Self::Clocks => "clocks",
            Self::History => "history",
            Self::Perft => "perft",
            Self::Leds => "leds",
            Self::Serial => "serial",
            Self::Wire => "wire",
            Self::Session => "session",
            Self::Process => "process",
            Self::Snapshot => "snapshot",
        }
    }
}
