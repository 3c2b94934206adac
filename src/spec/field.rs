use serde::{Deserialize, Serialize};

/// A part of what a target shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// A field of a stored report that this release does not know.
    #[serde(other)]
    Other,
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
            Self::Other => "other",
        }
    }
}
