//! Everything that the processors can address. Peripherals are not clocked: each catches up when it
//! is looked at, and says when it will next do something by itself.

mod access;
mod address_map;
mod dma;
mod events;
mod flash;
mod interpolator;
mod interrupts;
mod memory;
mod missing;
mod pins;
mod rtc;
mod sio;
mod spi;
mod ssi;
mod system;
mod timers;
mod uart;
mod usb;

pub use self::access::{Width, Write};
use self::address_map::Peripherals;
use self::flash::Flash;
use self::interrupts::Interrupts;
pub use self::interrupts::{HARD_FAULT, SUPERVISOR_CALL};
use self::memory::Memory;
pub use self::missing::Part;
pub use self::pins::{Drive, Pins, Source};
use self::sio::Divider;
use self::system::System;
use self::timers::SysTick;
use crate::{Picos, Port, SerialByte, Wiring};

pub const FLASH: u32 = 0x1000_0000;
pub const RAM: u32 = 0x2000_0000;
pub const RAM_END: u32 = 0x2004_2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reset {
    /// By the power, the RUN pin or the rescue port. The watchdog's scratch registers are lost too.
    Power,
    Software,
    WatchdogTimeout,
    WatchdogForced,
}

/// What a core can change and change back without any effect outside it, apart from its registers and RAM.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub struct LocalState {
    spinlocks: u32,
    divider: Divider,
    event: bool,
}

pub struct Bus {
    /// The time of the current access. With two cores it can go back by up to a microsecond.
    pub now: Picos,
    /// The core that makes it.
    pub core: usize,
    /// The length of a processor cycle.
    pub cycle: Picos,
    /// A core runs undisturbed until then. Whatever needs the scheduler's attention zeroes it.
    pub undisturbed_until: Picos,
    /// When the peripherals must next catch up, leaving the state machines aside.
    pub next_event: Picos,
    /// For each core, all that it has read since the mark of its loop stays the same until then.
    steady_until: [Picos; 2],
    /// Whether a state machine could raise an interrupt or ask for DMA, and so must not lag behind the cores.
    pios_are_urgent: bool,
    pub memory: Memory,
    pub pins: Pins,
    pub io: Peripherals,
    pub serial: Vec<SerialByte>,
    pub requested_reset: Option<Reset>,
}

impl Bus {
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        let io = Peripherals::new(System::new(), 0);
        Self {
            now: 0,
            core: 0,
            cycle: io.system.cycle,
            undisturbed_until: 0,
            next_event: 0,
            steady_until: [0; 2],
            pios_are_urgent: false,
            memory: Memory::new(),
            pins: Pins::new(wiring),
            io,
            serial: Vec::new(),
            requested_reset: None,
        }
    }

    pub fn reset(&mut self, reset: Reset) {
        self.io = Peripherals::new(self.io.system.after(reset), self.now);
        (self.cycle, self.requested_reset) = (self.io.system.cycle, None);
        self.pins.reset(self.now);
        self.map_flash(false);
        if reset == Reset::Power {
            self.memory.flash.cut_after(None);
        }
    }

    pub fn reset_second_core(&mut self) {
        (self.io.interrupts[1], self.io.systicks[1]) = (Interrupts::default(), SysTick::default());
        self.disturb();
    }

    /// Reads an instruction from an unusual place.
    #[cold]
    pub fn fetch(&mut self, address: u32) -> Option<u32> {
        let is_executable = address < 0x4000_0000;
        is_executable.then(|| self.read(address, Width::Half))?
    }

    /// `None` is a bus error, here and for a write.
    #[cold]
    pub fn read(&mut self, address: u32, width: Width) -> Option<u32> {
        if !address.is_multiple_of(width as u32) {
            return None;
        }
        let in_memory = self.memory.read(address, width).or_else(|| self.memory.read_elsewhere(address, width));
        in_memory.or_else(|| Some(width.extract(self.read_register(address & !3)?, address)))
    }

    #[cold]
    pub fn store(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        if !address.is_multiple_of(width as u32) {
            return None;
        }
        let in_memory = self.memory.write(memory::unalias(address), width, value);
        in_memory.or_else(|| self.write_register(address, width, value))
    }

    #[inline]
    pub fn write(&mut self, address: u32, word: u32) -> Option<()> {
        self.memory.write(address, Width::Word, word).or_else(|| self.store(address, Width::Word, word))
    }

    /// Flash cannot be read while it is being written, or before the ROM has set it up.
    pub fn map_flash(&mut self, is_mapped: bool) {
        self.memory.flash.map(is_mapped);
        if !is_mapped {
            self.io.ssi.leave_xip();
        }
        self.disturb();
    }

    pub fn change_flash(&mut self, change: impl FnOnce(&mut Flash)) {
        change(&mut self.memory.flash);
        self.memory.flash.schedule_cut(self.now);
        self.disturb();
    }

    pub fn send_serial(&mut self, port: Port, bytes: &[u8], now: Picos) {
        match port {
            Port::Uart0 => self.io.uarts[0].send_to_chip(bytes),
            Port::Uart1 => self.io.uarts[1].send_to_chip(bytes),
            Port::Usb => self.io.usb.send_to_chip(bytes, now),
        }
        self.disturb();
    }

    /// Those of the current core.
    #[inline(always)]
    pub fn interrupts(&mut self) -> &mut Interrupts {
        &mut self.io.interrupts[self.core % 2]
    }

    pub fn deactivate(&mut self, exception: u32) {
        self.interrupts().deactivate(exception);
        self.stir();
    }

    pub fn send_event(&mut self) {
        self.interrupts().event = true;
        if !std::mem::replace(&mut self.io.interrupts[(self.core + 1) % 2].event, true) {
            self.disturb();
        }
    }

    /// Notes a change that could end a loop which only reads.
    #[inline(always)]
    pub fn stir(&mut self) {
        self.steady_until = [0; 2];
    }

    #[inline(always)]
    pub fn stir_other_core(&mut self) {
        self.steady_until[(self.core + 1) % 2] = 0;
    }

    /// Notes a change that could also raise an interrupt, or move the next event.
    #[inline(always)]
    pub fn disturb(&mut self) {
        (self.next_event, self.undisturbed_until) = (0, 0);
        self.stir();
    }

    /// Notes that the current core has read something which changes by itself at this time, with no event.
    #[inline(always)]
    fn read_holds_until(&mut self, time: Picos) {
        self.set_steady_until(self.steady_until().min(time));
    }

    #[inline(always)]
    pub fn steady_until(&self) -> Picos {
        self.steady_until[self.core % 2]
    }

    #[inline(always)]
    pub fn set_steady_until(&mut self, time: Picos) {
        self.steady_until[self.core % 2] = time;
    }

    pub fn both_steady_until(&self) -> Picos {
        self.steady_until[0].min(self.steady_until[1])
    }

    #[inline]
    pub fn local_state(&self) -> LocalState {
        let (sio, core) = (&self.io.sio, self.core % 2);
        LocalState { spinlocks: sio.spinlocks, divider: sio.dividers[core], event: self.io.interrupts[core].event }
    }
}
