//! Entering and leaving handlers (ARMv6-M, section B1.5).

use super::{Activity, Core, LR, PC, SP};
use crate::bit;
use crate::bus::Width::Word;
use crate::bus::{Bus, HARD_FAULT, SUPERVISOR_CALL};

/// The registers that are stacked, before xPSR.
const STACKED: [usize; 7] = [0, 1, 2, 3, 12, LR, PC];
const FRAME_SIZE: u32 = 32;
/// The bit of a stacked xPSR which says that a word was skipped to align the frame.
const PADDED: u32 = 9;
const TO_HANDLER: u32 = 0xffff_fff1;
const TO_MAIN_THREAD: u32 = 0xffff_fff9;
const TO_PROCESS_THREAD: u32 = 0xffff_fffd;
const ENTRY_CYCLES: u64 = 15;
const RETURN_CYCLES: u64 = 11;

impl Core {
    /// Enters the handler of the most urgent exception that is pending, if one may be taken now.
    #[inline]
    pub fn take_interrupt(&mut self, bus: &mut Bus) -> bool {
        let Some(number) = bus.interrupts().most_urgent(self.registers.masks_interrupts) else { return false };
        if !self.enter(number, bus) {
            self.take_fault(bus);
        }
        true
    }

    pub fn call_supervisor(&mut self, bus: &mut Bus) {
        let is_allowed = bus.interrupts().can_preempt(SUPERVISOR_CALL, self.registers.masks_interrupts);
        if !is_allowed || !self.enter(SUPERVISOR_CALL, bus) {
            self.take_fault(bus);
        }
    }

    pub fn take_fault(&mut self, bus: &mut Bus) {
        if !bus.interrupts().can_preempt(HARD_FAULT, false) {
            self.activity = Activity::LockedUp;
            return;
        }
        let is_stacked = self.enter(HARD_FAULT, bus);
        if !self.debug.catch_hard_fault() && !is_stacked {
            self.activity = Activity::LockedUp;
        }
    }

    /// Says whether the frame could be stacked.
    fn enter(&mut self, number: u32, bus: &mut Bus) -> bool {
        let registers = &mut self.registers;
        let stack = registers.r[SP];
        let frame = stack.wrapping_sub(FRAME_SIZE) & !4;
        let xpsr = registers.xpsr() | u32::from(bit(stack, 2)) << PADDED;
        let words = STACKED.into_iter().map(|register| registers.r[register]).chain([xpsr]);
        let is_stacked = (0..).zip(words).all(|(index, word)| bus.write(frame.wrapping_add(4 * index), word).is_some());
        registers.r[SP] = frame;
        registers.r[LR] = match (registers.exception, registers.on_process_stack) {
            (0, false) => TO_MAIN_THREAD,
            (0, true) => TO_PROCESS_THREAD,
            _ => TO_HANDLER,
        };
        registers.select_stack(false);
        let vector = bus.interrupts().activate(number);
        let handler = bus.read(vector, Word).unwrap_or(0);
        (registers.r[PC], registers.thumb, registers.exception) = (handler & !1, bit(handler, 0), number);
        self.now += ENTRY_CYCLES * bus.cycle;
        bus.stir();
        is_stacked
    }

    /// Returns from a handler, if the last instruction has jumped to one of the addresses that ask for it.
    #[inline]
    pub fn finish_return(&mut self, bus: &mut Bus) {
        if self.registers.r[PC] >> 28 == 0xf && self.registers.exception != 0 && self.leave(bus).is_none() {
            self.take_fault(bus);
        }
    }

    fn leave(&mut self, bus: &mut Bus) -> Option<()> {
        let registers = &mut self.registers;
        let kind = registers.r[PC] | u32::from(registers.thumb);
        [TO_HANDLER, TO_MAIN_THREAD, TO_PROCESS_THREAD].contains(&kind).then_some(())?;
        bus.deactivate(registers.exception);
        registers.select_stack(kind == TO_PROCESS_THREAD);
        let frame = registers.r[SP];
        for (index, register) in (0..).zip(STACKED) {
            registers.r[register] = bus.read(frame.wrapping_add(4 * index), Word)?;
        }
        let xpsr = bus.read(frame.wrapping_add(FRAME_SIZE - 4), Word)?;
        registers.r[PC] &= !1;
        registers.r[SP] = frame.wrapping_add(FRAME_SIZE) | u32::from(bit(xpsr, PADDED)) << 2;
        registers.set_xpsr(xpsr);
        if kind != TO_HANDLER {
            registers.exception = 0;
            if bus.interrupts().sleeps_on_exit() {
                self.activity = Activity::AwaitingInterrupt;
            }
        }
        self.now += RETURN_CYCLES * bus.cycle;
        Some(())
    }
}
