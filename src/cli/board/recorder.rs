//! The board that a person works, and a record of what is done to it.

use std::collections::VecDeque;
use std::time::Duration;

use cozy_chess::Square;

use super::pieces::Pieces;
use crate::board::device::{DARK, Device, DeviceError, EventKind, Frame, Stimulus};

/// Enough for any firmware to reach its menu, where the saved scenario starts.
const BOOT_TIME: Duration = Duration::from_secs(20);
/// A replay leaves firmware its time to react, so only longer pauses are written down.
const NOTABLE_PAUSE: Duration = Duration::from_secs(2);
/// What is done faster, as in pasted text, is spread out, since no hand is that quick.
const QUICKEST_GESTURE: Duration = Duration::from_millis(300);
const SERIAL_LINES_KEPT: usize = 200;

pub struct Recorder {
    pub pieces: Pieces,
    pub leds: Frame,
    pub serial: VecDeque<String>,
    pub powered: bool,
    pub wifi_up: bool,
    device: Box<dyn Device>,
    failure: Option<DeviceError>,
    steps: Vec<String>,
    since_last_step: Duration,
}

impl Recorder {
    pub fn new(device: Box<dyn Device>) -> Self {
        let mut recorder = Self {
            pieces: Pieces::at_home(),
            leds: DARK,
            serial: VecDeque::new(),
            powered: true,
            wifi_up: true,
            device,
            failure: None,
            steps: Vec::new(),
            since_last_step: Duration::ZERO,
        };
        recorder.apply(Stimulus::Magnets(recorder.pieces.magnets()));
        recorder.apply(Stimulus::Power(true));
        recorder.pass(BOOT_TIME);
        recorder
    }

    /// Why the firmware stopped, if it has.
    pub fn failure(&self) -> Option<&DeviceError> {
        self.failure.as_ref()
    }

    pub fn pass(&mut self, time: Duration) {
        let mut events = Vec::new();
        self.failure = self.device.run(time, &mut events).err().or(self.failure.take());
        self.since_last_step += time;
        for event in events {
            match event.kind {
                EventKind::Frame(frame) => self.leds = frame,
                EventKind::Serial(line) => self.serial.push_back(line),
                _ => {}
            }
        }
        self.serial.drain(..self.serial.len().saturating_sub(SERIAL_LINES_KEPT));
    }

    pub fn toggle(&mut self, square: Square) {
        let verb = if self.pieces.at(square).is_some() { "lift" } else { "place" };
        self.pieces.toggle(square);
        self.step(format!("{verb}: {square}"), Stimulus::Magnets(self.pieces.magnets()));
    }

    pub fn set_up(&mut self) {
        self.pieces = Pieces::at_home();
        self.step("pieces: home".into(), Stimulus::Magnets(self.pieces.magnets()));
    }

    pub fn switch_power(&mut self) {
        self.powered = !self.powered;
        self.step(format!("power: {}", if self.powered { "on" } else { "off" }), Stimulus::Power(self.powered));
    }

    pub fn switch_wifi(&mut self) {
        self.wifi_up = !self.wifi_up;
        self.step(format!("wifi: {}", if self.wifi_up { "up" } else { "down" }), Stimulus::Wifi(self.wifi_up));
    }

    /// All that was done, as a scenario file.
    pub fn scenario(&self) -> String {
        let steps: String = self.steps.iter().map(|step| format!("\n  - {step}")).collect();
        let steps = if steps.is_empty() { " []" } else { &steps };
        format!("name: Played at the board\ngame: chess\nboard: menu\nsteps:{steps}\n")
    }

    fn step(&mut self, step: String, stimulus: Stimulus) {
        self.pass(QUICKEST_GESTURE.saturating_sub(self.since_last_step));
        let pause = std::mem::take(&mut self.since_last_step);
        if pause >= NOTABLE_PAUSE && !self.steps.is_empty() {
            self.steps.push(format!("wait: {}s", pause.as_secs()));
        }
        self.steps.push(step);
        self.apply(stimulus);
    }

    fn apply(&mut self, stimulus: Stimulus) {
        self.failure = self.device.apply(stimulus).err().or(self.failure.take());
    }
}
