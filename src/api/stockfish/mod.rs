//! A mock of the Stockfish web API that OpenChess boards ask for their moves.

mod reply;

pub use reply::{Answer, Reply};
