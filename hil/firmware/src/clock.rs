//! The microsecond timer, and sleeping on it.

use cortex_m::peripheral::NVIC;
use rp2040_pac::{Interrupt, TIMER};

pub struct Clock(TIMER);

impl Clock {
    pub fn new(timer: TIMER) -> Self {
        // Keep counting while a debugger holds the other core.
        timer.dbgpause().write(|w| w.dbg0().clear_bit().dbg1().clear_bit());
        timer.inte().write(|w| w.alarm_0().set_bit());
        // No handler ever runs: a pending interrupt ends a sleep even while all are masked.
        cortex_m::interrupt::disable();
        // SAFETY: interrupts stay masked, so this breaks no critical section.
        unsafe { NVIC::unmask(Interrupt::TIMER_IRQ_0) };
        Self(timer)
    }

    pub fn micros(&self) -> u64 {
        // Reading the low word latches the high one.
        let low = self.0.timelr().read().bits();
        u64::from(self.0.timehr().read().bits()) << 32 | u64::from(low)
    }

    pub fn sleep(&self, micros: u32) {
        let timer = &self.0;
        let start = timer.timerawl().read().bits();
        // SAFETY: every value is a valid time.
        timer.alarm0().write(|w| unsafe { w.bits(start.wrapping_add(micros)) });
        // The time is checked first, since an alarm that was set too late never rings.
        while timer.timerawl().read().bits().wrapping_sub(start) < micros {
            cortex_m::asm::wfi();
            timer.intr().write(|w| w.alarm_0().clear_bit_by_one());
            NVIC::unpend(Interrupt::TIMER_IRQ_0);
        }
    }
}
