//! A programmable I/O block. Its machines jump from one instruction to the next, over delays and
//! stalls, so that a frame of pixels costs its 6,000 instructions and not its 320,000 cycles.

mod fifo;
mod instructions;
mod machine;
#[cfg(test)]
mod tests;

use self::machine::{Machine, Shared};
use crate::bus::{Pins, Source, Write};
use crate::{NEVER, Picos, bit, field};

const CTRL: u32 = 0x00;
const FSTAT: u32 = 0x04;
const FDEBUG: u32 = 0x08;
const FLEVEL: u32 = 0x0c;
const TXF0: u32 = 0x10;
const RXF0: u32 = 0x20;
const IRQ: u32 = 0x30;
const IRQ_FORCE: u32 = 0x34;
const DBG_PADOUT: u32 = 0x3c;
const DBG_PADOE: u32 = 0x40;
const DBG_CFGINFO: u32 = 0x44;
const INSTR_MEM0: u32 = 0x48;
const SM0_CLKDIV: u32 = 0xc8;
const INTR: u32 = 0x128;
const IRQ0_INTE: u32 = 0x12c;
const IRQ1_INTS: u32 = 0x140;
/// The bytes that one machine's registers take.
const MACHINE_SIZE: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Normal,
    /// Ahead of the cores, and so only as far as none of them could notice.
    Quiet,
}

/// How a run has ended.
#[derive(Default)]
pub struct Run {
    /// The time of its last instruction.
    pub reached: Picos,
    /// That instruction has changed a FIFO or a flag.
    pub is_noticeable: bool,
    /// It has changed a pin that the board or an interrupt may answer.
    pub has_moved_pins: bool,
    /// A quiet run has come to something that would be noticed.
    pub is_held_back: bool,
}

pub struct Pio {
    source: Source,
    program: [u16; 32],
    machines: [Machine; 4],
    shared: Shared,
    enabled: u32,
    due_at: Picos,
    /// When the pins are to take on the outputs of the last instruction, if a quiet run has held them back.
    outputs_due_at: Option<Picos>,
    /// For each of the two interrupt lines, what is enabled and what is forced.
    lines: [[u32; 2]; 2],
}

impl Pio {
    pub const RECEIVE_FIFOS: std::ops::Range<u32> = RXF0..IRQ;

    /// Whether a register can change in a quiet run: the outputs, and each machine's own registers.
    pub fn changes_quietly(offset: u32) -> bool {
        matches!(offset, DBG_PADOUT | DBG_PADOE | SM0_CLKDIV..INTR)
    }

    pub fn new(source: Source) -> Self {
        let machines = [0, 1, 2, 3].map(Machine::new);
        Self {
            source,
            program: [0; 32],
            machines,
            shared: Shared::default(),
            enabled: 0,
            due_at: NEVER,
            outputs_due_at: None,
            lines: [[0; 2]; 2],
        }
    }

