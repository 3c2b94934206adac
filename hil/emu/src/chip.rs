//! The chip as a whole, and the loop that runs it.

use std::any::Any;
use std::time::Duration;

use rp2040_emu::CortexM0Plus;

use crate::bus::{Bus, RAM_END, Width};
use crate::debug::{DebugUnit, Halt};
use crate::{NANOSECOND, Picos, Wiring, duration, rom};

const WFI: u32 = 0xbf30;
const BKPT: u32 = 0xbe;
/// The longest loop, in instructions, that is recognised as waiting.
const LONGEST_WAITING_LOOP: u32 = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    Running,
    Asleep,
    /// In a loop that has come round to the same state, and will until something else happens.
    Waiting,
    LockedUp,
}

/// An RP2040 with 16 MiB of flash. Only its first core runs.
pub struct Chip {
    pub(crate) core: CortexM0Plus,
    pub(crate) bus: Bus,
    pub(crate) debug: DebugUnit,
    pub(crate) activity: Activity,
    /// The registers as they were `steps_since_mark` instructions ago.
    mark: ([u32; 16], u32),
    steps_since_mark: u32,
}

impl Chip {
    /// A chip with blank flash, just powered.
    pub fn new(wiring: Box<dyn Wiring>) -> Self {
        let mut chip = Self {
            core: CortexM0Plus::new(),
            bus: Bus::new(wiring),
            debug: DebugUnit::default(),
            activity: Activity::Running,
            mark: ([0; 16], 0),
            steps_since_mark: 0,
        };
        chip.reset();
        chip
    }

    /// The emulated time since it was made.
    pub fn now(&self) -> Duration {
        duration(self.bus.now)
    }

    /// Lets emulated time pass. Time spent asleep or waiting costs next to nothing.
    pub fn run_for(&mut self, time: Duration) {
        let time = Picos::try_from(time.as_nanos()).unwrap_or(Picos::MAX).saturating_mul(NANOSECOND);
        self.run_until(self.bus.now.saturating_add(time).min(Picos::MAX / 2));
    }

    /// What the chip is soldered to, if that is a `W`.
    pub fn wiring<W: Wiring>(&mut self) -> Option<&mut W> {
        self.bus.stirred = true;
        (self.bus.pins.wiring.as_mut() as &mut dyn Any).downcast_mut()
    }

