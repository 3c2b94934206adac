//! What the 16-bit instructions do.

use super::decode::Instruction::*;
use super::decode::decode;
use super::execution::{Execution, Outcome};
use super::{LR, PC, SP, Stop};
use crate::bus::Width::{self, Byte, Half, Word};
use crate::{bit, field};

/// The low register whose number starts at this bit.
#[inline(always)]
fn low(opcode: u32, at: u32) -> usize {
    field(opcode, at, 3) as usize
}

/// The destination of an instruction that takes any of the 16 registers.
#[inline(always)]
fn any_destination(opcode: u32) -> usize {
    (opcode >> 4 & 8 | opcode & 7) as usize
}

#[inline(always)]
fn any_source(opcode: u32) -> usize {
    field(opcode, 3, 4) as usize
}

/// The count of a shift to the right, where 32 is written as 0.
#[inline(always)]
fn right_count(opcode: u32) -> u32 {
    (field(opcode, 6, 5) + 31) % 32 + 1
}

impl Execution<'_> {
    #[inline(always)]
    pub fn execute(&mut self, opcode: u32) -> Outcome {
        let x = &mut self.core.registers;
        // Most instructions name a destination, then a source, then another operand.
        let (d, n, m) = (|| low(opcode, 0), || low(opcode, 3), || low(opcode, 6));
        // Those with an 8-bit number name one register above it.
        let (t, byte) = (|| low(opcode, 8), || opcode & 0xff);
        match decode(opcode) {
            LslImmediate => x.r[d()] = x.shift_left(x.r[n()], field(opcode, 6, 5)),
            LsrImmediate => x.r[d()] = x.shift_right(x.r[n()].into(), right_count(opcode)),
            AsrImmediate => x.r[d()] = x.shift_right((x.r[n()] as i32).into(), right_count(opcode)),
            Add => x.r[d()] = x.add(x.r[n()], x.r[m()]),
            Sub => x.r[d()] = x.subtract(x.r[n()], x.r[m()]),
            AddSmall => x.r[d()] = x.add(x.r[n()], m() as u32),
            SubSmall => x.r[d()] = x.subtract(x.r[n()], m() as u32),
            MovByte => x.r[t()] = x.note(byte()),
            CmpByte => _ = x.subtract(x.r[t()], byte()),
            AddByte => x.r[t()] = x.add(x.r[t()], byte()),
            SubByte => x.r[t()] = x.subtract(x.r[t()], byte()),
            And => x.r[d()] = x.note(x.r[d()] & x.r[n()]),
            Eor => x.r[d()] = x.note(x.r[d()] ^ x.r[n()]),
            Lsl => x.r[d()] = x.shift_left(x.r[d()], x.r[n()] & 0xff),
            Lsr => x.r[d()] = x.shift_right(x.r[d()].into(), x.r[n()] & 0xff),
            Asr => x.r[d()] = x.shift_right((x.r[d()] as i32).into(), x.r[n()] & 0xff),
            Adc => x.r[d()] = x.add_with_carry(x.r[d()], x.r[n()]),
            Sbc => x.r[d()] = x.add_with_carry(x.r[d()], !x.r[n()]),
            Ror => x.r[d()] = x.rotate_right(x.r[d()], x.r[n()] & 0xff),
            Tst => _ = x.note(x.r[d()] & x.r[n()]),
            Rsb => x.r[d()] = x.subtract(0, x.r[n()]),
            Cmp => _ = x.subtract(x.r[d()], x.r[n()]),
            Cmn => _ = x.add(x.r[d()], x.r[n()]),
            Orr => x.r[d()] = x.note(x.r[d()] | x.r[n()]),
            Mul => x.r[d()] = x.note(x.r[d()].wrapping_mul(x.r[n()])),
            Bic => x.r[d()] = x.note(x.r[d()] & !x.r[n()]),
            Mvn => x.r[d()] = x.note(!x.r[n()]),
            AddAny => {
                let sum = self.operand(any_destination(opcode)).wrapping_add(self.operand(any_source(opcode)));
                self.set_any(any_destination(opcode), sum);
            }
            CmpAny => {
                let (a, b) = (self.operand(any_destination(opcode)), self.operand(any_source(opcode)));
                self.core.registers.subtract(a, b);
            }
            MovAny => self.set_any(any_destination(opcode), self.operand(any_source(opcode))),
            Bx => self.exchange(self.operand(any_source(opcode))),
            Blx => {
                let target = self.operand(any_source(opcode));
                self.core.registers.r[LR] = self.pc | 1;
                self.exchange(target);
            }
            LdrLiteral => return self.load_into(t(), self.literal(byte()), Word),
            StrIndexed => return self.store_from(d(), self.indexed(opcode), Word),
            StrhIndexed => return self.store_from(d(), self.indexed(opcode), Half),
            StrbIndexed => return self.store_from(d(), self.indexed(opcode), Byte),
            LdrsbIndexed => self.core.registers.r[d()] = self.load(self.indexed(opcode), Byte)? as i8 as u32,
            LdrIndexed => return self.load_into(d(), self.indexed(opcode), Word),
            LdrhIndexed => return self.load_into(d(), self.indexed(opcode), Half),
            LdrbIndexed => return self.load_into(d(), self.indexed(opcode), Byte),
            LdrshIndexed => self.core.registers.r[d()] = self.load(self.indexed(opcode), Half)? as i16 as u32,
            Str => return self.store_from(d(), self.displaced(opcode, Word), Word),
            Ldr => return self.load_into(d(), self.displaced(opcode, Word), Word),
            Strb => return self.store_from(d(), self.displaced(opcode, Byte), Byte),
            Ldrb => return self.load_into(d(), self.displaced(opcode, Byte), Byte),
            Strh => return self.store_from(d(), self.displaced(opcode, Half), Half),
            Ldrh => return self.load_into(d(), self.displaced(opcode, Half), Half),
            StrStack => return self.store_from(t(), self.stacked(byte()), Word),
            LdrStack => return self.load_into(t(), self.stacked(byte()), Word),
            Adr => self.core.registers.r[t()] = self.literal(byte()),
            AddressOnStack => self.core.registers.r[t()] = self.stacked(byte()),
            AddSp => x.r[SP] = x.r[SP].wrapping_add(4 * (opcode & 0x7f)),
            SubSp => x.r[SP] = x.r[SP].wrapping_sub(4 * (opcode & 0x7f)),
            Sxth => x.r[d()] = x.r[n()] as i16 as u32,
            Sxtb => x.r[d()] = x.r[n()] as i8 as u32,
            Uxth => x.r[d()] = x.r[n()] & 0xffff,
            Uxtb => x.r[d()] = x.r[n()] & 0xff,
            Push => return self.push(byte() | field(opcode, 8, 1) << LR),
            Cps => self.mask_interrupts(bit(opcode, 4)),
            Rev => x.r[d()] = x.r[n()].swap_bytes(),
            Rev16 => x.r[d()] = x.r[n()].swap_bytes().rotate_right(16),
            Revsh => x.r[d()] = (x.r[n()].swap_bytes() as i32 >> 16) as u32,
            Pop => self.core.registers.r[SP] = self.load_many(self.stacked(0), byte())?,
            PopAndReturn => {
                let top = self.load_many(self.stacked(0), byte())?;
                let target = self.load(top, Word)?;
                self.core.registers.r[SP] = top.wrapping_add(4);
                self.exchange(target);
            }
            Bkpt => return Err(Stop::Breakpoint),
            Hint => return self.hint(byte()),
            Stm => self.core.registers.r[t()] = self.store_many(self.operand(t()), byte())?,
            Ldm => {
                let end = self.load_many(self.operand(t()), byte())?;
                if !bit(opcode, t() as u32) {
                    self.core.registers.r[t()] = end;
                }
            }
            Beq => return self.branch_if(opcode, |x| x.zero()),
            Bne => return self.branch_if(opcode, |x| !x.zero()),
            Bcs => return self.branch_if(opcode, |x| x.carry),
            Bcc => return self.branch_if(opcode, |x| !x.carry),
            Bmi => return self.branch_if(opcode, |x| x.negative()),
            Bpl => return self.branch_if(opcode, |x| !x.negative()),
            Bvs => return self.branch_if(opcode, |x| x.overflow),
            Bvc => return self.branch_if(opcode, |x| !x.overflow),
            Bhi => return self.branch_if(opcode, |x| x.carry & !x.zero()),
            Bls => return self.branch_if(opcode, |x| !x.carry | x.zero()),
            Bge => return self.branch_if(opcode, |x| x.negative() == x.overflow),
            Blt => return self.branch_if(opcode, |x| x.negative() != x.overflow),
            Bgt => return self.branch_if(opcode, |x| !x.zero() & (x.negative() == x.overflow)),
            Ble => return self.branch_if(opcode, |x| x.zero() | (x.negative() != x.overflow)),
            Svc => return Err(Stop::SupervisorCall),
            B => return self.branch((opcode << 21) as i32 >> 20),
            Wide => return self.execute_wide(opcode),
            Undefined => return Err(Stop::Fault),
        }
        Ok(())
    }

    #[inline(always)]
    fn set_any(&mut self, register: usize, value: u32) {
        match register {
            PC => self.jump(value),
            SP => self.core.registers.r[SP] = value & !3,
            _ => self.core.registers.r[register] = value,
        }
    }

    #[inline(always)]
    fn branch_if(&mut self, opcode: u32, holds: impl Fn(&super::Registers) -> bool) -> Outcome {
        if holds(&self.core.registers) { self.branch(2 * i32::from(opcode as i8)) } else { Ok(()) }
    }

    #[inline(always)]
    fn literal(&self, words: u32) -> u32 {
        (self.operand(PC) & !3).wrapping_add(4 * words)
    }

    #[inline(always)]
    fn stacked(&self, words: u32) -> u32 {
        self.operand(SP).wrapping_add(4 * words)
    }

    #[inline(always)]
    fn indexed(&self, opcode: u32) -> u32 {
        self.operand(low(opcode, 3)).wrapping_add(self.operand(low(opcode, 6)))
    }

    #[inline(always)]
    fn displaced(&self, opcode: u32, width: Width) -> u32 {
        self.operand(low(opcode, 3)).wrapping_add(field(opcode, 6, 5) * width as u32)
    }

    #[inline(always)]
    fn load_into(&mut self, register: usize, address: u32, width: Width) -> Outcome {
        self.core.registers.r[register] = self.load(address, width)?;
        Ok(())
    }

    #[inline(always)]
    fn store_from(&mut self, register: usize, address: u32, width: Width) -> Outcome {
        self.store(address, width, self.core.registers.r[register])
    }

    /// Loads the registers of `list`, a bit each, and returns the address after the last.
    #[inline(always)]
    fn load_many(&mut self, mut address: u32, mut list: u32) -> Outcome<u32> {
        while list != 0 {
            self.load_into(list.trailing_zeros() as usize % 16, address, Word)?;
            (address, list) = (address.wrapping_add(4), list & (list - 1));
        }
        Ok(address)
    }

    #[inline(always)]
    fn store_many(&mut self, mut address: u32, mut list: u32) -> Outcome<u32> {
        while list != 0 {
            self.store_from(list.trailing_zeros() as usize % 16, address, Word)?;
            (address, list) = (address.wrapping_add(4), list & (list - 1));
        }
        Ok(address)
    }

    #[inline(always)]
    fn push(&mut self, mut list: u32) -> Outcome {
        let mut top = self.operand(SP);
        while list != 0 {
            let highest = list.ilog2();
            (top, list) = (top.wrapping_sub(4), list ^ 1 << highest);
            self.store_from(highest as usize % 16, top, Word)?;
        }
        self.core.registers.r[SP] = top;
        Ok(())
    }
}
