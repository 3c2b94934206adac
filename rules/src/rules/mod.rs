//! The reference rules of the four games, and the clocks. Pure: no I/O, no async.

pub mod chess;
mod clock;
mod diagram;
mod game;
mod moves;
mod outcome;
mod referee;
mod rulebook;
pub mod shogi;
pub mod tree;

pub use clock::{Clocks, TimeControl};
pub use diagram::Diagram;
pub use game::{Charge, DiceRevision, Game, Roll, Setup, SetupError, Side};
pub use moves::{Move, Refusal};
pub use outcome::{Claim, Outcome, Reason};
pub use referee::Referee;
pub use rulebook::{FenPart, Rules, SpecialMove, Topic};

/// Validates a set-up and opens a game at it.
pub fn open(setup: &Setup) -> Result<Box<dyn Rules>, SetupError> {
    match setup.game {
        Game::Chess | Game::Wizard | Game::Dice => chess::open(setup),
        Game::Shogi => shogi::open(setup),
    }
}
