//! The program as users run it. One test binary, a module an area.
#![allow(dead_code)] // UNFINISHED

mod board;
mod bots;
mod dice_api;
mod hardware;
mod import;
mod practice;
mod robokade;
mod rules;
mod shogi;
mod sketch;
mod support;
mod wizard_api;
