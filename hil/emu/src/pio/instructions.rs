//! The nine PIO instructions, as section 3.4 of the RP2040 datasheet gives them.

use super::machine::{Machine, Shared};
use crate::bus::Pins;
use crate::{bit, field};

const JMP: u32 = 0;
const WAIT: u32 = 1;
const IN: u32 = 2;
const OUT: u32 = 3;
const PUSH_OR_PULL: u32 = 4;
const MOV: u32 = 5;
const IRQ: u32 = 6;

// Where the fields of FDEBUG start.
const RXSTALL: u32 = 0;
const TXSTALL: u32 = 24;

#[derive(Clone, Copy)]
pub enum Flow {
    Next,
    Jump(u32),
    /// Runs this instruction next.
    Inject(u32),
    Stall,
}

impl Machine {
    #[inline(always)]
    pub fn execute(&mut self, instruction: u32, shared: &mut Shared, pins: &Pins) -> Flow {
        let (operand, low) = (field(instruction, 5, 3), field(instruction, 0, 5));
        match instruction >> 13 {
            JMP if self.condition(operand, pins) => Flow::Jump(low),
            JMP => Flow::Next,
            WAIT => self.wait(bit(operand, 2), operand & 3, low, shared, pins),
            IN => self.shift_in(self.source(operand, pins), or_32(low), shared),
            OUT => self.shift_out(operand, or_32(low), shared),
            PUSH_OR_PULL if bit(operand, 2) => self.pull(bit(operand, 1), bit(operand, 0), shared),
            PUSH_OR_PULL => self.push(bit(operand, 1), bit(operand, 0), shared),
            MOV => {
                let value = self.source(low & 7, pins);
                self.move_to(operand, [value, !value, value.reverse_bits(), value][low as usize >> 3], shared)
            }
            IRQ => self.irq(bit(operand, 1), bit(operand, 0), self.flag(low), shared),
            _ => self.set(operand, low, shared),
        }
    }

    /// Whether an instruction would leave the FIFOs and the flags alone.
    #[inline(always)]
    pub fn is_quiet(&self, instruction: u32) -> bool {
        let count = or_32(field(instruction, 0, 5));
        match instruction >> 13 {
            WAIT => field(instruction, 5, 2) != 2,
            IN => !bit(self.shift_control, 16) || self.shifted_in + count < self.push_threshold(),
            OUT => !bit(self.shift_control, 17) || self.shifted_out + count < self.pull_threshold(),
            PUSH_OR_PULL | IRQ => false,
            _ => true,
        }
    }

    #[inline(always)]
    fn condition(&mut self, condition: u32, pins: &Pins) -> bool {
        let count_down = |register: &mut u32| std::mem::replace(register, register.wrapping_sub(1)) != 0;
        match condition {
            0 => true,
            1 => self.x == 0,
            2 => count_down(&mut self.x),
            3 => self.y == 0,
            4 => count_down(&mut self.y),
            5 => self.x != self.y,
            6 => bit(pins.inputs(), field(self.exec_control, 24, 5)),
            _ => !self.osr_is_spent(),
        }
    }

    fn wait(&mut self, level: bool, source: u32, index: u32, shared: &mut Shared, pins: &Pins) -> Flow {
        let found = match source {
            0 => bit(pins.inputs(), index),
            1 => bit(self.source(0, pins), index),
            _ => shared.flags & self.flag(index) != 0,
        };
        if source == 2 && level {
            shared.flags &= !self.flag(index);
        }
        self.waits_for_pin = source != 2 && found != level;
        if found == level { Flow::Next } else { Flow::Stall }
    }

    fn shift_in(&mut self, value: u32, count: u32, shared: &mut Shared) -> Flow {
        let pushes = bit(self.shift_control, 16) && self.shifted_in + count >= self.push_threshold();
        if pushes && self.receive.is_full() {
            return self.stall(RXSTALL, shared);
        }
        let (isr, bits) = (u64::from(self.isr), u64::from(value) & ((1 << count) - 1));
        self.isr = if bit(self.shift_control, 18) { (bits << 32 | isr) >> count } else { isr << count | bits } as u32;
        self.shifted_in = (self.shifted_in + count).min(32);
        if pushes { self.push(false, true, shared) } else { Flow::Next }
    }

