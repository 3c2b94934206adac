//! The certificate of the Dice Chess bot API, for a bot or for a server.

mod client;
mod server;

use crate::error::Error;
use crate::run::{Job, Options};
use crate::spec::{self, ClauseId, Spec};
use crate::target::service::Venue;
use crate::target::{Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    match name.kind() {
        Kind::Bot(_) => Ok(client::suite().plan(name, options)),
        Kind::Api | Kind::Server(_) => Ok(server::plan(name, Venue::new(name.kind(), options)?, options)),
        _ => Err(super::unsuited(Spec::DiceApi, name, "bot=COMMAND, bot, server=URL or api")),
    }
}

/// The clauses that `names` lists, each without the spec's name and `topic`.
fn clauses(topic: &str, names: &str) -> Vec<ClauseId> {
    let clause = |name| spec::clause(&format!("dice-api.{topic}{name}")).expect("cases name clauses of the catalogue");
    names.split_whitespace().map(clause).collect()
}
