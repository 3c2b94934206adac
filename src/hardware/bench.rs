//! All that differs between a real rig and an emulated one.

use std::time::{Duration, Instant};

use probe_rs::probe::list::Lister;

use super::emulator::Emulator;

pub trait Bench: Send {
    fn probes(&self) -> Lister;

    /// The time since some fixed moment, as the chip lives it.
    fn now(&self) -> Duration;

    fn wait(&mut self, time: Duration);

    /// The emulator, if the chip is on its model of the PCB, so that the pins can be watched.
    fn wired(&mut self) -> Option<&mut Emulator> {
        None
    }
}

/// This machine's USB probes, on real time.
pub struct Workbench(Instant);

impl Workbench {
    pub fn new() -> Self {
        Self(Instant::now())
    }
}

impl Bench for Workbench {
    fn probes(&self) -> Lister {
        Lister::new()
    }

    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}
