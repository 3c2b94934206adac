//! The wizard chess API: a mock of the service, and a client for any server of it.

mod client;
mod form;
mod hosted_game;
mod house;
mod lobby;
mod options;
mod request;
mod routes;
mod snapshot;
#[cfg(test)]
mod tests;

pub use client::{Guest, Seen, SeenGame};
pub use hosted_game::{HostedGame, Player};
pub use lobby::{GuestId, Lobby};
pub use options::{Opening, Options};
pub use request::{Action, ApiError, MINUTES, Request, control};
pub use routes::router;
