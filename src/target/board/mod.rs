//! Boards as targets. One session serves them all, whatever kind of device runs the firmware.

mod session;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use session::BoardSession;

use crate::board::device::{Device, Simulated};
use crate::board::sketch::Sketch;
use crate::error::Error;
use crate::finding::Stop;
use crate::rules::Game;
use crate::run::{Options, Session, Target};
use crate::scenario::{Family, Scenario};

/// The boards that `make` yields: one for each scenario, switched off and with blank flash.
pub struct Boards<F> {
    make: F,
}

impl<F: Fn() -> Result<Box<dyn Device>, Stop> + Send + Sync> Boards<F> {
    pub fn new(make: F) -> Self {
        Self { make }
    }
}

impl<F: Fn() -> Result<Box<dyn Device>, Stop> + Send + Sync> Target for Boards<F> {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        if scenario.game() != Game::Chess {
            return Err(Stop::skip(format!("a board plays only chess, not {}", scenario.game())));
        }
        Ok(Box::new(BoardSession::open(scenario, (self.make)()?)?))
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Board
    }
}

pub fn simulated(_: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Arc::new(Boards::new(|| Ok(Box::new(Simulated::new())))))
}

pub fn sketch(folder: &Path, _: &Options) -> Result<Arc<dyn Target>, Error> {
    let sketch = Sketch::build(folder)?;
    Ok(Arc::new(Boards::new(move || Ok(sketch.device()))))
}
