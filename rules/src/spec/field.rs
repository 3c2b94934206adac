use serde::{Deserialize, Serialize};

/// A part of what a target shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Field {
    Fen,
    /// The halfmove clock and the move number, which a FEN may leave out.
    Counters,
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
    /// A library's hash of the position.
    Key,
    /// How a library writes or reads a move.
    San,
    /// Whether a library takes a written position for a possible one.
    Validity,
    /// What a library reads from a game record.
    Record,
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
            Self::Counters => "counters",
            Self::Charge => "charge",
            Self::Legal => "legal",
            Self::Move => "move",
            Self::Check => "check",
            Self::Outcome => "outcome",
            Self::Claims => "claims",
            Self::Clocks => "clocks",
            Self::History => "history",
            Self::Perft => "perft",
            Self::Key => "key",
            Self::San => "san",
            Self::Validity => "validity",
            Self::Record => "record",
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

/// A set of fields.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Fields(u32);

impl Fields {
    pub const ALL: Self = Self(u32::MAX);

    pub fn insert(&mut self, field: Field) {
        self.0 |= 1 << field as u32;
    }

    pub fn remove(&mut self, field: Field) {
        self.0 &= !(1 << field as u32);
    }

    pub fn has(self, field: Field) -> bool {
        self.0 & 1 << field as u32 != 0
    }

    pub fn has_any(self, fields: &[Field]) -> bool {
        fields.iter().any(|&field| self.has(field))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
