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
pub use house::{Duties, Style, host_name};
pub use hub::Mock;
pub use lobby::Asked;
pub use room::{Room, SEED_WAIT, Staging, Terms};
pub use service::Service;
