//! Dice Chess through its bot API. The built-in mock is given the scenario's dice. An outside
//! server rolls its own, which are followed and verified.

mod duel;
mod outside;
mod probe;
mod scripted;
mod site;
mod steps;

pub use duel::{Aim, Duel, Rarity};
pub use probe::Probe;
pub use site::{Link, Site};

use crate::conformance::Venue;
use crate::finding::Stop;
use crate::run::{Session, Target};
use crate::scenario::{Family, Scenario};

pub fn target(venue: Venue) -> Site {
    Site::new(venue)
}

impl Target for Site {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let steps = steps::Steps::new(self, scenario)?;
        Ok(match self.venue.outside {
            None => Box::new(scripted::Scripted(steps)),
            Some(_) => Box::new(outside::Outside(steps)),
        })
    }

    fn takes_setups(&self) -> bool {
        self.venue.outside.is_none()
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }
}
