//! The OpenChess firmware logic, free of any hardware: the same code runs on the simulated board
//! and on an RP2040.
//!
//! A port implements [`Hardware`] and [`wiring::Pins`], and loops: scan, [`Firmware::tick`], sleep.
//! Sets of squares are `u64`s, and squares are indices: a1 is 0, h1 is 7 and h8 is 63.
#![cfg_attr(not(test), no_std)]

mod animation;
mod boot;
mod chess;
mod engine;
mod firmware;
mod game;
mod hardware;
mod io;
mod light;
mod menu;
pub mod pcb;
mod sensors;
mod store;
pub mod test_link;
pub mod tester;
mod wifi;
pub mod wiring;

pub use firmware::{Firmware, SCAN_PERIOD};
pub use hardware::{FLASH_PAGE, FLASH_SECTOR, FLASH_SIZE, Hardware, Link, Millis, Response};
pub use light::{Frame, Rgbw};
