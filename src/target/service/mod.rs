//! The `api` and `server=URL` targets: a game's HTTP service, ours or somebody's.

pub mod dice;
pub mod raw;
pub mod robokade;
mod stopwatch;
mod venue;
pub mod wizard;

use std::sync::Arc;

pub use stopwatch::{Stopwatch, Window};
pub use venue::{Venue, pause};

use crate::api::http::{Transcript, expect_only_requests};
use crate::error::Error;
use crate::finding::Stop;
use crate::rules::Game;
use crate::run::{Observation, Options, Session, Target};
use crate::scenario::{Family, Scenario};

/// How much of the transcript proves a failure that left no observation.
const PROOF_LINES: usize = 8;

pub fn built_in(options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Arc::new(Services::at(Venue::built_in(options))))
}

pub fn outside(url: &url::Url, options: &Options) -> Result<Arc<dyn Target>, Error> {
    expect_only_requests();
    Ok(Arc::new(Services::at(Venue::outside(url, options)?)))
}

/// Hands each scenario to the protocol that plays its game.
struct Services {
    built_in: bool,
    protocols: Vec<(&'static [Game], Box<dyn Target>)>,
}

impl Services {
    fn at(venue: Venue) -> Self {
        Self {
            built_in: venue.outside.is_none(),
            protocols: vec![
                (&[Game::Chess, Game::Wizard], Box::new(wizard::target(venue.clone()))),
                (&[Game::Shogi], Box::new(robokade::target(venue.clone()))),
                (&[Game::Dice], Box::new(dice::target(venue.clone()))),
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
        self.built_in
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }

    fn waits(&self) -> bool {
        !self.built_in
    }
}

/// Adds what crossed the wire during a step to its observation, or as proof to its divergence.
fn with_wire(performed: Result<Observation, Stop>, transcript: &Transcript) -> Result<Observation, Stop> {
    let wire = transcript.news();
    match performed {
        Ok(observation) => Ok(Observation { wire, ..observation }),
        Err(Stop::Diverged(divergence)) => {
            Err(divergence.proof(&wire[wire.len().saturating_sub(PROOF_LINES)..]).into())
        }
        Err(stop) => Err(stop),
    }
}
