//! Dice Chess through its bot API. The built-in mock is given the scenario's dice. An outside
//! server rolls its own, which are followed and verified.

mod checks;
mod driver;
mod followed_game;
mod outside;
mod scripted;
mod session;

pub use checks::Checks;
pub use driver::{Driver, Endpoint, Identities};
pub use followed_game::{Aim, FollowedGame, Rarity};
