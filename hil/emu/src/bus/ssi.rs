//! The serial interface to the flash chip, and that chip's commands: those of a Winbond W25Q128, never busy.

use std::collections::VecDeque;

use super::{Flash, Write};
use crate::{field, flags};

const CTRLR0: u32 = 0x00;
const CTRLR1: u32 = 0x04;
const SSIENR: u32 = 0x08;
const RXFLR: u32 = 0x24;
const STATUS: u32 = 0x28;
const DATA: std::ops::Range<u32> = 0x60..0xf0;
/// The transfer modes in which nothing is received while a command is sent.
const TRANSMIT_ONLY: u32 = 1;
const EEPROM_READ: u32 = 3;
const FIFO_DEPTH: usize = 16;

const PAGE: usize = 256;
/// A command and its address.
const HEADER: usize = 4;
const JEDEC_ID: [u8; 3] = [0xef, 0x40, 0x18];
const UNIQUE_ID: [u8; 8] = *b"emulated";
/// The bit of the second status register that enables quad mode.
const QUAD_ENABLED: u8 = 2;

pub struct Ssi {
    registers: [u32; 64],
    received: VecDeque<u8>,
    /// Whether software holds the chip select low. Otherwise a command ends when its result is first looked at.
    is_select_forced: bool,
    /// The start of the current command, and how many bytes it has had.
    command: Vec<u8>,
    length: usize,
    page: [u8; PAGE],
    is_write_enabled: bool,
}

/// What an access asks of the flash cells.
pub enum Change {
    Map,
    Erase { offset: u32, count: u32 },
    Program { offset: u32, page: Box<[u8; PAGE]> },
}

impl Ssi {
    pub fn new() -> Self {
        Self {
            registers: [0; 64],
            received: VecDeque::new(),
            is_select_forced: false,
            command: Vec::new(),
            length: 0,
            page: [0xff; PAGE],
            is_write_enabled: false,
        }
    }

    pub fn read(&mut self, offset: u32, flash: &Flash) -> (u32, Option<Change>) {
        if self.mode() == EEPROM_READ && self.length > 0 && self.received.is_empty() {
            let answer: Vec<u8> = (0..=self.register(CTRLR1) & 0xffff).map(|_| self.exchange(0, flash)).collect();
            self.received.extend(answer);
        }
        let change = if self.is_select_forced && self.mode() != EEPROM_READ { None } else { self.end_command() };
        let value = match offset {
            RXFLR => self.received.len().min(FIFO_DEPTH) as u32,
            STATUS => flags([(1, true), (2, true), (3, !self.received.is_empty())]),
            _ if DATA.contains(&offset) => self.received.pop_front().unwrap_or(0).into(),
            _ => self.register(offset),
        };
        (value, change)
    }

    pub fn write(&mut self, offset: u32, write: Write, flash: &Flash) -> Option<Change> {
        if !DATA.contains(&offset) {
            write.apply(&mut self.registers[offset as usize / 4 % 64]);
            (offset == SSIENR).then(|| self.received.clear())?;
            return (write.value == 1 && self.mode() == EEPROM_READ && !self.sends_bytes()).then_some(Change::Map);
        }
        // Wider frames only set up the continuous reads that run code in place.
        if self.sends_bytes() {
            let answer = self.exchange(write.value as u8, flash);
            if !matches!(self.mode(), TRANSMIT_ONLY | EEPROM_READ) && self.received.len() < FIFO_DEPTH {
                self.received.push_back(answer);
            }
        }
        None
    }

    /// Sets it up for plain bytes, as the ROM does when it leaves flash unmapped.
    pub fn leave_xip(&mut self) {
        self.registers[CTRLR0 as usize / 4] = 7 << 16;
        self.received.clear();
    }

    pub fn force_select(&mut self, is_low: bool) -> Option<Change> {
        (std::mem::replace(&mut self.is_select_forced, is_low) != is_low).then(|| self.end_command())?
    }

    fn register(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4 % 64]
    }

    fn mode(&self) -> u32 {
        field(self.register(CTRLR0), 8, 2)
    }

    fn sends_bytes(&self) -> bool {
        field(self.register(CTRLR0), 16, 5) == 7
    }

    fn address(&self) -> u32 {
        self.command.iter().skip(1).fold(0, |address, &byte| address << 8 | u32::from(byte))
    }

    fn exchange(&mut self, byte: u8, flash: &Flash) -> u8 {
        let index = self.length;
        self.length += 1;
        if index < HEADER {
            self.command.push(byte);
        }
        let past = |header: usize| index.saturating_sub(header);
        match (self.command[0], index) {
            (0x05, 1..) => u8::from(self.is_write_enabled) << 1,
            (0x35, 1..) => QUAD_ENABLED,
            (0x15, 1..) => 0,
            (0x9f, 1..) => JEDEC_ID[past(1) % 3],
            (0x4b, 5..) => UNIQUE_ID[past(5) % 8],
            (0x03, HEADER..) => flash.byte(self.address().wrapping_add(past(HEADER) as u32)),
            (0x0b, 5..) => flash.byte(self.address().wrapping_add(past(5) as u32)),
            (0x02, HEADER..) => {
                // The address wraps within its page.
                self.page[(self.address() as usize + past(HEADER)) % PAGE] = byte;
                0xff
            }
            _ => 0xff,
        }
    }

    fn end_command(&mut self) -> Option<Change> {
        let (code, address) = (*self.command.first()?, self.address());
        let (length, page) = (std::mem::take(&mut self.length), std::mem::replace(&mut self.page, [0xff; PAGE]));
        self.command.clear();
        let erase = |count: u32| Some(Change::Erase { offset: address / count * count, count });
        let change = match (code, length) {
            (0x06, 1) => {
                self.is_write_enabled = true;
                return None;
            }
            (0x01 | 0x04 | 0x11 | 0x31, _) => None,
            (0x02, HEADER..) => Some(Change::Program { offset: address & !0xff, page: Box::new(page) }),
            (0x20, HEADER) => erase(4 << 10),
            (0x52, HEADER) => erase(32 << 10),
            (0xd8, HEADER) => erase(64 << 10),
            (0x60 | 0xc7, 1) => erase(Flash::SIZE),
            _ => return None,
        };
        std::mem::take(&mut self.is_write_enabled).then_some(change)?
    }
}
