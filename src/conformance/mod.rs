//! What the tests of every protocol share: one runner for each end of it.

pub mod bot;
mod protocol;
pub mod server;
mod stopwatch;

pub use protocol::{Protocol, Protocols, Served};
pub use stopwatch::{Stopwatch, Window};
