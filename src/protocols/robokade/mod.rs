//! Robokade's agent protocol.

pub mod bot;
pub mod mock;
pub mod replay;
pub mod server;
