//! What has been seen on a chip's pins, by the emulator or by a tester.

use std::time::Duration;

use touchmove_logic::pcb::Pcb;

use crate::board::device::{Event, EventKind};

#[derive(Default)]
pub struct Sighting {
    /// Their times are on the bench's clock.
    pub events: Vec<Event>,
    /// Why the LEDs could not read what they were sent.
    pub garbled: Option<String>,
    /// Whether any pin has moved.
    pub stirred: bool,
    pub scans: u64,
}

impl Sighting {
    /// Sends bytes down the LED chain of `pcb`, and notes what it shows.
    pub fn add_frame(&mut self, at: Duration, bytes: &[u8], pcb: &mut Pcb) {
        let colours = pcb.wiring().colours;
        let (sent, taken) = (bytes.len() / 64, colours.bytes_per_led());
        self.stirred = true;
        if bytes.len().is_multiple_of(64) && matches!((sent, taken), (3, 4) | (4, 3)) {
            self.garbled =
                Some(format!("wrong LED format: a frame had {sent} bytes an LED, and these take {taken} ({colours})"));
        } else {
            self.events.push(Event { at, kind: EventKind::Frame(*pcb.send_bytes(bytes)) });
        }
    }
}
