//! The wizard chess API.

pub mod bot;
pub mod mock;
pub mod replay;
pub mod server;
