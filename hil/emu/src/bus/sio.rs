//! The processor's own peripherals: GPIO outputs, the divider and the spinlocks.

use super::Drive;

#[derive(Default)]
pub struct Sio {
    pub drive: Drive,
    dividend: u32,
    divisor: u32,
    quotient: u32,
    remainder: u32,
    locked: u32,
}

impl Sio {
    pub const GPIO_IN: u32 = 0x04;
    pub const GPIO_OUT: std::ops::Range<u32> = 0x10..0x30;
    pub const FIFO_WRITE: u32 = 0x54;
    pub const INTERPOLATORS: std::ops::Range<u32> = 0x80..0x100;

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            0x10 => self.drive.levels,
            0x20 => self.drive.enabled,
            // The FIFO to the other core has room, and the divider is never busy.
            0x50 => 2,
            0x78 => 1,
            0x5c => self.locked,
            0x60 | 0x68 => self.dividend,
            0x64 | 0x6c => self.divisor,
            0x70 => self.quotient,
            0x74 => self.remainder,
            0x100..0x180 => {
                let claimed = spinlock(offset) & !self.locked;
                self.locked |= claimed;
                claimed
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        match offset {
            0x10..0x30 => {
                let register = if offset < 0x20 { &mut self.drive.levels } else { &mut self.drive.enabled };
                *register = [value, *register | value, *register & !value, *register ^ value][offset as usize / 4 % 4];
            }
            0x60..0x70 => {
                *(if offset.is_multiple_of(8) { &mut self.dividend } else { &mut self.divisor }) = value;
                self.divide(offset >= 0x68);
            }
            0x70 => self.quotient = value,
            0x74 => self.remainder = value,
            0x100..0x180 => self.locked &= !spinlock(offset),
            _ => {}
        }
    }

    fn divide(&mut self, signed: bool) {
        let widen = |value: u32| if signed { i64::from(value as i32) } else { i64::from(value) };
        let (dividend, divisor) = (widen(self.dividend), widen(self.divisor));
        self.quotient = dividend.checked_div(divisor).unwrap_or(if dividend < 0 { 1 } else { -1 }) as u32;
        self.remainder = dividend.checked_rem(divisor).unwrap_or(dividend) as u32;
    }
}

fn spinlock(offset: u32) -> u32 {
    1 << (offset / 4 % 32)
}
