//! The program as users run it. One test binary, a module an area.

mod adapters;
mod board;
mod bots;
mod catalogue;
mod certificates;
mod dice_api;
mod docs;
mod engines;
mod fault_matrix;
mod findings;
mod hardware;
mod import;
mod known_failures;
mod page;
mod practice;
mod protocol_matrix;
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
