//! What goes to the host: a line each, of the time in microseconds and what happened then.

use core::fmt::{Arguments, Write};

use heapless::{String, Vec};

use crate::capture::{self, Event};

/// What lies further down a chain is of no interest.
const LONGEST_FRAME: usize = 1024;

#[derive(Default)]
pub struct Reports {
    pub is_heartbeat_due: bool,
    frame: Vec<u8, LONGEST_FRAME>,
    line: String<{ 2 * LONGEST_FRAME + 64 }>,
    sent: usize,
}

impl Reports {
    pub fn is_between_lines(&self) -> bool {
        self.sent == self.line.len()
    }

    /// Offers text to `write`, which says how much it has taken. Says whether any was.
    pub fn send(&mut self, now: u64, write: impl FnOnce(&[u8]) -> usize) -> bool {
        if self.is_between_lines() {
            self.start_next(now);
        }
        let taken = if self.is_between_lines() { 0 } else { write(&self.line.as_bytes()[self.sent..]) };
        self.sent += taken;
        taken > 0
    }

    pub fn forget_events(&mut self) {
        while capture::next_event().is_some() {}
        capture::take_overflow();
        self.frame.clear();
    }

    pub fn start_line(&mut self, at: u64, text: Arguments) {
        self.line.clear();
        self.sent = 0;
        let _ = writeln!(self.line, "{at} {text}");
    }

    fn start_next(&mut self, now: u64) {
        // An event may be a little later than `now`.
        let widen = |low: u32| now.wrapping_add_signed((low.wrapping_sub(now as u32) as i32).into());
        if capture::take_overflow() {
            return self.start_line(now, format_args!("lost"));
        }
        while let Some(event) = capture::next_event() {
            match event {
                Event::LedByte(byte) => _ = self.frame.push(byte),
                Event::Scan(at) => return self.start_line(widen(at), format_args!("scan")),
                // Less than a byte, such as a glitch while the pin is set up, shows nothing.
                Event::Frame(_) if self.frame.is_empty() => {}
                Event::Frame(at) => return self.start_frame(widen(at)),
            }
        }
        if core::mem::take(&mut self.is_heartbeat_due) {
            self.start_line(now, format_args!("alive {}", u8::from(capture::take_latched())));
        }
    }

    fn start_frame(&mut self, at: u64) {
        self.start_line(at, format_args!("frame "));
        self.line.pop();
        let digits = self.frame.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        for character in digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]).chain([b'\n']) {
            let _ = self.line.push(character.into());
        }
        self.frame.clear();
    }
}
