//! The Dice Chess bot API.

mod bot;
pub mod mock;
mod replay;
mod server;

use std::sync::Arc;

use crate::conformance::Protocol;
use crate::conformance::bot::{BotMock, CaseSetup, ClientRules};
use crate::conformance::server::{ServerConfig, ServerTarget, target};
use crate::rules::Game;
use crate::scenario::{Problem, Scenario};
use crate::spec::Spec;

pub struct DiceApi;

impl Protocol for DiceApi {
    fn spec(&self) -> Spec {
        Spec::DiceApi
    }

    fn games(&self) -> &'static [Game] {
        &[Game::Dice]
    }

    fn probe_path(&self) -> &'static str {
        "/health"
    }

    fn server(&self, config: ServerConfig) -> Arc<dyn ServerTarget> {
        target(replay::Driver::new(config))
    }

    fn client_rules(&self) -> &'static ClientRules {
        &bot::RULES
    }

    fn bot_mock(&self, scenario: &Scenario, setup: CaseSetup) -> Result<Box<dyn BotMock>, Problem> {
        Ok(Box::new(bot::DiceMock::new(scenario, setup)?))
    }
}
