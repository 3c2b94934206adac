//! How the firmware drives the PCB: the sensor scan and the order of the LED chain.

use crate::Frame;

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
