use std::fmt;
use std::time::Duration;

use crate::finding::Leds;
use crate::rules::{Charge, Claim, Clocks, Outcome, Reason, Referee, Side};

/// What a target shows after an act. A part that is absent is not compared.
#[derive(Debug, Default)]
pub struct Observation {
    /// Whether it took the move that it was offered.
    pub accepted: Option<bool>,
    /// It answered that it does not offer what it was asked for.
    pub unsupported: bool,
    pub fen: Option<String>,
    pub charge: Option<Charge>,
    /// In wire notation, in any order.
    pub legal: Option<Vec<String>>,
    pub check: Option<bool>,
    /// `Some(None)` while the game goes on.
    pub outcome: Option<Option<Ending>>,
    pub claims: Option<Vec<Claim>>,
    /// A library's hash of the position.
    pub key: Option<String>,
    pub clocks: Option<Clocks>,
    /// How far each clock may be from the reference's: zero on virtual time.
    pub clock_tolerance: Duration,
    /// The count that [`Act::Perft`](super::Act::Perft) asked for; after any other act, of legal moves.
    pub nodes: Option<u64>,
    /// The settled LED frame. This and the next two are for timelines and snapshots; judging them
    /// is the session's job.
    pub leds: Option<Leds>,
    /// Serial lines since the last act.
    pub serial: Vec<String>,
    /// Messages since the last act, a line each, without tokens. They are a divergence's proof.
    pub wire: Vec<String>,
    /// The game as it now stands, when the session's own judge has had to follow it: gestures
    /// completed a move, an engine replied, the board was reset. It replaces the reference.
    pub game: Option<Referee>,
}

/// An outcome as a target tells it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Side>,
    /// `None` if the target gives no reason, or one in words of its own.
    pub reason: Option<Reason>,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { winner: outcome.winner, reason: Some(outcome.reason) }
    }
}

impl Ending {
    /// An ending, or the lack of one, in words.
    pub fn describe(ending: Option<impl Into<Self>>) -> String {
        ending.map_or_else(|| "the game goes on".into(), |ending| ending.into().to_string())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.reason) {
            (winner, Some(reason)) => Outcome { winner, reason }.fmt(f),
            (Some(side), None) => write!(f, "{side} wins"),
            (None, None) => f.write_str("a draw"),
        }
    }
}
