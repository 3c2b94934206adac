//! What a protocol supplies, so that the shared runners can test either end of it.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;

use super::bot::{BotMock, CaseSetup, ClientRules};
use super::server::{ServerConfig, ServerTarget};
use crate::rules::Game;
use crate::scenario::{Problem, Scenario};
use crate::spec::Spec;

pub trait Protocol: Sync {
    fn spec(&self) -> Spec;

    fn games(&self) -> &'static [Game];

    /// Its mock as a subcommand of `serve`. A mock with flags of its own has a file in `cli/serve` instead.
    fn served(&self) -> Option<Served> {
        None
    }

    /// A path that is harmless to get, to learn whether a server is up.
    fn probe_path(&self) -> &'static str;

    /// The target that tests a server of it.
    fn server(&self, config: ServerConfig) -> Arc<dyn ServerTarget>;

    fn client_rules(&self) -> &'static ClientRules;

    /// A fresh mock for one case of a bot. Fails on a `mock` header that it cannot read.
    fn bot_mock(&self, scenario: &Scenario, setup: CaseSetup) -> Result<Box<dyn BotMock>, Problem>;
}

#[derive(Debug)]
pub struct Served {
    pub name: &'static str,
    pub about: &'static str,
    /// Starts the mock from `--seed` and `--opponent-after`.
    pub router: fn(u64, Option<Duration>) -> Router,
}

/// The registered protocols, and the one that the user chose.
#[derive(Clone, Copy)]
pub struct Protocols {
    pub all: &'static [&'static dyn Protocol],
    pub chosen: Option<Spec>,
}

impl Protocols {
    /// The protocol that `scenario` or the user names, or else the first that plays its game.
    /// The error is the reason to skip the scenario.
    pub fn for_scenario(self, scenario: &Scenario) -> Result<&'static dyn Protocol, String> {
        if let Some((own, chosen)) = scenario.protocol.zip(self.chosen).filter(|(own, chosen)| own != chosen) {
            return Err(format!("it is written for {}, not {}", own.name(), chosen.name()));
        }
        let (named, game) = (scenario.protocol.or(self.chosen), scenario.game());
        let mut candidates = self.all.iter().filter(|protocol| named.is_none_or(|spec| spec == protocol.spec()));
        let found = candidates.find(|protocol| protocol.games().contains(&game));
        found.copied().ok_or_else(|| match named {
            Some(spec) => format!("{} does not play {game}", spec.name()),
            None => format!("no protocol plays {game}"),
        })
    }
}
