//! The 32-bit instructions, the hints, and the special registers.

use super::execution::{Execution, Outcome};
use super::{LR, Registers, Stop};
use crate::{bit, field};

// The numbers by which `MRS` and `MSR` name the special registers. Below these are the views of xPSR.
const MSP: u32 = 8;
const PSP: u32 = 9;
const PRIMASK: u32 = 16;
const CONTROL: u32 = 20;

const WFE: u32 = 0x20;
const WFI: u32 = 0x30;
const SEV: u32 = 0x40;

impl Execution<'_> {
    #[inline(always)]
    pub fn execute_wide(&mut self, first: u32) -> Outcome {
        let second = self.fetch()?;
        self.spend(1);
        if second & 0xd000 == 0xd000 {
            self.core.registers.r[LR] = self.pc | 1;
            self.pc = self.pc.wrapping_add_signed(call_offset(first, second));
            return Ok(());
        }
        let registers = &mut self.core.registers;
        match (first, second >> 12) {
            (0xf3ef, 8) => registers.r[field(second, 8, 4) as usize] = read_special(registers, second & 0xff),
            (0xf380..=0xf38f, 8) => {
                write_special(registers, second & 0xff, registers.r[first as usize % 16]);
                self.allow_interrupts();
            }
            // The barriers have nothing to wait for.
            (0xf3bf, 8) => {}
            _ => return Err(Stop::Fault),
        }
        Ok(())
    }

    #[inline(always)]
    pub fn mask_interrupts(&mut self, masked: bool) {
        write_special(&mut self.core.registers, PRIMASK, masked.into());
        self.allow_interrupts();
    }

    #[inline(always)]
    fn allow_interrupts(&mut self) {
        if !self.core.registers.masks_interrupts && self.bus.interrupts().is_any_pending() {
            self.bus.undisturbed_until = 0;
        }
    }

    #[inline(always)]
    pub fn hint(&mut self, hint: u32) -> Outcome {
        match hint {
            WFE if !std::mem::take(&mut self.bus.interrupts().event) => return Err(Stop::WaitForEvent),
            WFI => return Err(Stop::WaitForInterrupt),
            SEV => self.bus.send_event(),
            // These would be `IT`, which this processor lacks.
            _ if hint & 0xf != 0 => return Err(Stop::Fault),
            _ => {}
        }
        Ok(())
    }
}

#[inline(always)]
fn call_offset(first: u32, second: u32) -> i32 {
    let sign = field(first, 10, 1);
    let upper = |at| (field(second, at, 1) ^ sign ^ 1) & 1;
    let offset = sign << 24 | upper(13) << 23 | upper(11) << 22 | field(first, 0, 10) << 12 | field(second, 0, 11) << 1;
    (offset << 7) as i32 >> 7
}

#[inline(always)]
fn is_privileged(registers: &Registers) -> bool {
    !registers.is_unprivileged || registers.exception != 0
}

#[inline(always)]
fn read_special(registers: &mut Registers, number: u32) -> u32 {
    match number {
        PRIMASK => registers.masks_interrupts.into(),
        0..MSP => {
            let flags = if bit(number, 2) { 0 } else { registers.xpsr() & 0xf000_0000 };
            flags | if bit(number, 0) { registers.exception } else { 0 }
        }
        MSP | PSP => *registers.stack(number == PSP),
        CONTROL => registers.control(),
        _ => 0,
    }
}

#[inline(always)]
fn write_special(registers: &mut Registers, number: u32, value: u32) {
    match number {
        0..4 => registers.set_flags(value),
        _ if !is_privileged(registers) => {}
        PRIMASK => registers.masks_interrupts = bit(value, 0),
        MSP | PSP => *registers.stack(number == PSP) = value & !3,
        CONTROL => registers.set_control(value),
        _ => {}
    }
}
