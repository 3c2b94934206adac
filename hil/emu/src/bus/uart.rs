//! The transmitting half of a PL011. Nothing is ever received.

use super::Write;
use crate::{NEVER, Picos, bit};

const DATA: u32 = 0x00;
const FLAGS: u32 = 0x18;
const INTEGER_DIVISOR: u32 = 0x24;
const FRACTION_DIVISOR: u32 = 0x28;
const LINE_CONTROL: u32 = 0x2c;
const CONTROL: u32 = 0x30;
const INTERRUPT_MASK: u32 = 0x38;
const RAW_INTERRUPTS: u32 = 0x3c;
const INTERRUPTS: u32 = 0x40;
const INTERRUPT_CLEAR: u32 = 0x44;
const TRANSMIT_INTERRUPT: u32 = 1 << 5;

pub struct Uart {
    registers: [u32; 32],
    /// Bytes in the FIFO, and the one on the wire.
    unsent: u32,
    next_sent_at: Picos,
    byte_time: Picos,
}

impl Uart {
    pub fn new() -> Self {
        let mut uart = Self { registers: [0; 32], unsent: 0, next_sent_at: NEVER, byte_time: 0 };
        *uart.register(CONTROL) = 0x300;
        uart
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        let (busy, receive_empty, full, empty) = (self.unsent > 0, true, self.is_full(), self.unsent <= 1);
        match offset {
            FLAGS => {
                u32::from(busy) << 3 | u32::from(receive_empty) << 4 | u32::from(full) << 5 | u32::from(empty) << 7
            }
            INTERRUPTS => self.interrupts(),
            _ => *self.register(offset),
        }
    }

    /// Returns the byte that this write sends, if any.
    pub fn write(&mut self, offset: u32, write: Write, now: Picos, cycle: Picos) -> Option<u8> {
        match offset {
            DATA if *self.register(CONTROL) & 0x101 == 0x101 && !self.is_full() => {
                let sixty_fourths =
                    (*self.register(INTEGER_DIVISOR) & 0xffff) << 6 | *self.register(FRACTION_DIVISOR) & 63;
                self.byte_time = 10 * 16 * cycle * Picos::from(sixty_fourths.max(64)) / 64;
                self.next_sent_at = self.next_sent_at.min(now + self.byte_time);
                self.unsent += 1;
                if self.unsent > self.threshold() {
                    *self.register(RAW_INTERRUPTS) &= !TRANSMIT_INTERRUPT;
                }
                return Some(write.value as u8);
            }
            DATA | RAW_INTERRUPTS => {}
            INTERRUPT_CLEAR => *self.register(RAW_INTERRUPTS) &= !write.value,
            _ => write.apply(self.register(offset)),
        }
        None
    }

    /// Drains the FIFO up to `now`, and says when the next byte leaves it.
    pub fn catch_up(&mut self, now: Picos) -> Picos {
        while self.next_sent_at <= now {
            self.unsent -= 1;
            self.next_sent_at = if self.unsent == 0 { NEVER } else { self.next_sent_at + self.byte_time };
            if self.unsent == self.threshold() {
                *self.register(RAW_INTERRUPTS) |= TRANSMIT_INTERRUPT;
            }
        }
        self.next_sent_at
    }

    pub fn interrupts(&mut self) -> u32 {
        *self.register(RAW_INTERRUPTS) & *self.register(INTERRUPT_MASK)
    }

    fn depth(&mut self) -> u32 {
        if bit(*self.register(LINE_CONTROL), 4) { 32 } else { 1 }
    }

    fn is_full(&mut self) -> bool {
        self.unsent > self.depth()
    }

    /// The level at which it asks for more: half, as after a reset.
    fn threshold(&mut self) -> u32 {
        self.depth() / 2
    }

    fn register(&mut self, offset: u32) -> &mut u32 {
        &mut self.registers[offset as usize / 4 % 32]
    }
}
