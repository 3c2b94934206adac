//! The device controller (datasheet, section 4.1): its registers, its RAM, and how it answers a transaction.

use super::FRAME;
use crate::bus::{Width, Write};
use crate::{Picos, bit, field, flags};

const ADDRESS: u32 = 0x00;
const MAIN_CTRL: u32 = 0x40;
const SOF_RD: u32 = 0x48;
const SIE_CTRL: u32 = 0x4c;
const SIE_STATUS: u32 = 0x50;
const BUFF_STATUS: u32 = 0x58;
const BUFF_CPU_SHOULD_HANDLE: u32 = 0x5c;
const EP_ABORT: u32 = 0x60;
const EP_ABORT_DONE: u32 = 0x64;
const EP_STALL_ARM: u32 = 0x68;
const EP_STATUS_STALL_NAK: u32 = 0x70;
const INTR: u32 = 0x8c;
const INTE: u32 = 0x90;
const INTF: u32 = 0x94;
const INTS: u32 = 0x98;

// The bits of SIE_STATUS that stay until they are cleared.
const SETUP_RECEIVED: u32 = 17;
const TRANSFER_COMPLETE: u32 = 18;
const BUS_RESET: u32 = 19;
const START_OF_FRAME_INTERRUPT: u32 = 17;

const RAM_SIZE: usize = 4096;
const BUFFER_CONTROLS: u32 = 0x80;
const CONTROL_BUFFER: u32 = 0x100;
const BUFFER_SIZE: usize = 64;

// The bits of each half of a buffer's control word.
const AVAILABLE: u32 = 10;
const STALL: u32 = 11;
const RESET_SELECT: u32 = 12;
const LAST: u32 = 14;
const FULL: u32 = 15;

/// An endpoint and a direction, numbered as in BUFF_STATUS.
#[derive(Clone, Copy)]
pub struct Pipe(u32);

impl Pipe {
    pub fn to_host(endpoint: u8) -> Self {
        Self(2 * u32::from(endpoint % 16))
    }

    pub fn to_device(endpoint: u8) -> Self {
        Self(2 * u32::from(endpoint % 16) + 1)
    }
}

/// Why a transaction has moved no data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    NotReady,
    Stalled,
}

pub struct Controller {
    registers: [u32; 64],
    ram: Vec<u8>,
    /// The pipes whose second buffer is next.
    on_second_buffer: u32,
    /// Whether the computer holds both lines low, or else has done so and now sends frames.
    is_in_bus_reset: bool,
    is_connected: bool,
    frame_read: u64,
}

impl Controller {
    pub fn new() -> Self {
        let ram = vec![0; RAM_SIZE];
        Self {
            registers: [0; 64],
            ram,
            on_second_buffer: 0,
            is_in_bus_reset: false,
            is_connected: false,
            frame_read: 0,
        }
    }

    pub fn read(&mut self, offset: u32, now: Picos) -> (u32, bool) {
        let value = match offset {
            SOF_RD => {
                let frame = now / FRAME;
                return (frame as u32 & 0x7ff, std::mem::replace(&mut self.frame_read, frame) != frame);
            }
            SIE_STATUS => {
                let is_idle = self.is_pulled_up() && !self.is_in_bus_reset;
                self.register(SIE_STATUS) | flags([(0, true), (2, is_idle), (16, self.is_connected)])
            }
            EP_ABORT_DONE => self.register(EP_ABORT),
            INTR => self.raw_interrupts(now),
            INTS => self.interrupts(now),
            _ => self.register(offset),
        };
        (value, false)
    }

    pub fn write(&mut self, offset: u32, write: Write) {
        match offset {
            SIE_STATUS | BUFF_STATUS | EP_STATUS_STALL_NAK => *self.register_mut(offset) &= !write.value,
            _ => write.apply(self.register_mut(offset)),
        }
        self.is_connected &= self.is_pulled_up();
    }

    pub fn word(&self, offset: u32) -> u32 {
        u32::from_le_bytes(self.ram.as_chunks().0[offset as usize % RAM_SIZE / 4])
    }

    fn set_word(&mut self, offset: u32, word: u32) {
        self.ram.as_chunks_mut().0[offset as usize % RAM_SIZE / 4] = word.to_le_bytes();
    }

    pub fn write_ram(&mut self, offset: u32, width: Width, value: u32) {
        let word = width.insert(self.word(offset), offset, value);
        self.set_word(offset, word);
        if (BUFFER_CONTROLS..CONTROL_BUFFER).contains(&offset) && offset % 4 < 2 && bit(word, RESET_SELECT) {
            self.on_second_buffer &= !(1 << ((offset - BUFFER_CONTROLS) / 4));
        }
    }

    pub fn is_pulled_up(&self) -> bool {
        self.register(MAIN_CTRL) & 3 == 1 && bit(self.register(SIE_CTRL), 16)
    }

