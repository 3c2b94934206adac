//! Everything that the processor can address. Peripherals are not clocked: each catches up when it
//! is looked at, and says when it will next do something by itself.

mod access;
mod interrupts;
mod memory;
mod peripherals;
mod pins;
mod polling;
mod sio;
mod system;
mod timers;
mod uart;

use std::collections::BTreeSet;

use rp2040_emu::bus::ppb::Ppb;
use rp2040_emu::core::{CoreBus, Nvic};

pub use self::access::{Width, Write};
use self::memory::Memory;
use self::peripherals::Peripherals;
pub use self::pins::{Drive, Pins, Source};
use crate::{Picos, Wiring};

pub const FLASH: u32 = 0x1000_0000;
pub const RAM: u32 = 0x2000_0000;
pub const RAM_END: u32 = 0x2004_2000;

pub struct Bus {
    pub now: Picos,
    /// The length of a processor cycle.
    pub cycle: Picos,
    /// The processor runs undisturbed until then. Whatever needs the run loop's attention zeroes it.
    pub undisturbed_until: Picos,
    /// Whether anything has happened that could end a loop which only reads.
    pub stirred: bool,
    pub memory: Memory,
    pub pins: Pins,
    pub io: Peripherals,
    pub serial: Vec<u8>,
    pub unmodelled: BTreeSet<&'static str>,
    /// Flash cannot be read while it is being written. This is off then.
    pub flash_mapped: bool,
    pub awaits_event: bool,
    pub reset_requested: bool,
    pub fault: Option<u32>,
}

impl Bus {
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        let io = Peripherals::new(0);
        Self {
            now: 0,
            cycle: io.system.cycle(),
            undisturbed_until: 0,
            stirred: true,
            memory: Memory::new(),
            pins: Pins::new(wiring),
            io,
            serial: Vec::new(),
            unmodelled: BTreeSet::new(),
            flash_mapped: true,
            awaits_event: false,
            reset_requested: false,
            fault: None,
        }
    }

    pub fn reset(&mut self) {
        self.io = Peripherals::new(self.now);
        self.cycle = self.io.system.cycle();
        self.pins.reset(self.now);
        for source in [Source::Sio, Source::Pio0, Source::Pio1] {
            self.pins.drive(source, Drive::default(), self.now);
        }
        (self.stirred, self.flash_mapped) = (true, true);
        (self.awaits_event, self.reset_requested, self.fault) = (false, false, None);
    }

    /// Notes that the firmware uses something which is not emulated.
    pub fn lacks(&mut self, what: &'static str) {
        self.unmodelled.insert(what);
    }

    /// Reads memory, and never a peripheral.
    #[inline(always)]
    pub fn peek(&self, address: u32, width: Width) -> Option<u32> {
        self.memory.read(address, width)
    }

    #[inline(always)]
    pub fn load(&mut self, address: u32, width: Width) -> u32 {
        match self.peek(address, width) {
            Some(value) if self.flash_mapped || address >> 28 != 1 => value,
            Some(_) => self.refuse(address),
            None => self.read_register(address & !3) >> (8 * (address % 4)) & width.mask(),
        }
    }

    #[inline(always)]
    pub fn store(&mut self, address: u32, width: Width, value: u32) {
        match self.memory.write(address, width, value) {
            Some(changed) => self.stirred |= changed,
            None => self.write_register(address & !3, width.replicate(value)),
        }
    }

    fn refuse(&mut self, address: u32) -> u32 {
        self.fault = Some(address);
        0
    }
}

impl CoreBus for Bus {
    #[inline(always)]
    fn read8(&mut self, address: u32) -> u8 {
        self.load(address, Width::Byte) as u8
    }

    #[inline(always)]
    fn read16(&mut self, address: u32) -> u16 {
        self.load(address, Width::Half) as u16
    }

    #[inline(always)]
    fn read32(&mut self, address: u32) -> u32 {
        self.load(address, Width::Word)
    }

    #[inline(always)]
    fn write8(&mut self, address: u32, value: u8) {
        self.store(address, Width::Byte, value.into());
    }

    #[inline(always)]
    fn write16(&mut self, address: u32, value: u16) {
        self.store(address, Width::Half, value.into());
    }

    #[inline(always)]
    fn write32(&mut self, address: u32, value: u32) {
        self.store(address, Width::Word, value);
    }

    fn set_active_pc(&mut self, _: u32) {}

    fn bus_fault(&self) -> bool {
        self.fault.is_some()
    }

    fn bus_fault_addr(&self) -> u32 {
        self.fault.unwrap_or(0)
    }

    fn clear_bus_fault(&mut self) {
        self.fault = None;
    }

    fn ppb(&self, _: usize) -> &Ppb {
        &self.io.interrupts.ppb
    }

    /// The core asks for this only as it enters or leaves a handler.
    fn ppb_mut(&mut self, _: usize) -> &mut Ppb {
        (self.undisturbed_until, self.stirred, self.io.interrupts.event) = (0, true, true);
        &mut self.io.interrupts.ppb
    }

    fn nvic(&self, _: usize) -> &Nvic {
        &self.io.interrupts.nvic
    }

    fn nvic_mut(&mut self, _: usize) -> &mut Nvic {
        &mut self.io.interrupts.nvic
    }

    fn active_core(&self) -> usize {
        0
    }

    fn event_flag(&self, _: usize) -> bool {
        self.io.interrupts.event
    }

    fn consume_event_flag(&mut self, _: usize) -> bool {
        std::mem::take(&mut self.io.interrupts.event)
    }

    fn set_wfe_waiting(&mut self, _: usize, waiting: bool) {
        (self.awaits_event, self.undisturbed_until) = (waiting, 0);
    }

    fn signal_sev(&mut self) {
        self.io.interrupts.event = true;
    }
}
