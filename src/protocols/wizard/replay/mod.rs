//! Chess and wizard chess through the wizard API, as two guests with a stream each.

mod history;
mod latitude;
mod pair;
mod seat;
mod session;
mod site;
mod snapshot;
mod timing;
mod variant;
mod wire;

pub use pair::Pair;
pub use seat::{Refusal, Seat};
pub use site::{Link, Site};

use crate::conformance::Venue;
use crate::finding::{Divergence, Stop};
use crate::run::{Session, Target};
use crate::scenario::{Family, Scenario};
use crate::spec::{ClauseId, Field};

pub fn target(venue: Venue) -> Site {
    Site::new(venue)
}

impl Target for Site {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Ok(Box::new(session::Replay::open(self, scenario)?))
    }

    fn takes_setups(&self) -> bool {
        self.venue.outside.is_none()
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }

    fn prepare_retry(&self) {
        self.venue.begin_retry();
    }

    fn waits(&self) -> bool {
        self.venue.outside.is_some()
    }
}

pub fn breach(clause: ClauseId, message: impl AsRef<str>) -> Divergence {
    Divergence::new(clause, Field::Wire, message)
}
