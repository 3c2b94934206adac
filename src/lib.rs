//! Replays one game script through every layer of a board-game stack.
#![allow(dead_code, unused_imports)] // UNFINISHED: goes once everything is wired up.

mod api;
mod board;
#[cfg(feature = "hardware")]
mod hardware;
mod input;
mod practice;
mod process;
mod record;
mod rules;
mod spec;
