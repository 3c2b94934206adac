//! A chip for tests to work through its registers, or to run a few instructions on.

use std::time::Duration;

use crate::bus::{RAM, RAM_END, Width};
use crate::cpu::{Activity, Registers};
use crate::{Chip, PulseError, Wiring};

pub const CODE: u32 = RAM + 0x1000;
pub const DATA: u32 = RAM + 0x2000;

#[derive(Default)]
pub struct Board {
    pub levels: u32,
    /// When it will turn all of its levels over.
    pub flips_at: Option<Duration>,
    pub driven: Vec<(Duration, u32)>,
}

impl Wiring for Board {
    fn pixel_pin(&self) -> u8 {
        17
    }

    fn drive(&mut self, at: Duration, levels: u32) {
        self.driven.push((at, levels));
    }

    fn sense(&self) -> u32 {
        self.levels
    }

    fn pixels(&mut self, _: Duration, _: Result<&[u8], PulseError>) {}

    fn catch_up(&mut self, at: Duration) -> Option<Duration> {
        if self.flips_at.take_if(|flips_at| *flips_at <= at).is_some() {
            self.levels = !self.levels;
        }
        self.flips_at
    }
}

impl Chip {
    /// With every block out of reset, running at 12 MHz, and both cores parked.
    pub(crate) fn for_test() -> Self {
        let mut chip = Self::new(Box::new(Board::default()));
        chip.set(&[(0x4000_c000, 0), (0x4000_8030, 2)]);
        chip.run_micros(20);
        chip
    }

    pub(crate) fn set(&mut self, writes: &[(u32, u32)]) {
        for &(address, value) in writes {
            self.debug_write(0, address, Width::Word, value).unwrap();
        }
    }

    pub(crate) fn get(&mut self, address: u32) -> u32 {
        self.debug_read(0, address, Width::Word).unwrap()
    }

    pub(crate) fn run_micros(&mut self, micros: u64) {
        self.run_for(Duration::from_micros(micros));
    }

    pub(crate) fn board(&mut self) -> &mut Board {
        self.wiring().unwrap()
    }

    pub(crate) fn load(&mut self, address: u32, code: &[u16]) {
        for (address, &half) in (address..).step_by(2).zip(code) {
            self.debug_write(0, address, Width::Half, half.into()).unwrap();
        }
    }

    /// Runs `code` on a core, with these values in its first registers. A `BKPT` halts it.
    pub(crate) fn start(&mut self, index: usize, code: &[u16], values: &[u32]) {
        let offset = 0x100 * index as u32;
        self.load(CODE + offset, code);
        self.debug_write(index, crate::debug::DHCSR, Width::Word, 0xa05f_0001);
        let core = &mut self.cores[index];
        (core.registers, core.activity) = (Registers::starting_at(CODE + offset, RAM_END - offset), Activity::Running);
        core.registers.r[..values.len()].copy_from_slice(values);
    }

    /// Puts the handler of an exception at the end of the code.
    pub(crate) fn handle_with(&mut self, exception: u32, code: &[u16]) {
        self.load(CODE + 0x200, code);
        self.set(&[(0xe000_ed08, RAM), (RAM + 4 * exception, CODE + 0x201)]);
    }
}
