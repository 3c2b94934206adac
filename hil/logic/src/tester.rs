//! What the host and the firmware of the tester agree on. The tester is a Pico that stands in for the PCB.

use crate::wiring::Wiring;

/// The version of its serial protocol.
pub const VERSION: u8 = 1;
/// The tester's own GPIOs. With an Arduino Nano that is wired for the OpenChess PCB, each meets the D pin of its number.
pub const WIRING: Wiring = Wiring {
    shift_data: 2,
    shift_clock: 3,
    latch: 4,
    led_data: 5,
    inputs: [13, 12, 11, 10, 9, 8, 7, 6],
    ..Wiring::OPENCHESS
};
/// The GPIO that is joined to the board's RUN pin.
pub const RESET: u8 = 14;
