//! A model of the PCB, as the chip's pins see it.

use arrayvec::ArrayVec;

use crate::wiring::{self, Level, Pins, Wiring};
use crate::{Frame, Rgbw};

/// The shift register, the 64 hall sensors and the LED chain.
#[derive(Debug, Clone)]
pub struct Pcb {
    /// The squares whose sensors feel a magnet.
    pub magnets: u64,
    wiring: Wiring,
    /// The levels that the chip drives: bit n is GPIO n.
    driven: u32,
    /// The register's stages. Bit 0 is QA.
    shifted: u8,
    /// The outputs that power their sensors.
    powered: u8,
    /// The outputs that have done so alone since the last complete scan.
    visited: u8,
    scans: u64,
    leds: Frame,
}

impl Default for Pcb {
    fn default() -> Self {
        Self::new(Wiring::OPENCHESS)
    }
}

impl Pcb {
    /// A board without power or magnets.
    pub fn new(wiring: Wiring) -> Self {
        Self { magnets: 0, wiring, driven: 0, shifted: 0, powered: 0, visited: 0, scans: 0, leds: [Rgbw::OFF; 64] }
    }

    /// How it is wired.
    pub fn wiring(&self) -> &Wiring {
        &self.wiring
    }

    /// Sets the levels of all of the chip's outputs: bit n is GPIO n.
    #[inline]
    pub fn drive(&mut self, levels: u32) {
        let rising = levels & !self.driven;
        self.driven = levels;
        if rising >> self.wiring.latch & 1 == 1 {
            self.latch();
        }
        if rising >> self.wiring.shift_clock & 1 == 1 {
            self.shifted = self.shifted << 1 | u8::from(levels >> self.wiring.shift_data & 1 == 1);
        }
    }

    /// Puts all eight stages in the register at once, and latches them. Bit 0 is QA.
    #[inline]
    pub fn load(&mut self, stages: u8) {
        self.shifted = stages;
        self.latch();
    }

    #[inline]
    fn latch(&mut self) {
        let powered = if self.wiring.powered == Level::High { self.shifted } else { !self.shifted };
        // A scan is over when the register moves on from the last of its eight outputs.
        if self.visited == u8::MAX && powered != self.powered {
            self.visited = 0;
            self.scans += 1;
        }
        self.powered = powered;
        if powered.is_power_of_two() {
            self.visited |= powered;
        }
    }

    /// The levels of the chip's inputs. A pin that reads no sensors is high.
    #[inline]
    pub fn inputs(&self) -> u32 {
        let Wiring { outputs, inputs, transposed, magnet, .. } = self.wiring;
        let magnets = if transposed { transpose(self.magnets) } else { self.magnets };
        let rows = outputs.into_iter().zip(magnets.to_le_bytes());
        let felt = rows.fold(0, |felt, (output, row)| if self.powered >> output & 1 == 1 { felt | row } else { felt });
        let low = if magnet == Level::Low { felt } else { !felt };
        !inputs.into_iter().enumerate().fold(0, |pins, (line, gpio)| pins | u32::from(low >> line & 1) << gpio)
    }

    /// How many complete scans the latch pin has shown.
    pub fn scans(&self) -> u64 {
        self.scans
    }

    /// Sends bytes down the LED chain. LEDs that they do not reach keep their colour.
    pub fn send_bytes(&mut self, bytes: &[u8]) -> &Frame {
        let Wiring { leds, colours, .. } = self.wiring;
        for (square, bytes) in leds.into_iter().zip(bytes.chunks_exact(colours.bytes_per_led())) {
            self.leds[usize::from(square)] = colours.decode(bytes);
        }
        &self.leds
    }

    /// Sends up to 64 words down the LED chain, highest byte first.
    pub fn send_pixels(&mut self, words: &[u32]) -> &Frame {
        let bytes: ArrayVec<[u8; 4], 64> = words.iter().take(64).map(|word| word.to_be_bytes()).collect();
        self.send_bytes(bytes.as_flattened())
    }

    /// Forgets all that needs power. The magnets stay where they are.
    pub fn cut_power(&mut self) {
        *self = Self { magnets: self.magnets, scans: self.scans, ..Self::new(self.wiring) };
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

/// Swaps the files and the ranks of a set of squares.
fn transpose(squares: u64) -> u64 {
    (0..64).fold(0, |set, square| set | (squares >> square & 1) << (square % 8 * 8 + square / 8))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wiring::ColourFormat;

    const A2: u64 = 1 << 8;

    /// What our firmware, which expects the OpenChess PCB, finds on another with a magnet on a2.
    fn found_on(change: impl FnOnce(&mut Wiring)) -> u64 {
        let mut wiring = Wiring::OPENCHESS;
        change(&mut wiring);
        let mut pcb = Pcb::new(wiring);
        pcb.magnets = A2;
        pcb.scan()
    }

    #[test]
    fn the_wiring_decides_where_a_magnet_is_found() {
        let [b1, h2, a7] = [1 << 1, 1 << 15, 1 << 48];
        assert_eq!(found_on(|_| {}), A2);
        assert_eq!(found_on(|wiring| wiring.inputs.reverse()), h2);
        assert_eq!(found_on(|wiring| wiring.outputs.reverse()), a7);
        assert_eq!(found_on(|wiring| wiring.transposed = true), b1);
        assert_eq!(found_on(|wiring| wiring.magnet = Level::High), !A2);
        assert_eq!(found_on(|wiring| wiring.powered = Level::Low), 0x0101_0101_0101_0101 & !A2);
        assert_eq!(found_on(|wiring| wiring.latch = 0), 0);
    }

    #[test]
    fn the_wiring_decides_what_the_leds_show() {
        let bytes = [1, 2, 3, 4, 5, 6];
        assert_eq!(Pcb::default().send_bytes(&bytes)[63], Rgbw::new(2, 1, 3, 4));
        let colours = ColourFormat::from_letters("bgr").unwrap();
        let mut pcb = Pcb::new(Wiring { colours, leds: core::array::from_fn(|led| led as u8), ..Wiring::OPENCHESS });
        assert_eq!(pcb.send_bytes(&bytes)[..3], [Rgbw::new(3, 2, 1, 0), Rgbw::new(6, 5, 4, 0), Rgbw::OFF]);
    }

    #[test]
    fn a_colour_format_has_each_letter_once() {
        let read = |letters| ColourFormat::from_letters(letters).map(|format| format.to_string());
        assert_eq!([read("wrgb"), read("GRB")], [Some("WRGB".into()), Some("GRB".into())]);
        assert_eq!(["", "RG", "RGBB", "RGBX", "RGBWW"].map(read), [const { None }; 5]);
    }
}
