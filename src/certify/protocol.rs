//! The certificate of a protocol, for either end of it.

use std::sync::Arc;

use super::{rules, suite};
use crate::conformance::bot::{self, Bot};
use crate::conformance::{Protocols, Venue};
use crate::error::Error;
use crate::protocols::{self, dice, robokade, wizard};
use crate::rules::Game;
use crate::run::{Job, Options, Subject};
use crate::spec::Spec;
use crate::target::{Kind, TargetName};

/// How many games are generated, unless `--games` says otherwise.
const GAMES: usize = 4;

pub fn plan(spec: Spec, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    let venue = match name.kind() {
        Kind::Api => Venue::built_in(options),
        Kind::Server(url) => Venue::outside(url, options)?,
        Kind::Bot(command) => {
            let Some(&protocol) = protocols::ALL.iter().find(|protocol| protocol.spec() == spec) else {
                return Ok(Vec::new());
            };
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
    Ok(match spec {
        Spec::WizardApi => {
            let site = Arc::new(wizard::replay::Site::new(venue));
            let cases = wizard::server::plan(name.as_str(), &site);
            let subject = Subject { name: name.as_str().into(), target: site };
            let own = crate::scenario::Source::suite("wizard-api")
                .into_iter()
                .filter(|source| !source.name().contains("/client/"));
            let own = Job::suite(own.collect(), std::slice::from_ref(&subject));
            let suites =
                own.into_iter().chain(["wizard", "chess"].into_iter().flat_map(|folder| suite(folder, &subject)));
            let generated = rules::generated(Game::Wizard, &subject, options.games.unwrap_or(GAMES));
            cases.into_iter().chain(suites).chain(generated).collect()
        }
        Spec::DiceApi => dice::server::plan(name.as_str(), venue, options),
        _ => robokade::server::plan(name.as_str(), venue, options),
    })
}
