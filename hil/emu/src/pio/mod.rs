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

pub struct Pio {
    source: Source,
    program: [u16; 32],
    machines: [Machine; 4],
    shared: Shared,
    enabled: u32,
    due_at: Picos,
    /// For each of the two interrupt lines, what is enabled and what is forced.
    lines: [[u32; 2]; 2],
}

impl Pio {
    pub const RECEIVE_FIFOS: std::ops::Range<u32> = RXF0..IRQ;

    pub fn new(source: Source) -> Self {
        let machines = [0, 1, 2, 3].map(Machine::new);
        Self {
            source,
            program: [0; 32],
            machines,
            shared: Shared::default(),
            enabled: 0,
            due_at: NEVER,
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
    pub fn due_at(&self) -> Picos {
        self.due_at
    }

    /// Lets stalled machines try again, since what they wait for may have come.
    #[inline]
    pub fn retry(&mut self, now: Picos) {
        if self.enabled != 0 || self.due_at != NEVER {
            self.machines.iter_mut().for_each(|machine| machine.retry(now));
            self.due_at = self.earliest().1;
        }
    }

    /// Runs up to `limit`, or to the first change in a FIFO or a flag, and returns the time of that.
    pub fn run(&mut self, limit: Picos, cycle: Picos, pins: &mut Pins) -> Option<Picos> {
        let (mut index, mut at) = self.earliest();
        let mut noticed_at = None;
        while at <= limit && noticed_at.is_none() {
            let (drive, flags) = (self.shared.drive, self.shared.flags);
            self.machines[index].step(&self.program, &mut self.shared, pins, cycle);
            if self.shared.drive != drive {
                pins.drive(self.source, self.shared.drive, at);
            }
            if std::mem::take(&mut self.shared.noticeable) || self.shared.flags != flags {
                noticed_at = Some(at);
            }
            if self.enabled.is_power_of_two() {
                at = self.machines[index].due_at;
                continue;
            }
            if self.shared.drive != drive || self.shared.flags != flags {
                self.retry(at);
            }
            (index, at) = self.earliest();
        }
        self.due_at = at;
        noticed_at
    }

    pub fn may_interrupt(&self) -> bool {
        self.lines[0][0] | self.lines[1][0] != 0
    }

    /// The levels of the two interrupt lines.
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
