//! The certificate of a protocol, for either end of it.

use std::slice;
use std::sync::Arc;

use super::rules;
use crate::conformance::Protocols;
use crate::conformance::bot::{self, Bot};
use crate::conformance::server::ServerConfig;
use crate::error::Error;
use crate::protocols;
use crate::run::{Job, Options, Subject};
use crate::scenario::Source;
use crate::spec::Spec;
use crate::target::{Kind, TargetName};

/// How many games are generated, unless `--games` says otherwise.
const GAMES: usize = 4;

pub fn plan(spec: Spec, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    let Some(&protocol) = protocols::ALL.iter().find(|protocol| protocol.spec() == spec) else { return Ok(Vec::new()) };
    let config = match name.kind() {
        Kind::Api => ServerConfig::built_in(options),
        Kind::Server(url) => ServerConfig::outside(url, options)?,
        Kind::Bot(command) => {
            let bot = Bot::new(Protocols { all: protocols::ALL, chosen: Some(spec) }, command.clone());
            return Ok(match command {
                Some(_) => {
                    Job::suite(bot::cases(protocol), &[Subject { name: name.as_str().into(), target: Arc::new(bot) }])
                }
                None => vec![bot::shared_game(bot, protocol, name.as_str().into())],
            });
        }
        _ => return Err(super::unsuited(spec, name, "bot=COMMAND, bot, server=URL or api")),
    };
    let server = protocol.server(config);
    let (mut jobs, (suites, generated)) = (server.rust_cases(name.as_str(), options), server.suites());
    let subject = Subject { name: name.as_str().into(), target: server };
    let sources = suites.iter().flat_map(|folder| Source::suite(folder)).filter(|it| !it.name().contains("/client/"));
    jobs.extend(Job::suite(sources.collect(), slice::from_ref(&subject)));
    let games = options.games.unwrap_or(GAMES);
    jobs.extend(generated.into_iter().flat_map(|game| rules::generated(game, &subject, games)));
    Ok(jobs)
}
