//! `emu`, `emu=FILE` and `rig=FILE`: boards whose firmware runs on an RP2040.

use std::path::Path;
use std::sync::Arc;

use super::board::Boards;
use crate::board::wiring::Wiring;
use crate::error::Error;
use crate::finding::Stop;
use crate::hardware::{Bench, Image, Pool, RigSpec, Workbench};
use crate::run::{Options, Session, Target};
use crate::scenario::{Family, Scenario};

pub fn emulator(image: Option<&Path>, options: &Options) -> Result<Arc<dyn Target>, Error> {
    let mut spec = RigSpec::new("emu", Image::open(image)?);
    (spec.tolerances.silence, spec.probe_latency) = (options.timeout, options.probe_latency);
    spec.wiring = options.hardware.wiring;
    Ok(chips(Pool::emulated(spec)?, true, options))
}

pub fn rig(file: &Path, options: &Options) -> Result<Arc<dyn Target>, Error> {
    rig_on(file, options, &|_| Box::new(Workbench::new()))
}

fn rig_on(
    file: &Path,
    options: &Options,
    bench: &dyn Fn(&RigSpec) -> Box<dyn Bench>,
) -> Result<Arc<dyn Target>, Error> {
    let mut specs = RigSpec::read_all(file)?;
    for spec in &mut specs {
        spec.tolerances.silence = options.timeout.or(spec.tolerances.silence);
        if options.hardware.wiring != Wiring::OPENCHESS {
            spec.wiring = options.hardware.wiring;
        }
    }
    Ok(chips(Pool::of(&specs, bench)?, false, options))
}

fn chips(pool: Arc<Pool>, emulated: bool, options: &Options) -> Arc<dyn Target> {
    let boards = Boards::new(move || pool.device()).with_spares(emulated).with_long_waits(options.slow);
    Arc::new(Chips { boards, emulated })
}

struct Chips<B> {
    boards: B,
    emulated: bool,
}

impl<B: Target> Target for Chips<B> {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        self.boards.open(scenario)
    }

    fn understands(&self, family: Family) -> bool {
        self.boards.understands(family)
    }

    fn waits(&self) -> bool {
        !self.emulated
    }

    fn emulated(&self) -> bool {
        self.emulated
    }
}

#[cfg(test)]
mod tests;
