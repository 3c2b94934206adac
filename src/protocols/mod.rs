//! The protocols, a folder each.

pub mod dice;
pub mod lichess;
pub mod robokade;
pub mod wizard;

use crate::conformance::Protocol;

/// A game is played by the first that can, unless the scenario or the user names another.
pub static ALL: &[&dyn Protocol] = &[&wizard::WizardApi, &dice::DiceApi, &robokade::Robokade, &lichess::LichessApi];
