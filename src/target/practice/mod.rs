//! Shogi practice sessions: somebody's app behind the adapter protocol, or our model of one. Both
//! are judged on the spec's promises as properties, never on which move their computer chooses.

mod app;
mod controls;
mod daily;
mod judge;
mod session;
mod sitting;
mod view;

use std::sync::Arc;

use app::App;
use session::PracticeSession;

use super::pool::Pool;
use crate::finding::Stop;
use crate::rules::Game;
use crate::run::{Reference, Session, Target};
use crate::scenario::{Family, Scenario};

/// The practice side of the `rules` target, or of an adapter.
pub enum Practice {
    Model,
    Adapter(Arc<Pool>),
}

impl Target for Practice {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        if scenario.game() != Game::Shogi {
            return Err(Stop::skip("only shogi has a practice session"));
        }
        let app = match self {
            Self::Model => App::model(),
            Self::Adapter(pool) => App::adapter(pool)?,
        };
        Ok(Box::new(PracticeSession::new(app, scenario)))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Practice
    }
}

/// The `rules` target: the reference rules, with our model for practice scenarios.
pub struct WithModel;

impl Target for WithModel {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Reference.open(scenario)
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn understands(&self, family: Family) -> bool {
        Reference.understands(family)
    }

    fn is_reference(&self) -> bool {
        true
    }

    fn practice(&self) -> Option<&dyn Target> {
        Some(&Practice::Model)
    }
}
