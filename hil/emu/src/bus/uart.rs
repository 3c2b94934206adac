//! A PL011. It moves whole bytes, at its baud rate, and not through the pins.

use std::collections::VecDeque;

use super::Write;
use crate::{NEVER, Picos, bit, field, flags};

const ERRORS: u32 = 0x04;
const FLAGS: u32 = 0x18;
const INTEGER_DIVISOR: u32 = 0x24;
const FRACTION_DIVISOR: u32 = 0x28;
const LINE_CONTROL: u32 = 0x2c;
const CONTROL: u32 = 0x30;
const FIFO_LEVELS: u32 = 0x34;
const INTERRUPT_MASK: u32 = 0x38;
const RAW_INTERRUPTS: u32 = 0x3c;
const INTERRUPTS: u32 = 0x40;
const INTERRUPT_CLEAR: u32 = 0x44;
const DMA_CONTROL: u32 = 0x48;

const RECEIVE_INTERRUPT: u32 = 1 << 4;
const TRANSMIT_INTERRUPT: u32 = 1 << 5;
const TIMEOUT_INTERRUPT: u32 = 1 << 6;
const OVERRUN_INTERRUPT: u32 = 1 << 10;
const CAN_SEND: u32 = 0x101;
const CAN_RECEIVE: u32 = 0x201;

pub struct Uart {
    registers: [u32; 32],
    raised: u32,
    /// Bytes in the transmit FIFO, and the one on the wire.
    unsent: usize,
    next_sent_at: Picos,
    /// What the other end has yet to send.
    incoming: VecDeque<u8>,
    next_received_at: Picos,
    received: VecDeque<u8>,
    times_out_at: Picos,
}

impl Uart {
    pub const DATA: u32 = 0x00;

    pub fn new() -> Self {
        let mut registers = [0; 32];
        (registers[CONTROL as usize / 4], registers[FIFO_LEVELS as usize / 4]) = (0x300, 0x12);
        Self {
            registers,
            raised: 0,
            unsent: 0,
            next_sent_at: NEVER,
            incoming: VecDeque::new(),
            next_received_at: NEVER,
            received: VecDeque::new(),
            times_out_at: NEVER,
        }
    }

    /// What the other end has yet to send outlasts this.
    pub fn reset(&mut self) {
        *self = Self { incoming: std::mem::take(&mut self.incoming), ..Self::new() };
    }

    pub fn send_to_chip(&mut self, bytes: &[u8]) {
        self.incoming.extend(bytes);
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            Self::DATA => {
                let byte = self.received.pop_front();
                self.lower(RECEIVE_INTERRUPT, self.received.len() < self.threshold(3).max(1));
                self.lower(TIMEOUT_INTERRUPT, self.received.is_empty());
                byte.unwrap_or(0).into()
            }
            FLAGS => flags([
                (3, self.unsent > 0),
                (4, self.received.is_empty()),
                (5, self.is_full()),
                (6, self.received.len() >= self.depth()),
                (7, self.unsent <= 1),
            ]),
            RAW_INTERRUPTS => self.raised,
            INTERRUPTS => self.interrupts(),
            _ => self.register(offset),
        }
    }

    /// Returns the byte that this write sends, if any.
    pub fn write(&mut self, offset: u32, write: Write, now: Picos, cycle: Picos) -> Option<u8> {
        match offset {
            Self::DATA if self.register(CONTROL) & CAN_SEND == CAN_SEND && !self.is_full() => {
                self.next_sent_at = self.next_sent_at.min(now + self.byte_time(cycle));
                self.unsent += 1;
                self.lower(TRANSMIT_INTERRUPT, self.unsent > self.threshold(0));
                if !bit(self.register(CONTROL), 7) {
                    return Some(write.value as u8);
                }
                self.incoming.push_back(write.value as u8);
            }
            Self::DATA => {}
            ERRORS => self.registers[ERRORS as usize / 4] = 0,
            INTERRUPT_CLEAR => self.raised &= !write.value,
            _ => write.apply(&mut self.registers[offset as usize / 4 % 32]),
        }
        None
    }

    /// Moves the bytes that are due, and says when the next one is.
    #[inline]
    pub fn catch_up(&mut self, now: Picos, cycle: Picos) -> Picos {
        if self.unsent == 0 && self.incoming.is_empty() && self.times_out_at == NEVER {
            return NEVER;
        }
        self.send(now, cycle).min(self.receive(now, cycle))
    }

    fn send(&mut self, now: Picos, cycle: Picos) -> Picos {
        while self.next_sent_at <= now {
            self.unsent -= 1;
            self.next_sent_at = if self.unsent == 0 { NEVER } else { self.next_sent_at + self.byte_time(cycle) };
            if self.unsent == self.threshold(0) {
                self.raised |= TRANSMIT_INTERRUPT;
            }
        }
        self.next_sent_at
    }

    fn receive(&mut self, now: Picos, cycle: Picos) -> Picos {
        let mut idle_since = now;
        if self.next_received_at <= now {
            idle_since = std::mem::replace(&mut self.next_received_at, NEVER);
            self.received.extend(self.incoming.pop_front());
            if self.received.len() > self.depth() {
                self.received.pop_back();
                self.raised |= OVERRUN_INTERRUPT;
                self.registers[ERRORS as usize / 4] = 1 << 3;
            }
            if self.received.len() >= self.threshold(3) {
                self.raised |= RECEIVE_INTERRUPT;
            }
            self.times_out_at = idle_since + self.byte_time(cycle) * 32 / 10;
        }
        if !self.incoming.is_empty() && self.register(CONTROL) & CAN_RECEIVE == CAN_RECEIVE {
            self.next_received_at = self.next_received_at.min(idle_since + self.byte_time(cycle));
        }
        if self.times_out_at <= now {
            self.times_out_at = NEVER;
            self.raised |= if self.received.is_empty() { 0 } else { TIMEOUT_INTERRUPT };
        }
        self.next_received_at.min(self.times_out_at)
    }

    #[inline]
    pub fn interrupts(&self) -> u32 {
        self.raised & self.register(INTERRUPT_MASK)
    }

    /// Whether it asks DMA for a byte to send, and to take one that has come.
    pub fn requests(&self) -> [bool; 2] {
        let control = self.register(DMA_CONTROL);
        [bit(control, 1) && !self.is_full(), bit(control, 0) && !self.received.is_empty()]
    }

    fn lower(&mut self, interrupt: u32, is_over: bool) {
        self.raised &= !(interrupt * u32::from(is_over));
    }

    /// Ten bits, of 16 ticks each.
    fn byte_time(&self, cycle: Picos) -> Picos {
        let sixty_fourths = (self.register(INTEGER_DIVISOR) & 0xffff) << 6 | self.register(FRACTION_DIVISOR) & 63;
        10 * 16 * cycle * Picos::from(sixty_fourths.max(64)) / 64
    }

    fn depth(&self) -> usize {
        if bit(self.register(LINE_CONTROL), 4) { 32 } else { 1 }
    }

    fn is_full(&self) -> bool {
        self.unsent > self.depth()
    }

    /// The FIFO level at which an interrupt comes, from the field that starts at this bit.
    fn threshold(&self, low: u32) -> usize {
        self.depth() * [1, 2, 4, 6, 7][field(self.register(FIFO_LEVELS), low, 3).min(4) as usize] / 8
    }

    fn register(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4 % 32]
    }
}
