//! The certificate of a protocol, for either end of it.

use std::sync::Arc;

use super::{rules, suite};
use crate::conformance::Venue;
use crate::error::Error;
use crate::protocols::{dice, robokade, wizard};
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
            let suite = match spec {
                Spec::WizardApi => wizard::bot::suite(),
                Spec::DiceApi => dice::bot::suite(),
                _ => robokade::bot::suite(),
            };
            return Ok(suite.plan(name.as_str(), command.as_ref(), options));
        }
        _ => return Err(super::unsuited(spec, name, "bot=COMMAND, bot, server=URL or api")),
    };
    Ok(match spec {
        Spec::WizardApi => {
            let site = Arc::new(wizard::replay::Site::new(venue));
            let cases = wizard::server::plan(name.as_str(), &site);
            let subject = Subject { name: name.as_str().into(), target: site };
            let suites = ["wizard-api", "wizard", "chess"].into_iter().flat_map(|folder| suite(folder, &subject));
            let generated = rules::generated(Game::Wizard, &subject, options.games.unwrap_or(GAMES));
            cases.into_iter().chain(suites).chain(generated).collect()
        }
        Spec::DiceApi => dice::server::plan(name.as_str(), venue, options),
        _ => robokade::server::plan(name.as_str(), venue, options),
    })
}
