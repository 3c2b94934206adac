//! Proving that a loop only waits.
//!
//! A mark records all of a core's state at the head of a loop. If the core comes back to that state, with RAM as it
//! was, and all that it read on the way is still the same, then every further lap is the same too. Whole laps can be
//! left out until something else happens, and the firmware cannot tell: it meets that event at the same instruction
//! and on the same cycle.

use super::Registers;
use crate::bus::{Bus, LocalState};
use crate::{NEVER, Picos};

/// The most backward branches that one lap may have.
const LONGEST_LAP: u32 = 256;

#[derive(Default)]
pub struct LoopWatch {
    pc: u32,
    registers: Registers,
    local: LocalState,
    /// How many changes RAM had seen.
    changes: u64,
    marked_at: Picos,
    /// A mark stands for this many backward branches, and the next for twice as many (Brent's method).
    span: u32,
    branches: u32,
    /// How long a lap takes, once it is proved. The proof holds for as long as the bus is steady.
    lap: Option<Picos>,
}

impl LoopWatch {
    /// Is told of each backward branch, and says whether it has completed a lap that changed nothing.
    #[inline(always)]
    pub fn is_back_at_mark(&mut self, registers: &Registers, pc: u32, now: Picos, bus: &mut Bus) -> bool {
        let is_steady = now < bus.steady_until();
        if is_steady && pc == self.pc && registers.is_same_as(&self.registers) && self.prove(now, bus) {
            return true;
        }
        self.branches += 1;
        if !is_steady || self.branches >= self.span {
            self.span = if is_steady { LONGEST_LAP.min(2 * self.span).max(1) } else { 1 };
            self.mark(registers, pc, now, bus);
        }
        false
    }

    #[cold]
    fn mark(&mut self, registers: &Registers, pc: u32, now: Picos, bus: &mut Bus) {
        (self.pc, self.registers, self.local) = (pc, *registers, bus.local_state());
        (self.changes, self.marked_at, self.branches, self.lap) = (bus.memory.changes(), now, 0, None);
        bus.set_steady_until(NEVER);
    }

    #[cold]
    fn prove(&mut self, now: Picos, bus: &mut Bus) -> bool {
        let is_proved = self.local == bus.local_state() && bus.memory.is_as_it_was(self.changes);
        if is_proved {
            self.lap = Some(now - self.marked_at);
            (self.changes, self.marked_at, self.branches) = (bus.memory.changes(), now, 0);
        }
        is_proved
    }

    pub fn is_proved(&self) -> bool {
        self.lap.is_some()
    }

    /// Leaves out the laps that would end before `until`.
    pub fn skip(&mut self, now: &mut Picos, until: Picos) {
        let Some(lap) = self.lap else { return };
        let skipped = until.saturating_sub(*now + 1) / lap * lap;
        *now += skipped;
        self.marked_at += skipped;
    }
}
