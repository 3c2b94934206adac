//! The board's own chess rules: small before fast, and independent of the harness's reference.

mod fen;
mod moves;
mod piece;
mod position;
mod san;
mod square;

pub use piece::{Piece, Role, Side};
pub use position::{Ending, Move, Position};
pub use san::San;
pub use square::{HOME, Square, squares};
