//! Two chips joined at their pins.

use std::time::Duration;

use crate::{Chip, MICROSECOND, NEVER, PulseError, Wiring, bit, duration, picos};

/// No chip has this pin, so every edge comes as a level.
const NO_PIN: u8 = u8::MAX;

/// Wires to a second chip, which lives on the time of the first. Whenever the first changes or reads a pin, the second
/// has run up to that moment.
pub struct Jumpers {
    other: Chip,
    /// A GPIO of the first chip, and the GPIO of the second that it is joined to.
    wires: Vec<(u8, u8)>,
    run_pin: Option<u8>,
    /// The pins of the first chip that drive the second's high.
    levels: u32,
}

/// The far ends of the wires.
#[derive(Default)]
struct Ends {
    levels: u32,
    connected: u32,
}

impl Jumpers {
    /// A second chip with this in its flash, and no wires yet.
    pub fn to_chip_with(flash: &[u8]) -> Self {
        let mut other = Chip::new(Box::new(Ends::default()));
        other.replace_flash(flash);
        Self { other, wires: Vec::new(), run_pin: None, levels: 0 }
    }

    /// Replaces the wires. Each of `wires` joins a GPIO of the first chip to one of the second, and `run_pin` is the
    /// GPIO of the second that is joined to the first's RUN pin.
    pub fn join(&mut self, wires: &[(u8, u8)], run_pin: Option<u8>) {
        self.wires = wires.iter().copied().filter(|&(near, far)| near < 32 && far < 32).collect();
        self.run_pin = run_pin.filter(|&pin| pin < 32);
        self.pass_levels_on();
    }

    /// The second chip.
    pub fn other(&mut self) -> &mut Chip {
        &mut self.other
    }

    fn pass_levels_on(&mut self) {
        let far = |near: u32| self.wires.iter().fold(0, |all, &(from, to)| all | (near >> from & 1) << to);
        let ends = Ends { levels: far(self.levels), connected: far(u32::MAX) };
        if let Some(wiring) = self.other.wiring::<Ends>() {
            *wiring = ends;
        }
    }

    fn near(&self, far: u32) -> u32 {
        self.wires.iter().fold(0, |all, &(to, from)| all | (far >> from & 1) << to)
    }
}

impl Wiring for Jumpers {
    fn pixel_pin(&self) -> u8 {
        NO_PIN
    }

    fn drive(&mut self, at: Duration, levels: u32) {
        self.other.run_until(picos(at));
        self.levels = levels;
        self.pass_levels_on();
    }

    fn sense(&self) -> u32 {
        self.near(self.other.bus.pins.pads().levels)
    }

    fn pixels(&mut self, _: Duration, _: Result<&[u8], PulseError>) {}

    fn connected(&self) -> u32 {
        self.near(self.other.bus.pins.pads().enabled)
    }

    fn catch_up(&mut self, at: Duration) -> Option<Duration> {
        self.other.run_until(picos(at));
        let next = self.other.next_activity();
        (next != NEVER).then(|| duration(next.max(picos(at)) + MICROSECOND))
    }

    fn holds_reset(&self) -> bool {
        let pads = self.other.bus.pins.pads();
        self.run_pin.is_some_and(|pin| bit(pads.enabled & !pads.levels, pin.into()))
    }
}

impl Wiring for Ends {
    fn pixel_pin(&self) -> u8 {
        NO_PIN
    }

    fn drive(&mut self, _: Duration, _: u32) {}

    fn sense(&self) -> u32 {
        self.levels
    }

    fn pixels(&mut self, _: Duration, _: Result<&[u8], PulseError>) {}

    fn connected(&self) -> u32 {
        self.connected
    }
}
