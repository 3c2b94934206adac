//! The processors' own peripherals: GPIO outputs, the FIFOs between them, dividers, interpolators and spinlocks.

use std::collections::VecDeque;

use super::interpolator::Interpolator;
use super::{Bus, Drive, Source};
use crate::flags;

const CPUID: u32 = 0x00;
const GPIO_IN: u32 = 0x04;
const GPIO_HI_IN: u32 = 0x08;
// Each of the two GPIO registers is followed by its set, clear and toggle aliases.
const GPIO_OUT: u32 = 0x10;
const GPIO_OE: u32 = 0x20;
const GPIO_END: u32 = 0x30;
const FIFO_ST: u32 = 0x50;
const FIFO_WR: u32 = 0x54;
const FIFO_RD: u32 = 0x58;
const SPINLOCK_ST: u32 = 0x5c;
const DIV_UDIVIDEND: u32 = 0x60;
const DIV_UDIVISOR: u32 = 0x64;
const DIV_SDIVIDEND: u32 = 0x68;
const DIV_SDIVISOR: u32 = 0x6c;
const DIV_QUOTIENT: u32 = 0x70;
const DIV_REMAINDER: u32 = 0x74;
const DIV_CSR: u32 = 0x78;
const INTERP0: u32 = 0x80;
const SPINLOCK0: u32 = 0x100;
const SPINLOCK31: u32 = 0x17c;

const FIFO_DEPTH: usize = 8;
// The sticky errors of FIFO_ST.
const WROTE_WHEN_FULL: u32 = 1 << 2;
const READ_WHEN_EMPTY: u32 = 1 << 3;
/// The flash chip's select line is high: nobody presses BOOTSEL.
const QSPI_LEVELS: u32 = 2;

#[derive(Default)]
pub struct Sio {
    drive: Drive,
    pub spinlocks: u32,
    pub dividers: [Divider; 2],
    interpolators: [[Interpolator; 2]; 2],
    /// The words on their way to each core.
    fifos: [VecDeque<u32>; 2],
    fifo_errors: [u32; 2],
}

/// Its results are ready at once.
#[derive(Default, Clone, Copy, PartialEq, Eq)]
pub struct Divider {
    dividend: u32,
    divisor: u32,
    quotient: u32,
    remainder: u32,
    /// Written since the quotient was read. Handlers go by this to save its state.
    is_dirty: bool,
}

impl Sio {
    pub fn has_word_for(&self, core: usize) -> bool {
        !self.fifos[core].is_empty()
    }

    /// The levels of the two cores' FIFO interrupts.
    pub fn interrupts(&self) -> u32 {
        flags([0, 1].map(|core| (core as u32, self.has_word_for(core) || self.fifo_errors[core] != 0)))
    }
}

impl Bus {
    pub(super) fn read_sio(&mut self, offset: u32) -> u32 {
        let (sio, core) = (&mut self.io.sio, self.core % 2);
        match offset {
            CPUID => core as u32,
            GPIO_IN => {
                self.watch_pins();
                self.pins.inputs()
            }
            GPIO_HI_IN => QSPI_LEVELS,
            GPIO_OUT => sio.drive.levels,
            GPIO_OE => sio.drive.enabled,
            FIFO_ST => {
                flags([(0, sio.has_word_for(core)), (1, sio.fifos[1 - core].len() < FIFO_DEPTH)])
                    | sio.fifo_errors[core]
            }
            FIFO_RD => {
                let word = sio.fifos[core].pop_front();
                sio.fifo_errors[core] |= if word.is_none() { READ_WHEN_EMPTY } else { 0 };
                self.disturb();
                word.unwrap_or(0)
            }
            SPINLOCK_ST => sio.spinlocks,
            DIV_UDIVIDEND..=DIV_CSR => sio.dividers[core].read(offset),
            INTERP0..SPINLOCK0 => {
                let unit = offset as usize / 0x40 % 2;
                let value = sio.interpolators[core][unit].read(offset % 0x40, unit);
                self.stir();
                value
            }
            SPINLOCK0..=SPINLOCK31 => {
                let claimed = spinlock(offset) & !sio.spinlocks;
                sio.spinlocks |= claimed;
                if claimed != 0 {
                    self.stir_other_core();
                }
                claimed
            }
            _ => 0,
        }
    }

    pub(super) fn write_sio(&mut self, offset: u32, value: u32) {
        let (sio, core) = (&mut self.io.sio, self.core % 2);
        match offset {
            GPIO_OUT..GPIO_END => {
                let register = if offset < GPIO_OE { &mut sio.drive.levels } else { &mut sio.drive.enabled };
                let new = [value, *register | value, *register & !value, *register ^ value][offset as usize / 4 % 4];
                if std::mem::replace(register, new) != new {
                    self.run_pios();
                    self.pins.drive(Source::Sio, self.io.sio.drive, self.now);
                    self.disturb();
                }
            }
            FIFO_ST..=FIFO_WR => {
                match offset {
                    FIFO_ST => sio.fifo_errors[core] = 0,
                    _ if sio.fifos[1 - core].len() < FIFO_DEPTH => sio.fifos[1 - core].push_back(value),
                    _ => sio.fifo_errors[core] |= WROTE_WHEN_FULL,
                }
                self.disturb();
            }
            DIV_UDIVIDEND..=DIV_REMAINDER => sio.dividers[core].write(offset, value),
            INTERP0..SPINLOCK0 => {
                let unit = offset as usize / 0x40 % 2;
                sio.interpolators[core][unit].write(offset % 0x40, value, unit);
                self.stir();
            }
            SPINLOCK0..=SPINLOCK31 => {
                sio.spinlocks &= !spinlock(offset);
                self.stir_other_core();
            }
            _ => {}
        }
    }
}

impl Divider {
    fn read(&mut self, offset: u32) -> u32 {
        self.is_dirty &= offset != DIV_QUOTIENT;
        match offset {
            DIV_UDIVIDEND | DIV_SDIVIDEND => self.dividend,
            DIV_UDIVISOR | DIV_SDIVISOR => self.divisor,
            DIV_QUOTIENT => self.quotient,
            DIV_REMAINDER => self.remainder,
            _ => flags([(0, true), (1, self.is_dirty)]),
        }
    }

    fn write(&mut self, offset: u32, value: u32) {
        self.is_dirty = true;
        match offset {
            DIV_UDIVIDEND | DIV_SDIVIDEND => self.dividend = value,
            DIV_UDIVISOR | DIV_SDIVISOR => self.divisor = value,
            DIV_QUOTIENT => return self.quotient = value,
            _ => return self.remainder = value,
        }
        let widen = |value: u32| if offset >= DIV_SDIVIDEND { i64::from(value as i32) } else { i64::from(value) };
        let (dividend, divisor) = (widen(self.dividend), widen(self.divisor));
        self.quotient = dividend.checked_div(divisor).unwrap_or(if dividend < 0 { 1 } else { -1 }) as u32;
        self.remainder = dividend.checked_rem(divisor).unwrap_or(dividend) as u32;
    }
}

fn spinlock(offset: u32) -> u32 {
    1 << (offset / 4 % 32)
}
