//! The certificate of a protocol, for either end of it.

use std::slice;
use std::sync::Arc;

use super::rules;
use crate::conformance::Protocols;
use crate::conformance::bot::{self, Bot, Start};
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
        Kind::Server(url) => ServerConfig::outside(url, protocols::ALL, options)?,
        Kind::Bot(start) if start.is_webhook() && !protocol.client_rules().has_webhooks => {
            return Err(super::unsuited(spec, name, "bot=COMMAND, since this protocol has no webhooks"));
        }
        Kind::Bot(start) => {
            let protocols = Protocols { all: protocols::ALL, chosen: Some(spec) };
            let (bot, name) =
                (Bot::new(protocols, start.clone(), name.client_options(&options.client))?, name.as_str().into());
            return Ok(match start {
                Start::ByOwner => vec![bot::shared_game(bot, protocol, name)],
                _ => Job::suite(bot::cases(protocol), &[Subject { name, target: Arc::new(bot) }]),
            });
        }
        Kind::Capture(file) => return Ok(bot::recorded_cases(file, protocol, name.as_str(), options)?),
        _ => return Err(super::unsuited(spec, name, "bot=COMMAND, bot, capture=FILE, server=URL or api")),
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
