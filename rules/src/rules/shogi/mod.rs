//! Shogi: a 9×9 board, hands, promotion, drops and fourfold repetition.
//!
//! The squares, pieces and attack tables are haitaka's. Its `Board` is not used: it panics on
//! malformed SFEN and looks for pawn-drop mate on one square only, which is seldom the king's.

mod attacks;
mod blame;
mod game;
mod legality;
mod movegen;
mod near_miss;
mod notation;
mod position;
mod repetition;
mod sfen;
#[cfg(test)]
mod tests;
mod validate;

pub use haitaka::{Color, Move as Play, Piece, Square};
pub use notation::{SIDE_MARKS, piece_name, square_at, usi, western};
pub use position::Position;

use super::{Rules, Setup, SetupError};

pub fn open(setup: &Setup) -> Result<Box<dyn Rules>, SetupError> {
    if setup.charge.is_some() {
        return Err(SetupError("only wizard chess has a charge".into()));
    }
    Ok(Box::new(game::Shogi::open(setup.fen())?))
}
