//! The chip's three debug ports on one multidrop SWD bus, each core's with a memory access port.

use probe_rs::architecture::arm::{DapError, RegisterAddress};

use crate::bus::Width;
use crate::debug::DHCSR;
use crate::{Chip, MICROSECOND, Picos, bit, field};

/// The chip's TARGETID. Each port's address on the bus has its own top four bits.
pub const RP2040: u32 = 0x0100_2927;
const TARGETS: [u32; 3] = [RP2040, 0x1 << 28 | RP2040, 0xf << 28 | RP2040];
const RESCUE: usize = 2;
const POWER_REQUESTS: u32 = 0x5000_0000;

// The registers of a debug port. The second is banked.
const DPIDR: u8 = 0x0;
const CTRL_STAT: u8 = 0x4;
const SELECT: u8 = 0x8;
const TARGETID_BANK: u32 = 2;
const DLPIDR_BANK: u32 = 3;

// The registers of a memory access port.
const CSW: u32 = 0x00;
const TAR: u32 = 0x04;
const DRW: u32 = 0x0c;
const LAST_BANKED_DATA: u32 = 0x1c;
const BASE: u32 = 0xf8;
const IDR: u32 = 0xfc;

/// probe-rs waits for a core by the wall clock, so asking for its state lets it run for a while.
const STATUS_TIME: Picos = 1000 * MICROSECOND;

#[derive(Debug, Default, Clone, Copy)]
struct Port {
    control: u32,
    select: u32,
    status_word: u32,
    address: u32,
    last_read: u32,
}

#[derive(Debug)]
pub struct Ports {
    target_id: u32,
    ports: [Port; 3],
    selected: Option<usize>,
    transfer_time: Picos,
    /// The chip's count when a port was last selected. A reset by the RUN pin makes the ports forget that.
    hard_resets: u32,
}

impl Ports {
    pub fn new(target_id: u32, transfer_time: Picos) -> Self {
        Self { target_id, ports: Default::default(), selected: None, transfer_time, hard_resets: 0 }
    }

    /// Handles a raw bit sequence. Only TARGETSEL matters, which probe-rs sends as one.
    pub fn sequence(&mut self, chip: &Chip, length: u8, bits: u64) {
        if length == 48 && bits & 0xff == 0x99 {
            self.hard_resets = chip.hard_resets;
            self.selected = TARGETS.iter().position(|&target| target == (bits >> 13) as u32);
        }
    }

    pub fn read(&mut self, chip: &mut Chip, register: RegisterAddress) -> Result<u32, DapError> {
        let index = self.begin_transfer(chip)?;
        let port = self.ports[index];
        if !register.is_ap() {
            return Ok(match (register.a2_and_3(), port.select & 0xf) {
                (DPIDR, _) if index == RESCUE => 0x1021_2927,
                (DPIDR, _) => 0x0bc1_2477,
                (CTRL_STAT, 0) => port.control | (port.control & POWER_REQUESTS) << 1,
                (CTRL_STAT, TARGETID_BANK) => self.target_id,
                (CTRL_STAT, DLPIDR_BANK) => TARGETS[index] & 0xf000_0000 | 1,
                (CTRL_STAT, _) => 0,
                _ => port.last_read,
            });
        }
        let value = match self.access_register(index, register) {
            Some(CSW) => port.status_word | 1 << 6,
            Some(TAR) => port.address,
            Some(offset @ DRW..=LAST_BANKED_DATA) => {
                let (address, width) = self.next_access(index, offset);
                read_memory(chip, index, address, width).ok_or(DapError::FaultResponse)? << (8 * (address % 4))
            }
            Some(BASE) => 0xe00f_f003,
            Some(IDR) => 0x0477_0031,
            _ => 0,
        };
        self.ports[index].last_read = value;
        Ok(value)
    }

    pub fn write(&mut self, chip: &mut Chip, register: RegisterAddress, value: u32) -> Result<(), DapError> {
        let index = self.begin_transfer(chip)?;
        let access_register = self.access_register(index, register);
        let port = &mut self.ports[index];
        match (register.is_ap(), access_register, register.a2_and_3()) {
            (false, _, CTRL_STAT) if port.select & 0xf == 0 => {
                if index == RESCUE && bit(port.control, 28) && !bit(value, 28) {
                    chip.rescue();
                }
                port.control = value & (POWER_REQUESTS | 1);
            }
            (false, _, SELECT) => port.select = value,
            (true, Some(CSW), _) => port.status_word = value,
            (true, Some(TAR), _) => port.address = value,
            (true, Some(offset @ DRW..=LAST_BANKED_DATA), _) => {
                let (address, width) = self.next_access(index, offset);
                chip.debug_write(index, address, width, value >> (8 * (address % 4))).ok_or(DapError::FaultResponse)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn begin_transfer(&self, chip: &mut Chip) -> Result<usize, DapError> {
        chip.run_until(chip.now + self.transfer_time);
        let is_listening = !chip.is_held_in_reset && chip.hard_resets == self.hard_resets;
        self.selected.filter(|_| is_listening).ok_or(DapError::NoAcknowledge)
    }

    /// The offset of the selected access port's register, if there is such a port.
    fn access_register(&self, index: usize, register: RegisterAddress) -> Option<u32> {
        let select = self.ports[index].select;
        (index != RESCUE && select >> 24 == 0).then_some(select & 0xf0 | u32::from(register.a2_and_3()))
    }

    /// Where an access to the data register, or to a banked one, goes.
    fn next_access(&mut self, index: usize, offset: u32) -> (u32, Width) {
        let port = &mut self.ports[index];
        let address = port.address;
        if offset != DRW {
            return (address & !0xf | offset & 0xc, Width::Word);
        }
        let width = [Width::Byte, Width::Half, Width::Word, Width::Word][port.status_word as usize % 4];
        if field(port.status_word, 4, 2) != 0 {
            // The address counts within one KiB only.
            port.address = address & !0x3ff | address.wrapping_add(width as u32) & 0x3ff;
        }
        (address & !(width as u32 - 1), width)
    }
}

fn read_memory(chip: &mut Chip, index: usize, address: u32, width: Width) -> Option<u32> {
    if address == DHCSR && index == 0 && !chip.cores[0].debug.is_halted() {
        chip.run_until(chip.now + STATUS_TIME);
    }
    chip.debug_read(index, address, width)
}
