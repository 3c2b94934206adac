//! How a board is wired, and how our firmware drives the OpenChess PCB.

use crate::{Frame, Rgbw};

/// The RP2040 GPIO of the shift register's data input (header D2).
pub const SHIFT_DATA: u8 = 25;
/// The GPIO of its shift clock (D3).
pub const SHIFT_CLOCK: u8 = 15;
/// The GPIO of its latch (D4).
pub const LATCH: u8 = 16;
/// The GPIO of the LED chain's data input (D5).
pub const LED_DATA: u8 = 17;
/// The GPIOs of the file lines, a to h (D13 down to D6).
pub const FILES: [u8; 8] = [6, 4, 7, 5, 21, 20, 19, 18];

/// What each pin of the chip is connected to. Pins are RP2040 GPIO numbers, below 32.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Wiring {
    /// The shift register's data input.
    pub shift_data: u8,
    /// Its shift clock.
    pub shift_clock: u8,
    /// Its latch.
    pub latch: u8,
    /// The register output that powers each rank, 1 to 8. QA is 0 and QH is 7.
    pub outputs: [u8; 8],
    /// The pin that reads each file, a to h.
    pub inputs: [u8; 8],
    /// Whether the outputs power files, and the inputs read ranks.
    pub transposed: bool,
    /// The level of an output that powers its sensors.
    pub powered: Level,
    /// The level of an input whose powered sensor feels a magnet.
    pub magnet: Level,
    /// The LED chain's data input.
    pub led_data: u8,
    /// The square of each LED, from the start of the chain.
    pub leds: [u8; 64],
    /// The bytes that each LED takes.
    pub colours: ColourFormat,
}

impl Wiring {
    /// The Concept-Bytes PCB with an Arduino Nano RP2040 Connect.
    pub const OPENCHESS: Self = Self {
        shift_data: SHIFT_DATA,
        shift_clock: SHIFT_CLOCK,
        latch: LATCH,
        outputs: [7, 6, 5, 4, 3, 2, 1, 0],
        inputs: FILES,
        transposed: false,
        powered: Level::High,
        magnet: Level::Low,
        led_data: LED_DATA,
        leds: {
            // The chain starts at h8 and runs down each file in turn.
            let (mut leds, mut led) = ([0; 64], 0);
            while led < 64 {
                leds[led as usize] = (7 - led % 8) * 8 + 7 - led / 8;
                led += 1;
            }
            leds
        },
        colours: ColourFormat::GRBW,
    };
}

impl Default for Wiring {
    fn default() -> Self {
        Self::OPENCHESS
    }
}

/// The voltage on a pin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Ground.
    Low,
    /// The supply.
    High,
}

/// The channels of one LED, in the order in which they are sent. It is written as their letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ColourFormat {
    /// The places of red, green and blue among an LED's bytes.
    rgb: [u8; 3],
    /// The place of white, if the LED has such an emitter.
    white: Option<u8>,
}

impl ColourFormat {
    /// Green, red, blue, white: an SK6812.
    pub const GRBW: Self = Self { rgb: [1, 0, 2], white: Some(3) };

    /// Reads letters such as `GRB` or `rgbw`. `None` unless they are R, G, B and perhaps W, once each.
    pub fn from_letters(letters: &str) -> Option<Self> {
        let place = |letter| letters.bytes().position(|byte| byte.to_ascii_uppercase() == letter).map(|at| at as u8);
        let format = Self { rgb: [place(b'R')?, place(b'G')?, place(b'B')?], white: place(b'W') };
        (letters.len() == format.bytes_per_led()).then_some(format)
    }

    /// Three, or four with white.
    pub fn bytes_per_led(self) -> usize {
        3 + usize::from(self.white.is_some())
    }

    /// What an LED shows when it is sent these bytes. One that is missing counts as zero.
    pub fn decode(self, bytes: &[u8]) -> Rgbw {
        let byte = |place: u8| bytes.get(usize::from(place)).copied().unwrap_or(0);
        let [r, g, b] = self.rgb.map(byte);
        Rgbw { r, g, b, w: self.white.map_or(0, byte) }
    }
}

impl core::fmt::Display for ColourFormat {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        (0..self.bytes_per_led() as u8).try_for_each(|place| {
            f.write_str(self.rgb.iter().position(|&at| at == place).map_or("W", |channel| ["R", "G", "B"][channel]))
        })
    }
}

/// How long the sensors of a rank need after they are powered.
const SETTLE_MICROS: u32 = 100;

/// The chip's pins, by GPIO number.
pub trait Pins {
    /// Drives an output, for long enough that the shift register sees it.
    fn write(&mut self, gpio: u8, high: bool);

    /// The levels of all inputs: bit n is GPIO n.
    fn read(&mut self) -> u32;

    /// Lets some microseconds pass.
    fn pause(&mut self, micros: u32);
}

/// Powers each rank in turn, and returns the squares that have a magnet on them.
pub fn scan(pins: &mut impl Pins) -> u64 {
    // One high bit walks through the register. It enters at QA, which powers rank 8, and a ninth
    // step pushes it out, so that the register is empty between scans.
    let mut magnets = 0;
    for rank in (0..8).rev() {
        step(pins, rank == 7);
        pins.pause(SETTLE_MICROS);
        let levels = pins.read();
        for (file, gpio) in FILES.into_iter().enumerate() {
            magnets |= u64::from(!levels >> gpio & 1) << (rank * 8 + file);
        }
    }
    step(pins, false);
    magnets
}

/// Empties the shift register, which holds anything at power-on. Call it before the first scan.
pub fn reset(pins: &mut impl Pins) {
    pins.write(SHIFT_DATA, false);
    for _ in 0..8 {
        pulse(pins, SHIFT_CLOCK);
    }
    pulse(pins, LATCH);
}

fn step(pins: &mut impl Pins, bit: bool) {
    pins.write(SHIFT_DATA, bit);
    pulse(pins, SHIFT_CLOCK);
    pulse(pins, LATCH);
}

fn pulse(pins: &mut impl Pins, gpio: u8) {
    pins.write(gpio, true);
    pins.write(gpio, false);
}

/// The words to send down the LED chain, highest bit first: green, red, blue, white.
pub fn chain(frame: &Frame) -> [u32; 64] {
    core::array::from_fn(|pixel| {
        let (file, rank) = (7 - pixel / 8, 7 - pixel % 8);
        let led = frame[rank * 8 + file];
        u32::from_be_bytes([led.g, led.r, led.b, led.w])
    })
}
