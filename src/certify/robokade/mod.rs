//! The certificate of Robokade's protocol, for an agent or for a server.

mod agent;
mod server;

use crate::error::Error;
use crate::finding::Stop;
use crate::run::{Job, Options};
use crate::spec::{Role, Spec};
use crate::target::{Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    let (mut jobs, others, reason) = match name.kind() {
        Kind::Bot(_) => (agent::suite().plan(name, options), "a server", "it is judged with --on server=URL"),
        Kind::Api | Kind::Server(_) => (server::plan(name, options)?, "an agent", "it is judged with --on bot=COMMAND"),
        _ => return Err(super::unsuited(Spec::Robokade, name, "bot=COMMAND, bot, server=URL or api")),
    };
    let role = if matches!(name.kind(), Kind::Bot(_)) { Role::Client } else { Role::Server };
    let theirs: Vec<_> = Spec::Robokade.clauses().iter().copied().filter(|clause| !clause.binds(role)).collect();
    jobs.push(Job::case(format!("What {others} owes"), name.as_str(), &theirs, move |_| Err(Stop::skip(reason))));
    Ok(jobs)
}
