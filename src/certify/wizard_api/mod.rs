//! The certificate of the wizard API, for either end of it.

mod client;
mod server;

use crate::error::Error;
use crate::run::{Job, Options};
use crate::spec::Spec;
use crate::target::{Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    match name.kind() {
        Kind::Api | Kind::Server(_) => server::plan(name, options),
        Kind::Bot(_) => Ok(client::suite().plan(name, options)),
        _ => Err(super::unsuited(Spec::WizardApi, name, "server=URL, api, bot=COMMAND or bot")),
    }
}
