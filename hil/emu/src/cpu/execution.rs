//! The loop that fetches instructions, and how they reach memory.

use super::{Core, PC, Stop};
use crate::bus::{Bus, Width};
use crate::{Picos, bit};

pub type Outcome<T = ()> = Result<T, Stop>;

/// A running core. What changes with every instruction is held here, where it can stay in the host's registers.
pub struct Execution<'a> {
    pub core: &'a mut Core,
    pub bus: &'a mut Bus,
    /// The address of the next instruction.
    pub pc: u32,
    pub now: Picos,
}

impl Core {
    /// Runs one instruction, and then more for as long as the bus leaves it undisturbed.
    #[inline(never)]
    pub fn run(&mut self, bus: &mut Bus) -> Option<Stop> {
        if !self.registers.thumb {
            return Some(Stop::Fault);
        }
        let mut execution = Execution { pc: self.registers.r[PC], now: self.now, core: self, bus };
        let stop = loop {
            let address = execution.pc;
            match execution.fetch().and_then(|opcode| execution.execute(opcode)) {
                Ok(()) if execution.now < execution.bus.undisturbed_until => {}
                Ok(()) => break None,
                Err(stop @ (Stop::Fault | Stop::Breakpoint)) => {
                    execution.pc = address;
                    break Some(stop);
                }
                Err(stop) => break Some(stop),
            }
        };
        let Execution { pc, now, .. } = execution;
        (self.registers.r[PC], self.now) = (pc, now);
        stop
    }
}

impl Execution<'_> {
    /// Takes the next halfword of the program, which costs a cycle.
    #[inline(always)]
    pub fn fetch(&mut self) -> Outcome<u32> {
        let opcode = match self.bus.memory.fetch(self.pc) {
            Some(opcode) => opcode,
            None => self.bus.fetch(self.pc).ok_or(Stop::Fault)?,
        };
        self.pc = self.pc.wrapping_add(2);
        self.spend(1);
        Ok(opcode)
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: u64) {
        self.now += cycles * self.bus.cycle;
    }

    #[inline(always)]
    pub fn load(&mut self, address: u32, width: Width) -> Outcome<u32> {
        if let Some(value) = self.bus.memory.read(address, width) {
            self.spend(1);
            return Ok(value);
        }
        self.reach_for(address);
        self.bus.read(address, width).ok_or(Stop::Fault)
    }

    #[inline(always)]
    pub fn store(&mut self, address: u32, width: Width, value: u32) -> Outcome {
        if self.bus.memory.write(address, width, value).is_some() {
            self.spend(1);
            return Ok(());
        }
        self.reach_for(address);
        self.bus.store(address, width, value).ok_or(Stop::Fault)
    }

    /// Tells the bus when this instruction began, and pays for the way to a peripheral.
    #[inline(always)]
    fn reach_for(&mut self, address: u32) {
        self.bus.now = self.now - self.bus.cycle;
        self.spend(match address >> 28 {
            0xd => 0,
            0x4 => 3,
            _ => 1,
        });
    }

    /// A register as an operand. The program counter reads as 4 past its instruction.
    #[inline(always)]
    pub fn operand(&self, register: usize) -> u32 {
        if register == PC { self.pc.wrapping_add(2) } else { self.core.registers.r[register] }
    }

    #[inline(always)]
    pub fn jump(&mut self, target: u32) {
        self.pc = target & !1;
        self.spend(1);
    }

    /// A jump that may leave the Thumb state, which faults, or return from an exception.
    #[inline(always)]
    pub fn exchange(&mut self, target: u32) {
        self.jump(target);
        if !bit(target, 0) || target >> 28 == 0xf {
            (self.core.registers.thumb, self.bus.undisturbed_until) = (bit(target, 0), 0);
        }
    }

    /// Every loop has a branch that goes back, so that is where waiting is looked for.
    #[inline(always)]
    pub fn branch(&mut self, offset: i32) -> Outcome {
        self.pc = self.pc.wrapping_add(2).wrapping_add_signed(offset);
        self.spend(1);
        if offset < 0 && self.core.watch.is_back_at_mark(&self.core.registers, self.pc, self.now, self.bus) {
            return Err(Stop::Waiting);
        }
        Ok(())
    }
}
