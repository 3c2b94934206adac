//! The `api` and `server=URL` targets: a game's HTTP service, ours or somebody's.

use std::sync::Arc;

use crate::conformance::Venue;
use crate::error::Error;
use crate::finding::Stop;
use crate::http::expect_only_requests;
use crate::protocols::{dice, robokade, wizard};
use crate::rules::Game;
use crate::run::{Options, Session, Target};
use crate::scenario::{Family, Scenario};

pub fn built_in(options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Arc::new(Services::at(Venue::built_in(options))))
}

pub fn outside(url: &url::Url, options: &Options) -> Result<Arc<dyn Target>, Error> {
    expect_only_requests();
    Ok(Arc::new(Services::at(Venue::outside(url, options)?)))
}

/// Hands each scenario to the protocol that plays its game.
struct Services {
    venue: Venue,
    protocols: Vec<(&'static [Game], Box<dyn Target>)>,
}

impl Services {
    fn at(venue: Venue) -> Self {
        Self {
            venue: venue.clone(),
            protocols: vec![
                (&[Game::Chess, Game::Wizard], Box::new(wizard::replay::target(venue.clone()))),
                (&[Game::Shogi], Box::new(robokade::replay::target(venue.clone()))),
                (&[Game::Dice], Box::new(dice::replay::target(venue.clone()))),
            ],
        }
    }
}

impl Target for Services {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let game = scenario.game();
        let protocol = self.protocols.iter().find(|(games, _)| games.contains(&game));
        let (_, target) = protocol.ok_or_else(|| Stop::skip(format!("no service plays {game}")))?;
        if let Some(family) = scenario.families().find(|&family| !target.understands(family)) {
            return Err(Stop::skip(format!("the {game} service does not take the steps for {}", family.needs())));
        }
        if !target.takes_setups() && !scenario.starts_at_initial_position() {
            return Err(Stop::skip("this target cannot be given a set-up position"));
        }
        target.open(scenario)
    }

    fn takes_setups(&self) -> bool {
        self.venue.outside.is_none()
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }

    fn waits(&self) -> bool {
        self.venue.outside.is_some()
    }

    fn prepare_retry(&self) {
        self.venue.begin_retry();
    }
}
