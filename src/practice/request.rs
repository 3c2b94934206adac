//! What a practice session can be asked to do.

use serde::{Deserialize, Serialize};

use crate::scenario::practice::{Day, Difficulty, SideChoice};

/// An operation of the adapter protocol on a practice session. Each is answered with the session's state.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
pub enum Request {
    /// Empty the storage and open Practice.
    Practice {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
        #[serde(default)]
        side: SideChoice,
        #[serde(default)]
        level: Difficulty,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fen: Option<String>,
    },
    /// The player's move, and then the computer's reply.
    Decide {
        r#move: String,
    },
    Hint,
    Undo,
    Restart,
    Fresh,
    Reload,
    Daily {
        date: Day,
    },
    Resume,
    Resign,
    /// Any operation that is not a practice session's.
    #[serde(other, skip_serializing)]
    Other,
}
