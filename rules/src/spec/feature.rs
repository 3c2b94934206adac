//! What a rules library may offer beyond playing moves.

use serde::{Deserialize, Serialize};

/// An optional part of the adapter protocol. Its clauses bind only a library that offers it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Feature {
    San,
    Parse,
    Undo,
    Key,
    Validate,
    Record(RecordFormat),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordFormat {
    Pgn,
    Kif,
    Csa,
}

impl Feature {
    pub const PGN: Self = Self::Record(RecordFormat::Pgn);
    pub const KIF: Self = Self::Record(RecordFormat::Kif);
    pub const CSA: Self = Self::Record(RecordFormat::Csa);

    /// Why its clauses are not checked on a library without it.
    pub fn absence(self) -> String {
        let what = match self {
            Self::San => "`san`".into(),
            Self::Parse => "`parse`".into(),
            Self::Undo => "`undo`".into(),
            Self::Key => "`key`".into(),
            Self::Validate => "`validate`".into(),
            Self::Record(format) => format!("`record` for {}", format.name().to_uppercase()),
        };
        format!("the adapter does not offer {what}")
    }
}

impl RecordFormat {
    pub const ALL: [Self; 3] = [Self::Pgn, Self::Kif, Self::Csa];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Kif => "kif",
            Self::Csa => "csa",
        }
    }
}
