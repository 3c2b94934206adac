//! UART0, sending on GPIO 0 at 115,200 baud, 8N1.

use core::fmt;

use rp2040_pac::io_bank0::gpio::gpio_ctrl::FUNCSEL_A;
use rp2040_pac::{IO_BANK0, UART0};

use crate::pins;
use crate::system::SYSTEM_HZ;

const TX: u8 = 0;
const BAUD: u32 = 115_200;
const DIVISOR_IN_64THS: u32 = (4 * SYSTEM_HZ + BAUD / 2) / BAUD;

pub struct Serial(UART0);

impl Serial {
    pub fn new(uart: UART0, bank: &IO_BANK0) -> Self {
        // SAFETY: the UART is off, and every number fits its field.
        unsafe {
            uart.uartibrd().write(|w| w.bits(DIVISOR_IN_64THS / 64));
            uart.uartfbrd().write(|w| w.bits(DIVISOR_IN_64THS % 64));
            uart.uartlcr_h().write(|w| w.wlen().bits(3).fen().set_bit());
        }
        uart.uartcr().write(|w| w.uarten().set_bit().txe().set_bit());
        pins::select(bank, TX, FUNCSEL_A::UART);
        Self(uart)
    }
}

impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            while self.0.uartfr().read().txff().bit() {}
            // SAFETY: any byte may be sent.
            self.0.uartdr().write(|w| unsafe { w.data().bits(byte) });
        }
        Ok(())
    }
}
