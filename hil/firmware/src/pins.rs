//! The pins of the shift register and the sensors.

use rp2040_pac::io_bank0::gpio::gpio_ctrl::FUNCSEL_A;
use rp2040_pac::{IO_BANK0, PADS_BANK0, SIO};
use touchmove_logic::wiring::{self, FILES, LATCH, SHIFT_CLOCK, SHIFT_DATA};

use crate::clock::Clock;

pub fn select(bank: &IO_BANK0, gpio: u8, function: FUNCSEL_A) {
    bank.gpio(gpio.into()).gpio_ctrl().write(|w| w.funcsel().variant(function));
}

pub struct Sensors(SIO);

impl Sensors {
    pub fn new(sio: SIO, bank: &IO_BANK0, pads: &PADS_BANK0, clock: &Clock) -> Self {
        for gpio in [SHIFT_DATA, SHIFT_CLOCK, LATCH] {
            // SAFETY: these pins are ours.
            sio.gpio_oe_set().write(|w| unsafe { w.bits(1 << gpio) });
            select(bank, gpio, FUNCSEL_A::SIO);
        }
        for gpio in FILES {
            // The PCB has pull-ups of its own. These make a bare Pico read an empty board.
            pads.gpio(gpio.into()).modify(|_, w| w.pde().clear_bit().pue().set_bit());
            select(bank, gpio, FUNCSEL_A::SIO);
        }
        wiring::reset(&mut Pins { sio: &sio, clock });
        Self(sio)
    }

    pub fn scan(&self, clock: &Clock) -> u64 {
        wiring::scan(&mut Pins { sio: &self.0, clock })
    }
}

struct Pins<'a> {
    sio: &'a SIO,
    clock: &'a Clock,
}

impl wiring::Pins for Pins<'_> {
    fn write(&mut self, gpio: u8, high: bool) {
        if high {
            // SAFETY: only pins that were made outputs respond.
            self.sio.gpio_out_set().write(|w| unsafe { w.bits(1 << gpio) });
        } else {
            // SAFETY: as above.
            self.sio.gpio_out_clr().write(|w| unsafe { w.bits(1 << gpio) });
        }
        // A 74HC595 wants 100 ns even on a 2 V supply.
        cortex_m::asm::delay(10);
    }

    fn read(&mut self) -> u32 {
        self.sio.gpio_in().read().bits()
    }

    fn pause(&mut self, micros: u32) {
        self.clock.sleep(micros);
    }
}
