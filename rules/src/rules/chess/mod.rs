//! Classic chess, wizard chess and Dice Chess, on one board.
//!
//! Legality is worked out twice: `movegen` lists moves in bulk, and `legality` judges one move and
//! says why not. The core names the clauses of classic chess, and `clause` restates them for the
//! other two games.

mod batch;
mod blame;
mod board;
mod clause;
mod compare;
mod dice;
mod fen;
mod game;
mod legality;
mod material;
mod movegen;
mod near_miss;
mod notation;
mod past;
mod perft;
mod position;
mod repetition;
mod role;
mod step;
#[cfg(test)]
mod tests;
mod validate;

use super::{Game, Rules, Setup, SetupError};

pub fn open(setup: &Setup) -> Result<Box<dyn Rules>, SetupError> {
    match setup.game {
        Game::Dice => Ok(Box::new(dice::Dice::open(setup)?)),
        _ => Ok(Box::new(game::Chess::open(setup)?)),
    }
}
