//! Robokade's agent protocol: the mock service, and a client for it and for outside servers.

mod action;
mod archive;
mod bot;
mod chat;
pub mod client;
mod hosted_match;
mod lobby;
mod match_state;
mod mcp;
mod name;
mod plan;
pub mod publish;
mod quick;
mod quota;
mod refused;
mod room;
mod routes;
#[cfg(test)]
mod tests;
mod tools;

pub use bot::Level;
pub use chat::Chat;
pub use hosted_match::{Press, Standing};
pub use lobby::{Lobby, Switches};
pub use match_state::{player_of, side_of};
pub use mcp::serve_stdio;
pub use plan::{Plan, Player, Role};
pub use quick::Queue;
pub use refused::{Ending, Refused};
pub use routes::{FEEDBACK_PATH, MCP_PATH, SEATS_PATH, body_limit, router};
pub use tools::Tool;
