//! UNFINISHED: the logic.

use crate::{Hardware, Millis};

/// The whole firmware, from power-on.
#[derive(Default)]
pub struct Firmware {}

impl Firmware {
    /// The state at power-on.
    pub fn new() -> Self {
        Self {}
    }

    /// Takes one raw scan of the sensors, acts on it, and returns the time of the next tick.
    pub fn tick(&mut self, now: Millis, _scan: u64, _hardware: &mut dyn Hardware) -> Millis {
        now + 20
    }
}
