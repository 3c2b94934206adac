//! The OpenChess firmware logic, free of any hardware: the same code runs on the simulated board
//! and on an RP2040.
//!
//! A port implements [`Hardware`] and [`wiring::Pins`], and loops: scan, [`Firmware::tick`], sleep.
//! Sets of squares are `u64`s, and squares are indices: a1 is 0, h1 is 7 and h8 is 63.
#![no_std]

mod firmware;
mod hardware;
mod light;
pub mod pcb;
pub mod wiring;

pub use firmware::Firmware;
pub use hardware::{FLASH_PAGE, FLASH_SECTOR, FLASH_SIZE, Hardware, Link, Millis, Response};
pub use light::{Frame, Rgbw};
