//! Boards as targets. One session serves them all, whatever kind of device runs the firmware.

mod session;
mod sweep;
#[cfg(test)]
mod tests;
mod waits;

use std::path::Path;
use std::sync::Arc;

use session::BoardSession;
use sweep::Sweep;

use crate::board::device::{Device, Simulated};
use crate::board::investigator::Controls;
use crate::board::sketch::Sketch;
use crate::error::Error;
use crate::finding::Stop;
use crate::rules::Game;
use crate::run::{Options, Session, Target};
use crate::scenario::{Family, Scenario};

/// The boards of one target: one for each scenario, switched off and with blank flash.
pub struct Boards {
    controls: Controls,
    has_spares: bool,
    allows_long_waits: bool,
}

impl Boards {
    pub fn new(make: impl Fn() -> Result<Box<dyn Device>, Stop> + Send + Sync + 'static) -> Self {
        Self { controls: Controls::new(Box::new(make)), has_spares: true, allows_long_waits: false }
    }

    pub fn with_long_waits(self, allows_long_waits: bool) -> Self {
        Self { allows_long_waits, ..self }
    }

    /// Says whether a scenario may have a second board while it holds its first.
    #[cfg(any(test, feature = "hardware"))]
    pub fn with_spares(self, has_spares: bool) -> Self {
        Self { has_spares, ..self }
    }

    fn session<'a>(&'a self, scenario: &'a Scenario, sweep: Sweep) -> Result<Box<dyn Session + 'a>, Stop> {
        let controls = self.has_spares.then_some(&self.controls);
        Ok(Box::new(BoardSession::open(scenario, self.controls.device()?, controls, sweep)?))
    }
}

impl Target for Boards {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        if scenario.game() != Game::Chess {
            return Err(Stop::skip(format!("a board plays only chess, not {}", scenario.game())));
        }
        if !self.allows_long_waits {
            waits::require_quick(scenario)?;
        }
        self.session(scenario, Sweep::over(scenario, self)?)
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Board
    }
}

pub fn simulated(options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Arc::new(Boards::new(|| Ok(Box::new(Simulated::new()))).with_long_waits(options.slow)))
}

pub fn sketch(folder: &Path, options: &Options) -> Result<Arc<dyn Target>, Error> {
    let sketch = Sketch::build(folder, options.hardware, options.timeout)?;
    Ok(Arc::new(Boards::new(move || Ok(sketch.device())).with_long_waits(options.slow)))
}
