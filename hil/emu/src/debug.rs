//! The Cortex-M0+ debug unit, and memory as a debugger sees it.

use rp2040_emu::core::Registers;

use crate::bus::{Bus, Width};
use crate::chip::{Activity, Chip};
use crate::{bit, field};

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
    pub was_reset: bool,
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

    pub fn catches_reset(&self) -> bool {
        self.is_enabled() && bit(self.catches, 0)
    }

    pub fn catches_hard_fault(&self) -> bool {
        self.is_enabled() && bit(self.catches, 10)
    }

    #[inline(always)]
    pub fn breaks_at(&self, pc: u32) -> bool {
        let matches = |&comparator: &u32| {
            bit(comparator, 0) && comparator & 0x1fff_fffc == pc & !3 && bit(comparator, 30 + field(pc, 1, 1))
        };
        self.breakpoints_on && self.comparators.iter().any(matches)
    }
}

impl Chip {
    /// Reads through the debug port. `None` is a bus error.
    pub(crate) fn debug_read(&mut self, address: u32, width: Width) -> Option<u32> {
        let debug = &mut self.debug;
        Some(match address {
            DHCSR => {
                let halted = debug.is_halted();
                let state = |activity| u32::from(!halted && self.activity == activity);
                let reset = u32::from(std::mem::take(&mut debug.was_reset));
                let status = u32::from(halted) << 17 | state(Activity::Asleep) << 18 | state(Activity::LockedUp) << 19;
                debug.control | 1 << 16 | status | reset << 25
            }
            DFSR => debug.causes,
            DCRDR => debug.data,
            DEMCR => debug.catches,
            BREAKPOINT_CONTROL => 4 << 4 | u32::from(debug.breakpoints_on),
            COMPARATORS..COMPARATORS_END => debug.comparators[(address - COMPARATORS) as usize / 4],
            WATCHPOINTS..BREAKPOINT_CONTROL => 0,
            _ => return self.borrow_bus(|bus| bus.peek(address, width).unwrap_or_else(|| bus.load(address, width))),
        })
    }

    /// Writes through the debug port. `None` is a bus error.
    pub(crate) fn debug_write(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        let debug = &mut self.debug;
        match address {
            DHCSR if value >> 16 == DEBUG_KEY => self.control(value & 0xf),
            DFSR => debug.causes &= !value,
            DCRSR if bit(value, 16) => write_register(&mut self.core.regs, value & 0x1f, debug.data),
            DCRSR => debug.data = read_register(&mut self.core.regs, value & 0x1f),
            DCRDR => debug.data = value,
            DEMCR => debug.catches = value,
            BREAKPOINT_CONTROL if bit(value, 1) => debug.breakpoints_on = bit(value, 0),
            COMPARATORS..COMPARATORS_END => debug.comparators[(address - COMPARATORS) as usize / 4] = value,
            DHCSR | WATCHPOINTS..=BREAKPOINT_CONTROL => {}
            _ => self.borrow_bus(|bus| bus.store(address, width, value))?,
        }
        if self.bus.reset_requested {
            self.reset();
        }
        Some(())
    }

    /// A bus error that the core has left behind, as when it could not stack a fault, is not the debugger's.
    fn borrow_bus<T>(&mut self, access: impl FnOnce(&mut Bus) -> T) -> Option<T> {
        let of_the_core = self.bus.fault.take();
        let result = access(&mut self.bus);
        std::mem::replace(&mut self.bus.fault, of_the_core).is_none().then_some(result)
    }

    fn control(&mut self, control: u32) {
        let was_halted = self.debug.is_halted();
        self.debug.control = control;
        match (was_halted, self.debug.is_halted()) {
            (false, true) => {
                self.debug.halt(Halt::Request);
                self.wake();
            }
            (true, false) if control & 5 == 5 => {
                self.step();
                self.wake();
                self.debug.halt(Halt::Request);
            }
            _ => {}
        }
    }
}

fn read_register(registers: &mut Registers, selector: u32) -> u32 {
    registers.sync_sp_to_banked();
    match selector {
        0..16 => registers.r[selector as usize],
        16 => registers.xpsr,
        17 => registers.msp,
        18 => registers.psp,
        20 => registers.control << 24 | registers.primask,
        _ => 0,
    }
}

fn write_register(registers: &mut Registers, selector: u32, value: u32) {
    registers.sync_sp_to_banked();
    match selector {
        13 => return registers.set_sp(value),
        15 => registers.set_pc(value & !1),
        0..15 => registers.r[selector as usize] = value,
        16 => registers.xpsr = value,
        17 => registers.msp = value,
        18 => registers.psp = value,
        20 => (registers.control, registers.primask) = (field(value, 24, 2), value & 1),
        _ => {}
    }
    registers.sync_sp_from_banked();
}
