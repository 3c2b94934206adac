//! Boards that are wired in another way, and the file that describes one.

mod chain;
mod file;
pub mod pin;

pub use chain::Chain;
pub use file::{read, write};
pub use touchmove_logic::wiring::{ColourFormat, Level, Wiring};
