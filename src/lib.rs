//! Replays one game script through every layer of a board-game stack.
#![allow(dead_code, unused_imports)] // UNFINISHED: goes once everything is wired up.

mod api;
mod board;
mod certify;
mod cli;
mod error;
mod finding;
#[cfg(feature = "hardware")]
mod hardware;
mod input;
mod practice;
mod process;
mod record;
mod report;
mod rules;
mod run;
mod scenario;
mod spec;
mod target;
mod triage;

pub use cli::main;
pub use error::Error;
pub use input::InputError;
