//! The Lichess Bot API, and the Board API's game routes.

mod bot;
mod mock;
mod replay;

use std::sync::Arc;

use crate::conformance::bot::{BotMock, CaseSetup, ClientRules};
use crate::conformance::server::{ServerConfig, ServerTarget, target};
use crate::conformance::{Protocol, Served};
use crate::http::Time;
use crate::rules::Game;
use crate::scenario::{Problem, Scenario};
use crate::spec::Spec;

pub struct LichessApi;

impl Protocol for LichessApi {
    fn spec(&self) -> Spec {
        Spec::LichessApi
    }

    fn games(&self) -> &'static [Game] {
        &[Game::Chess]
    }

    fn served(&self) -> Option<Served> {
        Some(Served {
            name: "lichess",
            about: "The Lichess Bot API, and the Board API's game routes. Any bearer token is an account",
            router: |seed, opponent_after| {
                mock::router(mock::start(mock::Config { seed, opponent_after, is_scripted: false }, Time::real()))
            },
        })
    }

    fn probe_path(&self) -> &'static str {
        "/api/account"
    }

    fn server(&self, config: ServerConfig) -> Arc<dyn ServerTarget> {
        target(replay::Driver(config))
    }

    fn client_rules(&self) -> &'static ClientRules {
        &bot::RULES
    }

    fn bot_mock(&self, scenario: &Scenario, setup: CaseSetup) -> Result<Box<dyn BotMock>, Problem> {
        Ok(Box::new(bot::LichessMock::new(scenario, setup)?))
    }
}
