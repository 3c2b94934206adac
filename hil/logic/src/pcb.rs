//! A model of the Concept-Bytes PCB, as the chip's pins see it.

use crate::wiring::{self, FILES, LATCH, Pins, SHIFT_CLOCK, SHIFT_DATA};
use crate::{Frame, Rgbw};

/// The shift register, the 64 hall sensors and the LED chain.
#[derive(Debug, Clone)]
pub struct Pcb {
    /// The squares whose sensors feel a magnet.
    pub magnets: u64,
    /// The levels that the chip drives: bit n is GPIO n.
    driven: u32,
    /// The register's stages and its latched outputs. Bit 0 is QH and powers rank 1.
    shifted: u8,
    powered: u8,
    /// The ranks that have been powered alone since the last complete scan.
    visited: u8,
    scans: u64,
    leds: Frame,
}

impl Default for Pcb {
    fn default() -> Self {
        Self { magnets: 0, driven: 0, shifted: 0, powered: 0, visited: 0, scans: 0, leds: [Rgbw::OFF; 64] }
    }
}

impl Pcb {
    /// Sets the levels of all of the chip's outputs: bit n is GPIO n.
    #[inline]
    pub fn drive(&mut self, levels: u32) {
        let rising = levels & !self.driven;
        self.driven = levels;
        if rising >> LATCH & 1 == 1 {
            self.latch();
        }
        if rising >> SHIFT_CLOCK & 1 == 1 {
            self.shifted = self.shifted >> 1 | u8::from(levels >> SHIFT_DATA & 1 == 1) << 7;
        }
    }

    #[inline]
    fn latch(&mut self) {
        // A scan is over when the register moves on from the last of the eight ranks.
        if self.visited == u8::MAX && self.shifted != self.powered {
            self.visited = 0;
            self.scans += 1;
        }
        self.powered = self.shifted;
        if self.powered.is_power_of_two() {
            self.visited |= self.powered;
        }
    }

    /// The levels of the chip's inputs. Pull-ups hold a line high until a powered sensor pulls it low.
    #[inline]
    pub fn inputs(&self) -> u32 {
        let (mut ranks, mut pulled) = (self.powered, 0);
        while ranks != 0 {
            pulled |= (self.magnets >> (8 * ranks.trailing_zeros())) as u8;
            ranks &= ranks - 1;
        }
        !FILES.into_iter().enumerate().fold(0, |low, (file, gpio)| low | u32::from(pulled >> file & 1) << gpio)
    }

    /// How many complete scans the latch pin has shown.
    pub fn scans(&self) -> u64 {
        self.scans
    }

    /// Sends GRBW words down the LED chain. LEDs that they do not reach keep their colour.
    pub fn send_pixels(&mut self, words: &[u32]) -> &Frame {
        // The chain starts at h8 and runs down each file in turn.
        let squares = (0..8).rev().flat_map(|file| (0..8).rev().map(move |rank| rank * 8 + file));
        for (square, word) in squares.zip(words) {
            let [g, r, b, w] = word.to_be_bytes();
            self.leds[square] = Rgbw { r, g, b, w };
        }
        &self.leds
    }

    /// Forgets all that needs power. The magnets stay where they are.
    pub fn cut_power(&mut self) {
        *self = Self { magnets: self.magnets, scans: self.scans, ..Self::default() };
    }

    /// Runs our firmware's scan against this board.
    pub fn scan(&mut self) -> u64 {
        wiring::scan(self)
    }
}

impl Pins for Pcb {
    #[inline]
    fn write(&mut self, gpio: u8, high: bool) {
        self.drive(self.driven & !(1 << gpio) | u32::from(high) << gpio);
    }

    #[inline]
    fn read(&mut self) -> u32 {
        self.inputs()
    }

    fn pause(&mut self, _micros: u32) {}
}
