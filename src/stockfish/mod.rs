//! A mock of the Stockfish web API that OpenChess boards ask for their moves.
//!
//! One [`Engine`] answers both on a socket and on a board's virtual time.

mod engine;
mod reply;
mod routes;

pub use engine::{Engine, Response};
pub use reply::{Answer, Reply};
pub use routes::router;
