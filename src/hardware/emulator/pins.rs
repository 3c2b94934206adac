//! What the emulated chip is soldered to: the model of the PCB, and the Wi-Fi module.

use std::time::Duration;

use touchmove_emu::{PulseError, Wiring};
use touchmove_logic::pcb::Pcb;

use super::nina::{self, Nina};
use crate::hardware::sighting::Sighting;

#[derive(Default)]
pub struct Pins {
    pub pcb: Pcb,
    /// It is left out of a board that uses its pins for something else.
    pub nina: Option<Nina>,
    /// What has been seen since the last look.
    pub seen: Sighting,
    /// When the latest scan ended, or else the power came on.
    pub scanned_at: Duration,
    sensor_pins: u32,
}

impl Pins {
    pub fn new(pcb: Pcb) -> Self {
        let set = |pins: &[u8]| pins.iter().fold(0, |set, pin| set | 1 << pin);
        let wiring = pcb.wiring();
        let sensor_pins = set(&wiring.inputs);
        let taken = sensor_pins | set(&[wiring.shift_data, wiring.shift_clock, wiring.latch, wiring.led_data]);
        Self { pcb, nina: (taken & nina::PINS == 0).then(Nina::default), sensor_pins, ..Self::default() }
    }
}

impl Wiring for Pins {
    fn pixel_pin(&self) -> u8 {
        self.pcb.wiring().led_data
    }

    fn drive(&mut self, at: Duration, levels: u32) {
        let scans = self.pcb.scans();
        self.pcb.drive(levels);
        self.seen.stirred = true;
        if self.pcb.scans() > scans {
            (self.seen.scans, self.scanned_at) = (self.seen.scans + 1, at);
        }
        if let Some(nina) = &mut self.nina {
            nina.drive(at, levels, &mut self.seen.events);
        }
    }

    fn sense(&self) -> u32 {
        self.pcb.inputs() & self.sensor_pins | self.nina.as_ref().map_or(0, Nina::sense)
    }

    fn pixels(&mut self, at: Duration, bytes: Result<&[u8], PulseError>) {
        match bytes {
            Ok(bytes) => self.seen.add_frame(at, bytes, &mut self.pcb),
            Err(error) => self.seen.garbled = Some(format!("wrong LED timing: on GPIO {} {error}", self.pixel_pin())),
        }
    }

    fn connected(&self) -> u32 {
        self.sensor_pins | self.nina.as_ref().map_or(0, Nina::connected)
    }

    fn catch_up(&mut self, at: Duration) -> Option<Duration> {
        self.nina.as_mut()?.catch_up(at)
    }
}
