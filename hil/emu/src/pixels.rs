//! The one-wire protocol of WS2812 and SK6812 LEDs, read from the edges on a pin.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{MICROSECOND, NANOSECOND, NEVER, Picos, duration};

/// High times that some LED of the family accepts. The datasheets differ, so these are wide.
const READABLE: RangeInclusive<Picos> = 60 * NANOSECOND..=5 * MICROSECOND;
/// Above the longest 0 of a WS2812B, and below the usual 1 of an SK6812.
const SHORTEST_ONE: Picos = 560 * NANOSECOND;
/// The LEDs show what they hold after the line has been low for this long.
const LATCH: Picos = 50 * MICROSECOND;
/// More than any chain holds; what follows falls off its end.
const MAX_BYTES: usize = 4096;

/// A high pulse of a length that is neither a 0 nor a 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PulseError(Duration);

impl fmt::Display for PulseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a pulse was high for {:?}, where a 0 takes about 300ns and a 1 about 700ns", self.0)
    }
}

impl std::error::Error for PulseError {}

#[derive(Debug)]
pub struct PixelLine {
    rose_at: Picos,
    latches_at: Picos,
    /// The bits of an unfinished byte, after a leading 1.
    partial: u16,
    bytes: Vec<u8>,
    unreadable: Option<PulseError>,
}

impl PixelLine {
    pub fn new() -> Self {
        Self { rose_at: 0, latches_at: NEVER, partial: 1, bytes: Vec::new(), unreadable: None }
    }

    pub fn edge(&mut self, at: Picos, high: bool) {
        if high {
            (self.rose_at, self.latches_at) = (at, NEVER);
            return;
        }
        let width = at.saturating_sub(self.rose_at);
        self.latches_at = at + LATCH;
        if !READABLE.contains(&width) {
            self.unreadable.get_or_insert(PulseError(duration(width)));
        }
        self.partial = self.partial << 1 | u16::from(width >= SHORTEST_ONE);
        if self.partial > 0xff {
            if self.bytes.len() < MAX_BYTES {
                self.bytes.push(self.partial as u8);
            }
            self.partial = 1;
        }
    }

    pub fn latches_at(&self) -> Picos {
        self.latches_at
    }

    /// Ends the burst. Less than a byte, such as a glitch while the pin is set up, shows nothing.
    pub fn latch(&mut self) -> Option<Result<Vec<u8>, PulseError>> {
        let burst = std::mem::replace(self, Self::new());
        (!burst.bytes.is_empty()).then(|| burst.unreadable.map_or(Ok(burst.bytes), Err))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn latched(highs_ns: &[u64]) -> Option<Result<Vec<u8>, PulseError>> {
        let mut line = PixelLine::new();
        for (start, high) in (0..).map(|bit| bit * 10 * MICROSECOND).zip(highs_ns) {
            line.edge(start, true);
            line.edge(start + high * NANOSECOND, false);
        }
        line.latch()
    }

    #[test]
    fn long_pulses_are_ones_and_the_top_bit_comes_first() {
        assert_eq!(latched(&[600, 300, 875, 250, 400, 300, 300, 800]), Some(Ok(vec![0b1010_0001])));
    }

    #[test]
    fn a_glitch_shows_nothing_but_a_slow_byte_is_an_error() {
        assert_eq!(latched(&[9000]), None);
        assert_eq!(latched(&[9000; 8]), Some(Err(PulseError(Duration::from_micros(9)))));
    }
}
