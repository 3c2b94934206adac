//! What divergences with one cause have in common.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::spec::{ClauseId, Level};

/// Divergences with equal signatures belong to one finding.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    pub clause: ClauseId,
    pub level: Level,
    pub kind: String,
}

impl Signature {
    /// The id of its finding. Lists of known failures store it, so the recipe must not change.
    pub fn id(&self) -> String {
        finding_id(self.clause.id, self.level, &self.kind)
    }
}

/// `subject`, then six hex digits that stand for the level and the kind of difference.
pub fn finding_id(subject: &str, level: Level, kind: &str) -> String {
    let hash = Sha256::digest(format!("{subject}\0{}\0{kind}", level.name()));
    format!("{subject}-{}", hex::encode(&hash[..3]))
}

/// How much a fault matters. Findings are listed in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// A crash, a hang or a lost game.
    Fatal,
    /// A wrong position, move, result, clock or message.
    WrongState,
    /// A wrong light or serial line, while the game itself is right.
    WrongSignal,
    Warning,
}
