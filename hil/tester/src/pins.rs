//! The tester's own pins.

use rp2040_hal::pac::io_bank0::gpio::gpio_ctrl::FUNCSEL_A;
use rp2040_hal::pac::{IO_BANK0, PADS_BANK0, RESETS, SIO, sio};
use touchmove_logic::tester::{RESET, WIRING};

pub const SENSOR_LINES: u32 = 0xff << 6;
const WIRES: u32 = 0xfff << 2;
/// The eight stages of the shift register pass from one state machine to the next through these pins, which must be
/// left unconnected.
pub const FIRST_STAGE: u8 = 15;

pub fn start(bank: &IO_BANK0, pads: &PADS_BANK0, resets: &RESETS) {
    resets.reset().modify(|_, w| w.io_bank0().clear_bit().pads_bank0().clear_bit());
    while resets.reset_done().read().io_bank0().bit_is_clear() || resets.reset_done().read().pads_bank0().bit_is_clear()
    {
    }
    for pin in WIRING.shift_data..FIRST_STAGE + 8 {
        // The weakest drive does the least harm on a wrong wire. A pull-down on RUN could reset the board.
        pads.gpio(pin.into()).modify(|_, w| w.drive()._2m_a().pde().bit(pin != RESET).pue().bit(pin == RESET));
        let function = if pin < FIRST_STAGE { FUNCSEL_A::SIO } else { FUNCSEL_A::PIO0 };
        bank.gpio(pin.into()).gpio_ctrl().write(|w| w.funcsel().variant(function));
    }
}

/// Drives these of the wires to the board, and lets go of the others.
pub fn drive(wires: u32, levels: u32) {
    set_levels(levels);
    // SAFETY: any bits are valid, and these pins are ours.
    sio().gpio_oe_clr().write(|w| unsafe { w.bits(!wires & WIRES) });
    // SAFETY: as above.
    sio().gpio_oe_set().write(|w| unsafe { w.bits(wires & WIRES) });
}

pub fn set_levels(levels: u32) {
    // SAFETY: any bits are valid. The reset line stays low, for whenever it is driven.
    sio().gpio_out().write(|w| unsafe { w.bits(levels & WIRES) });
}

/// Pulls the board's RUN pin low, or lets go of it.
pub fn hold_reset(is_held: bool) {
    if is_held {
        // SAFETY: any bits are valid, and this pin is ours.
        sio().gpio_oe_set().write(|w| unsafe { w.bits(1 << RESET) });
    } else {
        // SAFETY: as above.
        sio().gpio_oe_clr().write(|w| unsafe { w.bits(1 << RESET) });
    }
}

fn sio() -> &'static sio::RegisterBlock {
    // SAFETY: each access here is a single write, so a handler cannot come between the halves of one.
    unsafe { &*SIO::ptr() }
}