    /// What either UART has sent since the last call.
    pub fn take_serial(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bus.serial)
    }

    /// The flash chip's contents, as far as they have been programmed.
    pub fn flash(&self) -> &[u8] {
        &self.bus.memory.flash
    }

    /// Swaps the flash chip for one with these contents, which count from the next reset.
    pub fn replace_flash(&mut self, contents: &[u8]) {
        self.bus.memory.flash = contents.to_vec();
        self.bus.memory.flash.resize(contents.len().next_multiple_of(4096), 0xff);
    }

    /// The parts of a real chip that the firmware has used and that are not emulated.
    pub fn unmodelled(&self) -> Vec<&'static str> {
        self.bus.unmodelled.iter().copied().collect()
    }

    pub(crate) fn reset(&mut self) {
        self.bus.reset();
        self.core = CortexM0Plus::new();
        let registers = &mut self.core.regs;
        (registers.msp, registers.r[13], registers.r[15]) = (RAM_END, RAM_END, rom::BOOT);
        self.activity = Activity::Running;
        self.debug.was_reset = true;
        if self.debug.catches_reset() {
            self.debug.halt(Halt::VectorCatch);
        }
    }

    /// The rescue reset: the debug unit is reset too, and the ROM then boots nothing.
    pub(crate) fn rescue(&mut self) {
        self.debug = DebugUnit::default();
        self.reset();
        self.core.regs.set_pc(rom::PARKED);
    }

    pub(crate) fn wake(&mut self) {
        self.core.wake();
        (self.activity, self.bus.awaits_event, self.bus.stirred) = (Activity::Running, false, true);
    }

    pub(crate) fn run_until(&mut self, deadline: Picos) {
        let mut next_event = self.bus.catch_up();
        while self.bus.now < deadline {
            if self.bus.reset_requested {
                self.reset();
            } else if self.is_roused() {
                self.wake();
            }
            let limit = next_event.min(deadline);
            if self.activity == Activity::Running && !self.debug.is_halted() {
                self.execute_until(limit);
            } else {
                self.bus.now = self.bus.run_pios_until(limit).unwrap_or(limit).max(self.bus.now);
            }
            self.bus.stirred |= self.bus.now >= next_event;
            next_event = self.bus.catch_up();
        }
    }

    fn is_roused(&mut self) -> bool {
        let interrupts = &mut self.bus.io.interrupts;
        match self.activity {
            Activity::Asleep => {
                interrupts.has_urgent() || self.bus.awaits_event && std::mem::take(&mut interrupts.event)
            }
            Activity::Waiting => self.bus.stirred,
            Activity::Running | Activity::LockedUp => false,
        }
    }

    fn execute_until(&mut self, limit: Picos) {
        self.bus.undisturbed_until = limit;
        let interrupts = &mut self.bus.io.interrupts;
        if interrupts.ppb.active != 0 && interrupts.has_urgent() {
            // The core takes no exception while one is active, so those are hidden from it for a step.
            let hidden = if self.core.regs.primask == 0 { std::mem::take(&mut interrupts.ppb.active) } else { 0 };
            self.step();
            self.bus.io.interrupts.ppb.active |= hidden;
            return;
        }
        while self.bus.now < self.bus.undisturbed_until {
            self.step();
            self.look_for_waiting_loop();
        }
        if self.bus.awaits_event {
            self.activity = Activity::Asleep;
        }
    }

    #[inline(always)]
    pub(crate) fn step(&mut self) {
        if self.core.regs.pc() >> 24 != 0x10 || !self.bus.flash_mapped {
            self.prepare_unusual_fetch();
        }
        let pc = self.core.regs.pc();
        let opcode = self.bus.peek(pc, Width::Half).unwrap_or(0);
        if (opcode >> 8 == BKPT || self.debug.breaks_at(pc)) && self.debug.is_enabled() {
            return self.halt(Halt::Breakpoint);
        }
        let was_faulted = self.core.is_in_hardfault();
        let cycles = self.core.step(&mut self.bus);
        self.bus.now += Picos::from(cycles.max(1)) * self.bus.cycle;
        if self.core.is_halted() {
            self.pause(if opcode == WFI { Activity::Asleep } else { Activity::LockedUp });
        } else if self.core.is_in_hardfault() && !was_faulted && self.debug.catches_hard_fault() {
            self.halt(Halt::VectorCatch);
        }
    }

    /// The core caches what it has decoded, which is right only for flash that is left alone.
    #[cold]
    fn prepare_unusual_fetch(&mut self) {
        if (self.core.regs.pc() as usize) < rom::SIZE {
            let was_mapped = self.bus.flash_mapped;
            rom::serve(&mut self.core.regs.r, &mut self.bus);
            if self.bus.flash_mapped != was_mapped {
                self.core.invalidate_decode_cache_all();
            }
        }
        self.core.invalidate_decode_cache_entries(&[self.core.regs.pc()]);
    }

    #[inline(always)]
    fn look_for_waiting_loop(&mut self) {
        let registers = &self.core.regs;
        self.steps_since_mark += 1;
        if registers.pc() == self.mark.0[15] && !self.bus.stirred && (registers.r, registers.xpsr) == self.mark {
            if self.activity == Activity::Running && !self.debug.is_halted() {
                self.pause(Activity::Waiting);
            }
        } else if self.steps_since_mark >= LONGEST_WAITING_LOOP {
            (self.mark, self.steps_since_mark, self.bus.stirred) = ((registers.r, registers.xpsr), 0, false);
        }
    }

    fn pause(&mut self, activity: Activity) {
        (self.activity, self.bus.undisturbed_until) = (activity, 0);
    }

    fn halt(&mut self, cause: Halt) {
        self.debug.halt(cause);
        // A stack that could not be written is the debugger's to find, and must not fault the core again.
        (self.bus.undisturbed_until, self.bus.fault) = (0, None);
    }
}
