//! The processor's own peripherals: GPIO outputs, the divider and the spinlocks.

use super::Drive;

// Each of the two GPIO registers is followed by its set, clear and toggle aliases.
const GPIO_OUT: u32 = 0x10;
const GPIO_OE: u32 = 0x20;
const GPIO_END: u32 = 0x30;
const FIFO_ST: u32 = 0x50;
const SPINLOCK_ST: u32 = 0x5c;
const DIV_UDIVIDEND: u32 = 0x60;
const DIV_UDIVISOR: u32 = 0x64;
const DIV_SDIVIDEND: u32 = 0x68;
const DIV_SDIVISOR: u32 = 0x6c;
const DIV_QUOTIENT: u32 = 0x70;
const DIV_REMAINDER: u32 = 0x74;
const DIV_CSR: u32 = 0x78;
const SPINLOCK0: u32 = 0x100;
const SPINLOCK31: u32 = 0x17c;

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
    pub const OUTPUTS: std::ops::Range<u32> = GPIO_OUT..GPIO_END;
    pub const FIFO_WRITE: u32 = 0x54;
    pub const INTERPOLATORS: std::ops::Range<u32> = 0x80..0x100;

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            GPIO_OUT => self.drive.levels,
            GPIO_OE => self.drive.enabled,
            // The FIFO to the other core has room, and the divider is never busy.
            FIFO_ST => 2,
            DIV_CSR => 1,
            SPINLOCK_ST => self.locked,
            DIV_UDIVIDEND | DIV_SDIVIDEND => self.dividend,
            DIV_UDIVISOR | DIV_SDIVISOR => self.divisor,
            DIV_QUOTIENT => self.quotient,
            DIV_REMAINDER => self.remainder,
            SPINLOCK0..=SPINLOCK31 => {
                let claimed = spinlock(offset) & !self.locked;
                self.locked |= claimed;
                claimed
            }
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        match offset {
            GPIO_OUT..GPIO_END => {
                let register = if offset < GPIO_OE { &mut self.drive.levels } else { &mut self.drive.enabled };
                *register = [value, *register | value, *register & !value, *register ^ value][offset as usize / 4 % 4];
            }
            DIV_UDIVIDEND | DIV_SDIVIDEND => {
                self.dividend = value;
                self.divide(offset == DIV_SDIVIDEND);
            }
            DIV_UDIVISOR | DIV_SDIVISOR => {
                self.divisor = value;
                self.divide(offset == DIV_SDIVISOR);
            }
            DIV_QUOTIENT => self.quotient = value,
            DIV_REMAINDER => self.remainder = value,
            SPINLOCK0..=SPINLOCK31 => self.locked &= !spinlock(offset),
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