    pub fn is_in_host_mode(&self) -> bool {
        self.register(MAIN_CTRL) & 3 == 3
    }

    #[inline]
    pub fn interrupts_each_frame(&self) -> bool {
        self.is_connected && bit(self.register(INTE), START_OF_FRAME_INTERRUPT)
    }

    #[inline]
    pub fn interrupts(&self, now: Picos) -> u32 {
        self.register(INTF) | if self.register(INTE) == 0 { 0 } else { self.raw_interrupts(now) & self.register(INTE) }
    }

    #[inline]
    fn raw_interrupts(&self, now: Picos) -> u32 {
        let status = self.register(SIE_STATUS);
        flags([
            (3, bit(status, TRANSFER_COMPLETE)),
            (4, self.register(BUFF_STATUS) != 0),
            (12, bit(status, BUS_RESET)),
            (16, bit(status, SETUP_RECEIVED)),
            (START_OF_FRAME_INTERRUPT, self.is_connected && now / FRAME > self.frame_read),
        ])
    }

    pub fn hold_bus_reset(&mut self, is_held: bool) {
        (self.is_in_bus_reset, self.is_connected, self.on_second_buffer) = (is_held, true, 0);
        *self.register_mut(SIE_STATUS) |= u32::from(is_held) << BUS_RESET;
    }

    pub fn has_address(&self, address: u8) -> bool {
        self.register(ADDRESS) & 0x7f == address.into()
    }

    /// Whether the firmware has dealt with all that has happened on the control endpoint.
    pub fn is_ready_for_setup(&self) -> bool {
        self.register(SIE_STATUS) & (1 << BUS_RESET | 1 << SETUP_RECEIVED) == 0
    }

    pub fn take_setup(&mut self, packet: [u8; 8]) {
        self.ram[..8].copy_from_slice(&packet);
        *self.register_mut(EP_STALL_ARM) = 0;
        *self.register_mut(SIE_STATUS) |= 1 << SETUP_RECEIVED;
    }

    /// Takes `sent` into the pipe's buffer, or on a pipe to the host gives what that holds. Data toggles are not checked.
    pub fn transact(&mut self, Pipe(pipe): Pipe, sent: &[u8]) -> Result<Vec<u8>, Refusal> {
        let is_control = pipe < 2;
        // SIE_CTRL has the control endpoint's settings at the same bits as the others have theirs.
        let settings =
            if is_control { self.register(SIE_CTRL) & 7 << 28 | 1 << 31 | CONTROL_BUFFER } else { self.word(4 * pipe) };
        let (is_double, is_second) = (bit(settings, 30), bit(settings, 30) && bit(self.on_second_buffer, pipe));
        let (controls, shift) = (self.word(BUFFER_CONTROLS + 4 * pipe), 16 * u32::from(is_second));
        let control = field(controls, shift, 16);
        if bit(controls, STALL) && (!is_control || bit(self.register(EP_STALL_ARM), pipe)) {
            return Err(Refusal::Stalled);
        }
        if !bit(settings, 31) || !bit(control, AVAILABLE) || bit(self.register(EP_ABORT), pipe) {
            return Err(Refusal::NotReady);
        }
        let start = ((settings & 0xfc0) as usize + BUFFER_SIZE * usize::from(is_second)) % RAM_SIZE;
        let (room, is_to_host) = ((field(control, 0, 10) as usize).min(BUFFER_SIZE), pipe % 2 == 0);
        let length = if is_to_host { room } else { sent.len().min(BUFFER_SIZE) };
        let buffer = &mut self.ram[start..start + length];
        if !is_to_host {
            buffer.copy_from_slice(&sent[..length]);
        }
        let packet = buffer.to_vec();
        let done = control & 3 << 13 | u32::from(!is_to_host) << FULL | length as u32;
        self.set_word(BUFFER_CONTROLS + 4 * pipe, controls & !(0xffff << shift) | done << shift);
        self.on_second_buffer ^= u32::from(is_double) << pipe;
        if bit(settings, 29) || bit(settings, 28) && (is_second || bit(control, LAST) || length < room) {
            *self.register_mut(BUFF_STATUS) |= 1 << pipe;
            let handled = self.register(BUFF_CPU_SHOULD_HANDLE) & !(1 << pipe) | u32::from(is_second) << pipe;
            *self.register_mut(BUFF_CPU_SHOULD_HANDLE) = handled;
        }
        *self.register_mut(SIE_STATUS) |= field(control, LAST, 1) << TRANSFER_COMPLETE;
        Ok(packet)
    }

    fn register(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4 % 64]
    }

    fn register_mut(&mut self, offset: u32) -> &mut u32 {
        &mut self.registers[offset as usize / 4 % 64]
    }
}
