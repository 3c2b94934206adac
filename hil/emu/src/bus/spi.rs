//! A PL022 as the master, in Motorola format. A frame's edges all go out when it starts, each with its own time.

use std::collections::VecDeque;

use super::{Drive, Pins, Source, Write};
use crate::{NEVER, Picos, bit, field, flags};

const CR0: u32 = 0x00;
const CR1: u32 = 0x04;
const STATUS: u32 = 0x0c;
const PRESCALE: u32 = 0x10;
const INTERRUPT_MASK: u32 = 0x14;
const RAW_INTERRUPTS: u32 = 0x18;
const INTERRUPTS: u32 = 0x1c;
const INTERRUPT_CLEAR: u32 = 0x20;
const DMA_CONTROL: u32 = 0x24;
const FIFO_DEPTH: usize = 8;

// Each signal is offered on every fourth pin.
const RECEIVE_PINS: u32 = 0x1111_1111;
const SELECT_PINS: u32 = RECEIVE_PINS << 1;
const CLOCK_PINS: u32 = RECEIVE_PINS << 2;
const TRANSMIT_PINS: u32 = RECEIVE_PINS << 3;

pub struct Spi {
    source: Source,
    registers: [u32; 16],
    to_send: VecDeque<u32>,
    received: VecDeque<u32>,
    /// When the frame on the wires ends, and what it has brought in.
    frame: Option<(Picos, u32)>,
    has_overrun: bool,
}

impl Spi {
    pub const DATA: u32 = 0x08;

    pub fn new(source: Source) -> Self {
        let (to_send, received) = (VecDeque::new(), VecDeque::new());
        Self { source, registers: [0; 16], to_send, received, frame: None, has_overrun: false }
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            Self::DATA => self.received.pop_front().unwrap_or(0),
            STATUS => flags([
                (0, self.to_send.is_empty()),
                (1, self.to_send.len() < FIFO_DEPTH),
                (2, !self.received.is_empty()),
                (3, self.received.len() == FIFO_DEPTH),
                (4, self.frame.is_some() || !self.to_send.is_empty()),
            ]),
            RAW_INTERRUPTS => self.raw_interrupts(),
            INTERRUPTS => self.interrupts(),
            _ => self.register(offset),
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos, pins: &mut Pins) {
        match offset {
            Self::DATA if self.to_send.len() < FIFO_DEPTH => self.to_send.push_back(write.value),
            Self::DATA => {}
            INTERRUPT_CLEAR => self.has_overrun &= !bit(write.value, 0),
            _ => {
                write.apply(&mut self.registers[offset as usize / 4 % 16]);
                self.put(pins, now, false, false, false);
            }
        }
    }

    pub fn is_slave(&self) -> bool {
        self.register(CR1) & 6 == 6
    }

    /// Ends and starts the frames that are due, and says when the next one is.
    #[inline]
    pub fn catch_up(&mut self, now: Picos, cycle: Picos, pins: &mut Pins) -> Picos {
        if self.frame.is_none() && self.to_send.is_empty() { NEVER } else { self.advance(now, cycle, pins) }
    }

    fn advance(&mut self, now: Picos, cycle: Picos, pins: &mut Pins) -> Picos {
        let mut start = now;
        if let Some((end, word)) = self.frame.take_if(|(end, _)| *end <= now) {
            self.has_overrun |= self.received.len() == FIFO_DEPTH;
            self.received.push_back(word);
            self.received.truncate(FIFO_DEPTH);
            start = end;
        }
        if self.frame.is_none()
            && self.register(CR1) & 6 == 2
            && let Some(word) = self.to_send.pop_front()
        {
            self.frame = Some(self.shift(word, start, cycle, pins));
        }
        self.frame.map_or(NEVER, |(end, _)| end)
    }

    fn shift(&self, word: u32, mut at: Picos, cycle: Picos, pins: &mut Pins) -> (Picos, u32) {
        let control = self.register(CR0);
        let half_bit = cycle * Picos::from(field(self.register(PRESCALE), 1, 7).max(1) * (1 + field(control, 8, 8)));
        let (samples_late, loops_back) = (bit(control, 7), bit(self.register(CR1), 0));
        let mut received = 0;
        for index in (0..=field(control, 0, 4)).rev() {
            self.put(pins, at, true, samples_late, bit(word, index));
            let input = if loops_back { bit(word, index) } else { pins.inputs_of(self.source) & RECEIVE_PINS != 0 };
            self.put(pins, at + half_bit, true, !samples_late, bit(word, index));
            (received, at) = (received << 1 | u32::from(input), at + 2 * half_bit);
        }
        self.put(pins, at, !self.to_send.is_empty() && samples_late, false, bit(word, 0));
        (at, received)
    }

    fn put(&self, pins: &mut Pins, at: Picos, is_selected: bool, is_clock_active: bool, data: bool) {
        let level = |pins: u32, is_high: bool| if is_high { pins } else { 0 };
        let clock = is_clock_active != bit(self.register(CR0), 6);
        let levels = level(SELECT_PINS, !is_selected) | level(CLOCK_PINS, clock) | level(TRANSMIT_PINS, data);
        pins.drive(self.source, Drive { levels, enabled: !RECEIVE_PINS }, at);
    }

    /// Whether it asks DMA for a word to send, and to take one that has come.
    pub fn requests(&self) -> [bool; 2] {
        let control = self.register(DMA_CONTROL);
        [bit(control, 1) && self.to_send.len() < FIFO_DEPTH, bit(control, 0) && !self.received.is_empty()]
    }

    #[inline]
    pub fn interrupts(&self) -> u32 {
        if self.register(INTERRUPT_MASK) == 0 { 0 } else { self.raw_interrupts() & self.register(INTERRUPT_MASK) }
    }

    /// The receive timeout comes as soon as the wires are idle.
    fn raw_interrupts(&self) -> u32 {
        flags([
            (0, self.has_overrun),
            (1, self.frame.is_none() && !self.received.is_empty()),
            (2, self.received.len() >= FIFO_DEPTH / 2),
            (3, self.to_send.len() <= FIFO_DEPTH / 2),
        ])
    }

    fn register(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4 % 16]
    }
}
