//! A mock of Lichess. It plays standard chess and games from a position, and aborts any other variant.

mod account;
mod challenge;
mod game;
mod house;
mod routes;
mod service;
mod terms;
mod view;

use std::time::Duration;

pub use account::{Kind, User};
pub use game::{Game, Status, position_after, read_uci};
pub use house::{Offer, usual_offers};
pub use routes::router;
pub use service::{KEEP_ALIVE, Service};
pub use terms::{Terms, Timing, Variant};

use crate::http::{Shared, Time};

pub const NOT_YOUR_TURN: &str = "Not your turn, or game already over";
pub const INVALID_UCI: &str = "Invalid UCI";
pub const WRONG_ACCOUNT: &str = "This route is for another kind of account";
pub const EVENT_STREAM: &str = "/api/stream/event";
pub const CHAT_ROOMS: [&str; 2] = ["player", "spectator"];
pub const DECLINE_REASONS: [&str; 11] = [
    "generic",
    "later",
    "tooFast",
    "tooSlow",
    "timeControl",
    "rated",
    "casual",
    "standard",
    "variant",
    "noBot",
    "onlyBot",
];

#[derive(Debug, Clone, Copy)]
pub struct Config {
    /// Decides ids, colours and the house's moves.
    pub seed: u64,
    /// How long a client with an event stream and no game waits for the house's challenge.
    pub opponent_after: Option<Duration>,
    /// A test plays the house's games and makes the accounts, and no challenge or first move lapses.
    pub is_scripted: bool,
}

pub fn start(config: Config, time: Time) -> Shared<Service> {
    Shared::new(Service::new(config, time.clone()), time)
}

/// Why the service refuses a request.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Denial {
    status: u16,
    message: String,
    /// The wait for the daily limit of games between bots.
    daily_limit: Option<Duration>,
}

impl Denial {
    fn new(status: u16, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), daily_limit: None }
    }
}
