//! The Dice Chess bot API: a mock of the service in both its revisions, and a client.

mod accounts;
mod client;
mod config;
pub mod crypto;
mod denial;
mod house;
mod hub;
mod ids;
mod lobby;
mod room;
mod routes;
mod service;
#[cfg(test)]
mod tests;
pub mod webhook;
pub mod wire;

pub use client::Api;
pub use config::{Config, INLINE_CAP, Revision, WebhookReach};
use denial::Denial;
pub use house::{Duties, Style};
pub use hub::Mock;
pub use room::{Room, SEED_WAIT, Staging};
pub use service::Service;

/// How the later server names its edition of the rules.
const RULES_VERSION: u32 = 2;