    #[inline(always)]
    fn shift_out(&mut self, destination: u32, count: u32, shared: &mut Shared) -> Flow {
        let pulls = bit(self.shift_control, 17);
        if pulls && self.osr_is_spent() && !self.refill(shared) {
            return self.stall(TXSTALL, shared);
        }
        let osr = u64::from(self.osr);
        let (value, rest) = match bit(self.shift_control, 19) {
            true => (osr & ((1 << count) - 1), osr >> count),
            false => (osr << count >> 32, osr << count),
        };
        let value = value as u32;
        (self.osr, self.shifted_out) = (rest as u32, (self.shifted_out + count).min(32));
        if pulls && self.osr_is_spent() {
            self.refill(shared);
        }
        match destination {
            4 => self.set_out_pins(true, value, shared),
            6 => (self.isr, self.shifted_in) = (value, count),
            7 => return Flow::Inject(value),
            _ => return self.move_to(destination, value, shared),
        }
        Flow::Next
    }

    fn push(&mut self, if_full: bool, block: bool, shared: &mut Shared) -> Flow {
        if if_full && self.shifted_in < self.push_threshold() {
            return Flow::Next;
        }
        if !self.receive.push(self.isr) && block {
            return self.stall(RXSTALL, shared);
        }
        (self.isr, self.shifted_in, shared.noticeable) = (0, 0, true);
        Flow::Next
    }

    fn pull(&mut self, if_empty: bool, block: bool, shared: &mut Shared) -> Flow {
        let just_refilled = bit(self.shift_control, 17) && self.shifted_out == 0;
        if just_refilled || if_empty && !self.osr_is_spent() || self.refill(shared) {
            return Flow::Next;
        }
        if block { self.stall(TXSTALL, shared) } else { self.move_to(7, self.x, shared) }
    }

    #[inline(always)]
    fn move_to(&mut self, destination: u32, value: u32, shared: &mut Shared) -> Flow {
        match destination {
            0 => self.set_out_pins(false, value, shared),
            1 => self.x = value,
            2 => self.y = value,
            4 => return Flow::Inject(value),
            5 => return Flow::Jump(value),
            6 => (self.isr, self.shifted_in) = (value, 0),
            7 => (self.osr, self.shifted_out) = (value, 0),
            _ => {}
        }
        Flow::Next
    }

    fn irq(&mut self, clear: bool, wait: bool, flag: u32, shared: &mut Shared) -> Flow {
        if clear {
            shared.flags &= !flag;
        } else if !self.flag_raised {
            shared.flags |= flag;
        }
        self.flag_raised = wait && shared.flags & flag != 0;
        if self.flag_raised { Flow::Stall } else { Flow::Next }
    }

    fn set(&mut self, destination: u32, value: u32, shared: &mut Shared) -> Flow {
        let (base, count) = (field(self.pin_control, 5, 5), field(self.pin_control, 26, 3));
        match destination {
            0 | 4 => shared.set_pins(destination == 4, base, count, value),
            1 => self.x = value,
            2 => self.y = value,
            _ => {}
        }
        Flow::Next
    }

    #[inline(always)]
    fn source(&self, source: u32, pins: &Pins) -> u32 {
        match source {
            0 => pins.inputs().rotate_right(field(self.pin_control, 15, 5)),
            1 => self.x,
            2 => self.y,
            5 => {
                let fifo = if bit(self.exec_control, 4) { &self.receive } else { &self.transmit };
                if fifo.level() < field(self.exec_control, 0, 4) { u32::MAX } else { 0 }
            }
            6 => self.isr,
            7 => self.osr,
            _ => 0,
        }
    }

    fn set_out_pins(&self, directions: bool, value: u32, shared: &mut Shared) {
        shared.set_pins(directions, field(self.pin_control, 0, 5), field(self.pin_control, 20, 6), value);
    }

    /// The mask of an interrupt flag, whose number may be relative to this machine's.
    fn flag(&self, index: u32) -> u32 {
        let offset = if bit(index, 4) { self.index } else { 0 };
        1 << (index & 4 | (index + offset) & 3)
    }

    fn refill(&mut self, shared: &mut Shared) -> bool {
        let Some(word) = self.transmit.pop() else { return false };
        (self.osr, self.shifted_out, shared.noticeable) = (word, 0, true);
        true
    }

    /// Stalls on a FIFO, and sets this machine's bit in the field of FDEBUG that starts at `low`.
    fn stall(&self, low: u32, shared: &mut Shared) -> Flow {
        shared.stalls |= 1 << (low + self.index);
        shared.noticeable = true;
        Flow::Stall
    }

    fn osr_is_spent(&self) -> bool {
        self.shifted_out >= self.pull_threshold()
    }

    fn pull_threshold(&self) -> u32 {
        or_32(field(self.shift_control, 25, 5))
    }

    fn push_threshold(&self) -> u32 {
        or_32(field(self.shift_control, 20, 5))
    }
}

/// A bit count of 32 is written as 0.
fn or_32(count: u32) -> u32 {
    if count == 0 { 32 } else { count }
}
