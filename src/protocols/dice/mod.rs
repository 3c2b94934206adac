//! The Dice Chess bot API.

pub mod bot;
pub mod mock;
pub mod replay;
pub mod server;

use crate::spec::{self, ClauseId};

/// The clauses that `names` lists, each without the spec's name and `topic`.
fn clauses(topic: &str, names: &str) -> Vec<ClauseId> {
    let clause = |name| spec::clause(&format!("dice-api.{topic}{name}")).expect("cases name clauses of the catalogue");
    names.split_whitespace().map(clause).collect()
}
