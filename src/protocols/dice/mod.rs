//! The Dice Chess bot API.

mod bot;
pub mod mock;
pub mod replay;
pub mod server;

use crate::conformance::Protocol;
use crate::conformance::bot::{BotMock, CaseSetup, ClientRules};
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

    fn client_rules(&self) -> &'static ClientRules {
        &bot::RULES
    }

    fn bot_mock(&self, scenario: &Scenario, setup: CaseSetup) -> Result<Box<dyn BotMock>, Problem> {
        Ok(Box::new(bot::DiceMock::new(scenario, setup)?))
    }
}

use crate::spec::{self, ClauseId};

/// The clauses that `names` lists, each without the spec's name and `topic`.
fn clauses(topic: &str, names: &str) -> Vec<ClauseId> {
    let clause = |name| spec::clause(&format!("dice-api.{topic}{name}")).expect("cases name clauses of the catalogue");
    names.split_whitespace().map(clause).collect()
}
