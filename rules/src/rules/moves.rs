use std::fmt;

use crate::spec::ClauseId;
use arrayvec::ArrayString;

/// A move of any game in its wire notation: UCI, USI, or a Dice Chess turn (micro-moves joined by
/// a space, and empty for a pass). It may or may not be legal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(ArrayString<24>);

impl Move {
    pub const PASS: Self = Self(ArrayString::new_const());

    /// `None` if `text` is longer than any move.
    pub fn new(text: &str) -> Option<Self> {
        ArrayString::from(text).ok().map(Self)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The squares that the move names, such as `e2` and `e4`, or `7g` and `7f`.
    pub fn squares(&self) -> impl Iterator<Item = &str> {
        let halves = self.0.split(' ').flat_map(|part| [part.get(0..2), part.get(2..4)]);
        halves.flatten().filter(|name| !name.ends_with('*'))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

/// Why the rules forbid something, and the clause that says so.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub clause: ClauseId,
    /// About this very move: "the knight on c3 is pinned to its king".
    pub reason: String,
}

impl Refusal {
    pub fn new(clause: ClauseId, reason: impl Into<String>) -> Self {
        Self { clause, reason: reason.into() }
    }
}
