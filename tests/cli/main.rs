//! The program as users run it. One test binary, a module an area.

mod adapters;
mod board;
mod bots;
mod catalogue;
mod dice_api;
mod docs;
mod hardware;
mod import;
mod practice;
mod reports;
mod robokade;
mod rules;
mod run;
mod shogi;
mod sketch;
mod support;
mod templates;
mod triage;
mod wizard_api;
