//! The NVIC and the system control block, around the state that the processor core reads.

use rp2040_emu::bus::ppb::Ppb;
use rp2040_emu::core::Nvic;

use crate::bit;

const SET_ENABLE: u32 = 0xe000_e100;
const CLEAR_ENABLE: u32 = 0xe000_e180;
const SET_PENDING: u32 = 0xe000_e200;
const CLEAR_PENDING: u32 = 0xe000_e280;
const PRIORITIES: u32 = 0xe000_e400;
const PRIORITIES_END: u32 = 0xe000_e420;
const SYSTEM_CONTROL: u32 = 0xe000_ed10;
const PEND_SV: u32 = 28;
const PEND_SYSTICK: u32 = 26;

#[derive(Default)]
pub struct Interrupts {
    pub ppb: Ppb,
    pub nvic: Nvic,
    system_control: u32,
    /// The event register, which ends or forestalls a `WFE`.
    pub event: bool,
}

impl Interrupts {
    pub fn read(&self, address: u32) -> u32 {
        match address {
            SET_ENABLE | CLEAR_ENABLE => self.nvic.enabled,
            SET_PENDING | CLEAR_PENDING => self.nvic.pending,
            PRIORITIES..PRIORITIES_END => {
                u32::from_le_bytes([0, 1, 2, 3].map(|lane| self.nvic.get_priority(address as u8 + lane)))
            }
            SYSTEM_CONTROL => self.system_control,
            _ => self.ppb.read32(address),
        }
    }

    pub fn write(&mut self, address: u32, value: u32) {
        match address {
            SET_ENABLE => self.nvic.enabled |= value,
            CLEAR_ENABLE => self.nvic.enabled &= !value,
            SET_PENDING => self.nvic.pending |= value,
            CLEAR_PENDING => self.nvic.pending &= !value,
            PRIORITIES..PRIORITIES_END => {
                (address as u8..).zip(value.to_le_bytes()).for_each(|(irq, level)| self.nvic.set_priority(irq, level));
            }
            SYSTEM_CONTROL => self.system_control = value,
            _ => self.ppb.write32(address, value),
        }
    }

    /// Lines are level-sensitive: one that is still high when its handler returns pends again.
    pub fn raise(&mut self, lines: u32, systick: bool) {
        let fresh = lines & !((self.ppb.active >> 16) as u32) & !self.nvic.pending;
        self.nvic.pending |= fresh;
        self.ppb.icsr |= u32::from(systick) << PEND_SYSTICK;
        self.event |= fresh != 0 && bit(self.system_control, 4);
    }

    /// Whether a pending exception is more urgent than all that are being handled.
    pub fn has_urgent(&self) -> bool {
        let system = u64::from(bit(self.ppb.icsr, PEND_SV)) << 14 | u64::from(bit(self.ppb.icsr, PEND_SYSTICK)) << 15;
        let pending = u64::from(self.nvic.pending_and_enabled()) << 16 | system;
        self.highest_priority(pending) < self.highest_priority(self.ppb.active)
    }

    fn highest_priority(&self, mut exceptions: u64) -> i16 {
        let mut highest = i16::MAX;
        while exceptions != 0 {
            highest = highest.min(match exceptions.trailing_zeros() {
                number @ ..16 => self.ppb.exception_priority(number as u16),
                number => self.nvic.get_priority(number as u8 - 16).into(),
            });
            exceptions &= exceptions - 1;
        }
        highest
    }
}
