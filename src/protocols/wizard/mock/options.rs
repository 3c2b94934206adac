//! How a mock is set up.

use std::time::Duration;

use crate::rules::{Game, Setup, Side};

#[derive(Debug, Clone)]
pub struct Options {
    /// Wizard chess, or classic chess.
    pub game: Game,
    pub seed: u64,
    /// How long a guest searches alone before a stand-in turns up, and the side that it takes.
    pub stand_in_after: Option<Duration>,
    pub stand_in_side: Side,
    /// How long the house's players take over a move. Without it, they wait to be told what to do.
    pub thinking: Option<Duration>,
}

impl Options {
    pub fn new(game: Game, seed: u64) -> Self {
        // Short, but long enough that the answer to a move shows the position before the reply.
        let thinking = Some(Duration::from_millis(50));
        Self { game, seed, stand_in_after: None, stand_in_side: Side::Black, thinking }
    }
}

/// Where a game starts.
#[derive(Debug, Clone)]
pub struct Opening {
    pub setup: Setup,
    /// The `ply` of its first move.
    pub ply: usize,
}

impl From<Setup> for Opening {
    fn from(setup: Setup) -> Self {
        Self { setup, ply: 0 }
    }
}
