//! What a script can tell the engine to answer.

use std::time::Duration;

/// How the engine treats one request.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reply {
    pub answer: Answer,
    /// How long it thinks first.
    pub delay: Duration,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Answer {
    /// A legal move, always the same one in the same position.
    #[default]
    Legal,
    /// This UCI move, legal or not.
    Move(String),
    /// A well-formed move that the position does not allow.
    Illegal,
    /// JSON that breaks off before the move.
    Malformed,
    /// This HTTP status, with `success` false.
    Status(u16),
    /// It accepts connections and never answers, retries included, until another reply is scripted.
    Silence,
    /// It refuses connections, retries included, until another reply is scripted.
    Refusal,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, delay: Duration::ZERO }
    }
}
