//! A device in a test: gestures go in, and what it did is kept.

use std::time::Duration;

use super::{Device, Event, EventKind, Frame, Rgbw, Stimulus};

pub const HOME: u64 = crate::board::judge::HOME.0;

pub struct Bench {
    pub device: Box<dyn Device>,
    pub magnets: u64,
    pub events: Vec<Event>,
}

impl Bench {
    pub fn switched_on(device: Box<dyn Device>, magnets: u64) -> Self {
        let mut bench = Self { device, magnets, events: Vec::new() };
        bench.apply(Stimulus::Magnets(magnets)).apply(Stimulus::Power(true));
        bench
    }

    pub fn apply(&mut self, stimulus: Stimulus) -> &mut Self {
        self.device.apply(stimulus).unwrap();
        self
    }

    pub fn wait(&mut self, millis: u64) -> &mut Self {
        self.device.run(Duration::from_millis(millis), &mut self.events).unwrap();
        self
    }

    pub fn set_magnets(&mut self, magnets: u64) -> &mut Self {
        self.magnets = magnets;
        self.apply(Stimulus::Magnets(magnets))
    }

    /// Gestures such as `-e2 +e4`, with a pause after each.
    pub fn gestures(&mut self, gestures: &str, pause: u64) -> &mut Self {
        for (sign, name) in gestures.split_whitespace().map(|gesture| gesture.split_at(1)) {
            let bit = 1 << name.parse::<cozy_chess::Square>().unwrap() as u8;
            self.set_magnets(if sign == "+" { self.magnets | bit } else { self.magnets & !bit }).wait(pause);
        }
        self
    }

    pub fn power_cycle(&mut self) -> &mut Self {
        self.apply(Stimulus::Power(false)).wait(100).apply(Stimulus::Power(true)).wait(1000)
    }

    /// The serial lines so far. All events are then forgotten.
    pub fn take_lines(&mut self) -> Vec<String> {
        let line = |event: Event| if let EventKind::Serial(line) = event.kind { Some(line) } else { None };
        self.events.drain(..).filter_map(line).collect()
    }

    pub fn saw(&self, kind: &EventKind) -> bool {
        self.events.iter().any(|event| event.kind == *kind)
    }

    pub fn frame(&self) -> Frame {
        let frame = |event: &Event| if let EventKind::Frame(frame) = event.kind { Some(frame) } else { None };
        self.events.iter().rev().find_map(frame).expect("a frame")
    }

    /// The squares that are lit, such as `e2 e3 e4`.
    pub fn lit(&self) -> String {
        let lit = cozy_chess::Square::ALL.into_iter().zip(self.frame()).filter(|(_, led)| *led != Rgbw::OFF);
        lit.map(|(square, _)| square.to_string()).collect::<Vec<_>>().join(" ")
    }
}
