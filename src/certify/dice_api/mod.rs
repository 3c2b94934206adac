//! The certificate of the Dice Chess bot API, for a bot or for a server.

mod client;

use crate::error::Error;
use crate::run::{Job, Options};
use crate::spec::Spec;
use crate::target::{Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    match name.kind() {
        Kind::Bot(_) => Ok(client::suite().plan(name, options)),
        _ => Err(super::unsuited(Spec::DiceApi, name, "bot=COMMAND, bot, server=URL or api")),
    }
}
