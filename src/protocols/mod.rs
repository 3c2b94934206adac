//! The protocols, a folder each.

pub mod dice;
pub mod robokade;
pub mod wizard;