    pub fn read(&mut self, offset: u32, now: Picos) -> u32 {
        match offset {
            CTRL => self.enabled,
            FSTAT => {
                self.each(|m| m.receive.is_full())
                    | self.each(|m| m.receive.is_empty()) << 8
                    | self.each(|m| m.transmit.is_full()) << 16
                    | self.each(|m| m.transmit.is_empty()) << 24
            }
            FDEBUG => self.shared.stalls,
            FLEVEL => {
                self.machines.iter().rev().fold(0, |all, m| all << 8 | m.receive.level() << 4 | m.transmit.level())
            }
            RXF0..IRQ => {
                self.retry(now);
                self.machines[offset as usize / 4 % 4].receive.pop().unwrap_or(0)
            }
            IRQ => self.shared.flags,
            DBG_PADOUT => self.shared.drive.levels,
            DBG_PADOE => self.shared.drive.enabled,
            DBG_CFGINFO => 0x0020_0404,
            SM0_CLKDIV..INTR => {
                let (machine, register) = machine_register(offset);
                self.machines[machine].read(register, &self.program)
            }
            INTR => self.raw_interrupts(),
            IRQ0_INTE..=IRQ1_INTS => {
                let (line, register) = line_register(offset);
                self.lines[line].get(register).copied().unwrap_or(self.status(line))
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos, pins: &mut Pins) {
        match offset {
            CTRL => {
                let control = write.onto(self.enabled);
                self.enabled = control & 0xf;
                for (index, machine) in (0..).zip(&mut self.machines) {
                    machine.control(bit(control, index), bit(control, 4 + index), now);
                }
            }
            FDEBUG => self.shared.stalls &= !write.value,
            TXF0..RXF0 => _ = self.machines[offset as usize / 4 % 4].transmit.push(write.value),
            IRQ => self.shared.flags &= !write.value,
            IRQ_FORCE => self.shared.flags |= write.value & 0xff,
            INSTR_MEM0..SM0_CLKDIV => self.program[(offset - INSTR_MEM0) as usize / 4] = write.value as u16,
            SM0_CLKDIV..INTR => {
                let (machine, register) = machine_register(offset);
                self.machines[machine].write(register, write, &mut self.shared, pins);
                pins.drive(self.source, self.shared.drive, now);
            }
            IRQ0_INTE..=IRQ1_INTS => {
                let (line, register) = line_register(offset);
                self.lines[line].get_mut(register).into_iter().for_each(|register| write.apply(register));
            }
            _ => {}
        }
        self.retry(now);
    }

    /// When a machine next has an instruction to run.
    #[inline(always)]
    pub fn due_at(&self) -> Picos {
        self.due_at
    }

    pub fn is_enabled(&self) -> bool {
        self.enabled != 0
    }

    /// Whether a machine asks DMA for a word to send, and to take one that has come.
    pub fn requests(&self, machine: usize) -> [bool; 2] {
        [!self.machines[machine].transmit.is_full(), !self.machines[machine].receive.is_empty()]
    }

    /// Lets stalled machines try again, since what they wait for may have come.
    #[inline]
    fn retry(&mut self, now: Picos) {
        self.machines.iter_mut().for_each(|machine| machine.retry(now));
        self.due_at = self.earliest().1.min(self.outputs_due_at.unwrap_or(NEVER));
    }

    /// Like [`Self::retry`], after a pin has changed.
    #[inline]
    pub fn retry_pin_waits(&mut self, now: Picos) {
        if self.is_enabled() {
            for machine in self.machines.iter_mut().filter(|machine| machine.waits_for_pin) {
                machine.retry(now);
                self.due_at = self.due_at.min(machine.due_at);
            }
        }
    }

    /// Runs up to `limit`, or to the first instruction that a core could notice.
    pub fn run(&mut self, limit: Picos, pace: Pace, cycle: Picos, pins: &mut Pins) -> Run {
        let mut run = Run::default();
        let (mut index, mut at) = self.earliest();
        if let Some(due_at) = self.outputs_due_at {
            return self.move_pins(due_at, pace, run, pins);
        }
        let is_alone = self.enabled.is_power_of_two();
        while at <= limit && !run.is_noticeable {
            let (machine, drive, flags) = (&mut self.machines[index], self.shared.drive, self.shared.flags);
            if pace == Pace::Quiet && !machine.is_next_quiet(&self.program) {
                run.is_held_back = true;
                break;
            }
            machine.step(&self.program, &mut self.shared, pins, cycle);
            run.reached = at;
            run.is_noticeable = std::mem::take(&mut self.shared.noticeable) || self.shared.flags != flags;
            if self.shared.flags != flags {
                self.retry(at);
            }
            if self.shared.drive != drive {
                if pins.would_be_noticed(self.source, self.shared.drive) {
                    return self.move_pins(at, pace, run, pins);
                }
                pins.drive(self.source, self.shared.drive, at);
                if !is_alone {
                    self.retry_pin_waits(at);
                }
            }
            (index, at) = if is_alone { (index, self.machines[index].due_at) } else { self.earliest() };
        }
        self.due_at = at;
        run
    }

    fn move_pins(&mut self, at: Picos, pace: Pace, run: Run, pins: &mut Pins) -> Run {
        if pace == Pace::Quiet {
            (self.outputs_due_at, self.due_at) = (Some(at), at);
            return Run { reached: at, is_held_back: true, ..run };
        }
        pins.drive(self.source, self.shared.drive, at);
        (self.outputs_due_at, self.due_at) = (None, self.earliest().1);
        Run { reached: at, has_moved_pins: true, ..run }
    }

    #[inline]
    pub fn may_interrupt(&self) -> bool {
        self.lines[0][0] | self.lines[1][0] != 0
    }

    /// The levels of the two interrupt lines.
    #[inline]
    pub fn interrupts(&self) -> u32 {
        if self.lines == [[0; 2]; 2] { 0 } else { u32::from(self.status(0) != 0) | u32::from(self.status(1) != 0) << 1 }
    }

    fn status(&self, line: usize) -> u32 {
        let [enabled, forced] = self.lines[line];
        self.raw_interrupts() & enabled | forced
    }

    fn raw_interrupts(&self) -> u32 {
        self.each(|m| !m.receive.is_empty())
            | self.each(|m| !m.transmit.is_full()) << 4
            | field(self.shared.flags, 0, 4) << 8
    }

    fn each(&self, test: impl Fn(&Machine) -> bool) -> u32 {
        self.machines.iter().rev().fold(0, |bits, machine| bits << 1 | u32::from(test(machine)))
    }

    fn earliest(&self) -> (usize, Picos) {
        self.machines.iter().map(|machine| machine.due_at).enumerate().min_by_key(|&(_, at)| at).unwrap_or((0, NEVER))
    }
}

fn machine_register(offset: u32) -> (usize, u32) {
    let offset = offset - SM0_CLKDIV;
    ((offset / MACHINE_SIZE) as usize, offset % MACHINE_SIZE)
}

/// Each line has three registers: enable, force and status.
fn line_register(offset: u32) -> (usize, usize) {
    let index = (offset - IRQ0_INTE) as usize / 4;
    (index / 3, index % 3)
}
