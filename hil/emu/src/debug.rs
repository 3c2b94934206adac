//! The Cortex-M0+ debug unit, and memory as a debugger sees it.

use crate::bus::Width;
use crate::cpu::{Activity, PC, Registers, SP};
use crate::{Chip, bit};

/// The watchpoint unit, which has no comparators here.
const WATCHPOINTS: u32 = 0xe000_1000;
const BREAKPOINT_CONTROL: u32 = 0xe000_2000;
const COMPARATORS: u32 = 0xe000_2008;
const COMPARATORS_END: u32 = 0xe000_2018;
const DFSR: u32 = 0xe000_ed30;
pub const DHCSR: u32 = 0xe000_edf0;
const DCRSR: u32 = 0xe000_edf4;
const DCRDR: u32 = 0xe000_edf8;
const DEMCR: u32 = 0xe000_edfc;
/// A write to DHCSR counts only with this in its upper half.
const DEBUG_KEY: u32 = 0xa05f;

/// Why the core halted, as DFSR gives it.
#[derive(Clone, Copy)]
pub enum Halt {
    Request = 1,
    Breakpoint = 2,
    VectorCatch = 8,
}

#[derive(Default)]
pub struct DebugUnit {
    /// The low bits of DHCSR: enable, halt, step and mask interrupts.
    control: u32,
    causes: u32,
    data: u32,
    catches: u32,
    breakpoints_on: bool,
    comparators: [u32; 4],
    was_reset: bool,
}

impl DebugUnit {
    pub fn is_enabled(&self) -> bool {
        bit(self.control, 0)
    }

    pub fn is_halted(&self) -> bool {
        self.control & 3 == 3
    }

    pub fn halt(&mut self, cause: Halt) {
        self.control |= 2;
        self.causes |= cause as u32;
    }

    pub fn note_reset(&mut self) {
        self.was_reset = true;
        self.catch(0);
    }

    /// Halts the core if the debugger has asked for that, and says whether it has.
    pub fn catch_hard_fault(&mut self) -> bool {
        self.catch(10)
    }

    fn catch(&mut self, vector_bit: u32) -> bool {
        let is_caught = self.is_enabled() && bit(self.catches, vector_bit);
        if is_caught {
            self.halt(Halt::VectorCatch);
        }
        is_caught
    }

    #[inline]
    pub fn has_breakpoints(&self) -> bool {
        self.breakpoints_on && self.is_enabled() && self.comparators.iter().any(|&comparator| bit(comparator, 0))
    }

    pub fn breaks_at(&self, pc: u32) -> bool {
        let matches = |&comparator: &u32| {
            bit(comparator, 0) && comparator & 0x1fff_fffc == pc & !3 && bit(comparator, 30 + (pc >> 1 & 1))
        };
        self.comparators.iter().any(matches)
    }
}

impl Chip {
    /// Reads through a core's debug port. `None` is a bus error.
    pub(crate) fn debug_read(&mut self, index: usize, address: u32, width: Width) -> Option<u32> {
        let (activity, debug) = (self.cores[index].activity, &mut self.cores[index].debug);
        Some(match address {
            DHCSR => {
                let state = match activity {
                    _ if debug.is_halted() => 1 << 17,
                    Activity::Running => 0,
                    Activity::LockedUp => 1 << 19,
                    _ => 1 << 18,
                };
                debug.control | 1 << 16 | state | u32::from(std::mem::take(&mut debug.was_reset)) << 25
            }
            DFSR => debug.causes,
            DCRDR => debug.data,
            DEMCR => debug.catches,
            BREAKPOINT_CONTROL => 4 << 4 | u32::from(debug.breakpoints_on),
            COMPARATORS..COMPARATORS_END => debug.comparators[(address - COMPARATORS) as usize / 4],
            WATCHPOINTS..BREAKPOINT_CONTROL => 0,
            _ => {
                (self.bus.core, self.bus.now) = (index, self.now);
                return self.bus.read(address, width);
            }
        })
    }

    /// Writes through a core's debug port. `None` is a bus error.
    pub(crate) fn debug_write(&mut self, index: usize, address: u32, width: Width, value: u32) -> Option<()> {
        (self.bus.core, self.bus.now) = (index, self.now);
        self.bus.disturb();
        let core = &mut self.cores[index];
        let debug = &mut core.debug;
        match address {
            DHCSR if value >> 16 == DEBUG_KEY => self.control(index, value & 0xf),
            DFSR => debug.causes &= !value,
            DCRSR if bit(value, 16) => write_register(&mut core.registers, value & 0x1f, debug.data),
            DCRSR => debug.data = read_register(&mut core.registers, value & 0x1f),
            DCRDR => debug.data = value,
            DEMCR => debug.catches = value,
            BREAKPOINT_CONTROL if bit(value, 1) => debug.breakpoints_on = bit(value, 0),
            COMPARATORS..COMPARATORS_END => debug.comparators[(address - COMPARATORS) as usize / 4] = value,
            DHCSR | WATCHPOINTS..=BREAKPOINT_CONTROL => {}
            _ => self.bus.store(address, width, value)?,
        }
        if let Some(reset) = self.bus.requested_reset.take() {
            self.reset(reset);
        }
        Some(())
    }

    fn control(&mut self, index: usize, control: u32) {
        let core = &mut self.cores[index];
        let was_halted = core.debug.is_halted();
        core.debug.control = control;
        core.now = core.now.max(self.now);
        let is_step = was_halted && control & 7 == 5;
        if is_step && core.activity == Activity::Running {
            self.step(index);
        }
        let core = &mut self.cores[index];
        if is_step || core.debug.is_halted() && !was_halted {
            core.debug.halt(Halt::Request);
            if core.activity != Activity::Off {
                core.activity = Activity::Running;
            }
        }
    }
}

fn read_register(registers: &mut Registers, selector: u32) -> u32 {
    match selector {
        0..16 => registers.r[selector as usize],
        16 => registers.xpsr(),
        17 | 18 => *registers.stack(selector == 18),
        20 => registers.control() << 24 | u32::from(registers.masks_interrupts),
        _ => 0,
    }
}

fn write_register(registers: &mut Registers, selector: u32, value: u32) {
    match selector as usize {
        SP => registers.r[SP] = value & !3,
        PC => registers.r[PC] = value & !1,
        register @ 0..PC => registers.r[register] = value,
        16 => registers.set_xpsr(value),
        17 | 18 => *registers.stack(selector == 18) = value & !3,
        20 => {
            registers.set_control(value >> 24);
            registers.masks_interrupts = bit(value, 0);
        }
        _ => {}
    }
}
