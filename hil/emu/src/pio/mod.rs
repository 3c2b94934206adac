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
    pub const RECEIVE_FIFOS: std::ops::Range<u32> = 0x20..0x30;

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
            0x00 => self.enabled,
            0x04 => {
                self.each(|m| m.receive.is_full())
                    | self.each(|m| m.receive.is_empty()) << 8
                    | self.each(|m| m.transmit.is_full()) << 16
                    | self.each(|m| m.transmit.is_empty()) << 24
            }
            0x08 => self.shared.stalls,
            0x0c => self.machines.iter().rev().fold(0, |all, m| all << 8 | m.receive.level() << 4 | m.transmit.level()),
            0x20..0x30 => {
                self.retry(now);
                self.machines[offset as usize / 4 % 4].receive.pop().unwrap_or(0)
            }
            0x30 => self.shared.flags,
            0x3c => self.shared.drive.levels,
            0x40 => self.shared.drive.enabled,
            0x44 => 0x0020_0404,
            0xc8..0x128 => self.machines[(offset as usize - 0xc8) / 24].read((offset - 0xc8) % 24, &self.program),
            0x128 => self.raw_interrupts(),
            0x12c..0x144 => {
                let (line, register) = line_register(offset);
                self.lines[line].get(register).copied().unwrap_or(self.status(line))
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos, pins: &mut Pins) {
        match offset {
            0x00 => {
                let control = write.onto(self.enabled);
                self.enabled = control & 0xf;
                for (index, machine) in (0..).zip(&mut self.machines) {
                    machine.control(bit(control, index), bit(control, 4 + index), now);
                }
            }
            0x08 => self.shared.stalls &= !write.value,
            0x10..0x20 => _ = self.machines[offset as usize / 4 % 4].transmit.push(write.value),
            0x30 => self.shared.flags &= !write.value,
            0x34 => self.shared.flags |= write.value & 0xff,
            0x48..0xc8 => self.program[(offset as usize - 0x48) / 4] = write.value as u16,
            0xc8..0x128 => {
                self.machines[(offset as usize - 0xc8) / 24].write((offset - 0xc8) % 24, write, &mut self.shared, pins);
                pins.drive(self.source, self.shared.drive, now);
            }
            0x12c..0x144 => {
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

/// Each line has three registers: enable, force and status.
fn line_register(offset: u32) -> (usize, usize) {
    let index = (offset as usize - 0x12c) / 4;
    (index / 3, index % 3)
}
