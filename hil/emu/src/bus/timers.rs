//! The microsecond timer with its four alarms, and the processor's SysTick.

use super::Write;
use crate::{MICROSECOND, NEVER, Picos, bit};

const TIMEHW: u32 = 0x00;
const TIMELW: u32 = 0x04;
const TIMEHR: u32 = 0x08;
const TIMELR: u32 = 0x0c;
const ALARM0: u32 = 0x10;
const ALARM3: u32 = 0x1c;
const ARMED: u32 = 0x20;
const TIMERAWH: u32 = 0x24;
const TIMERAWL: u32 = 0x28;
const INTR: u32 = 0x34;
const INTE: u32 = 0x38;
const INTF: u32 = 0x3c;
const INTS: u32 = 0x40;

pub struct Timer {
    /// What it would have counted at time zero. It ticks on whole microseconds.
    offset: u64,
    written_low: u32,
    latched_high: u32,
    alarms: [u32; 4],
    rings_at: [Picos; 4],
    raised: u32,
    enabled: u32,
    forced: u32,
}

impl Timer {
    #[inline(always)]
    pub fn is_count(offset: u32) -> bool {
        matches!(offset, TIMEHR | TIMELR | TIMERAWH | TIMERAWL)
    }

    #[inline(always)]
    pub fn next_tick(now: Picos) -> Picos {
        (now / MICROSECOND + 1) * MICROSECOND
    }

    pub fn new(now: Picos) -> Self {
        Self {
            offset: (now / MICROSECOND).wrapping_neg(),
            written_low: 0,
            latched_high: 0,
            alarms: [0; 4],
            rings_at: [NEVER; 4],
            raised: 0,
            enabled: 0,
            forced: 0,
        }
    }

    #[inline]
    pub fn read(&mut self, offset: u32, now: Picos) -> u32 {
        let count = self.count(now);
        match offset {
            TIMEHR => self.latched_high,
            TIMELR => {
                self.latched_high = (count >> 32) as u32;
                count as u32
            }
            ALARM0..=ALARM3 => self.alarms[offset as usize / 4 % 4],
            ARMED => (0..4).map(|alarm| u32::from(self.rings_at[alarm] != NEVER) << alarm).sum(),
            TIMERAWH => (count >> 32) as u32,
            TIMERAWL => count as u32,
            INTR => self.raised,
            INTE => self.enabled,
            INTF => self.forced,
            INTS => self.interrupts(),
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos) {
        match offset {
            TIMELW => self.written_low = write.value,
            TIMEHW => {
                let count = u64::from(write.value) << 32 | u64::from(self.written_low);
                self.offset = count.wrapping_sub(now / MICROSECOND);
            }
            ALARM0..=ALARM3 => {
                let (alarm, count) = (offset as usize / 4 % 4, self.count(now));
                write.apply(&mut self.alarms[alarm]);
                // An alarm rings on equality, so one set in the past waits for the count to wrap.
                let ahead = u64::from(self.alarms[alarm].wrapping_sub(count as u32));
                self.rings_at[alarm] = (now / MICROSECOND + ahead) * MICROSECOND;
            }
            ARMED => {
                (0..4).filter(|&alarm| bit(write.value, alarm)).for_each(|alarm| self.rings_at[alarm as usize] = NEVER)
            }
            INTR => self.raised &= !write.value,
            INTE => write.apply(&mut self.enabled),
            INTF => write.apply(&mut self.forced),
            _ => {}
        }
    }

    /// Rings the alarms that are due, and says when the next one is.
    #[inline]
    pub fn catch_up(&mut self, now: Picos) -> Picos {
        for (alarm, rings_at) in self.rings_at.iter_mut().enumerate().filter(|(_, at)| **at <= now) {
            *rings_at = NEVER;
            self.raised |= 1 << alarm;
        }
        self.rings_at.into_iter().fold(NEVER, Picos::min)
    }

    pub fn interrupts(&self) -> u32 {
        (self.raised & self.enabled | self.forced) & 0xf
    }

    fn count(&self, now: Picos) -> u64 {
        (now / MICROSECOND).wrapping_add(self.offset)
    }
}

#[derive(Default)]
pub struct SysTick {
    control: u32,
    reload: u32,
    /// The count as it stood at `counted_at`.
    current: u32,
    counted_at: Picos,
    /// When it next reaches zero, if that has been worked out for a cycle of this length.
    next_zero: Option<(Picos, Picos)>,
    wrapped: bool,
    interrupt: bool,
}

impl SysTick {
    pub const CONTROL: u32 = 0xe000_e010;
    pub const RELOAD: u32 = 0xe000_e014;
    pub const CURRENT: u32 = 0xe000_e018;
    pub const REGISTERS: std::ops::RangeInclusive<u32> = Self::CONTROL..=Self::CURRENT;

    pub fn read(&mut self, address: u32) -> u32 {
        match address {
            Self::CONTROL => self.control | u32::from(std::mem::take(&mut self.wrapped)) << 16,
            Self::RELOAD => self.reload,
            _ => self.current,
        }
    }

    pub fn write(&mut self, address: u32, value: u32) {
        self.next_zero = None;
        match address {
            Self::CONTROL => self.control = value & 7,
            Self::RELOAD => self.reload = value & 0xff_ffff,
            _ => (self.current, self.wrapped) = (0, false),
        }
    }

    /// Says when zero is next reached. It counts only if it has been reached.
    #[inline]
    pub fn catch_up(&mut self, now: Picos, cycle: Picos) -> Picos {
        match self.next_zero {
            Some((at, known_cycle)) if now < at && known_cycle == cycle => at,
            _ => {
                let at = self.count_down(now, cycle);
                self.next_zero = Some((at, cycle));
                at
            }
        }
    }

    /// Counts down to `now`, and says when zero is next reached.
    pub fn count_down(&mut self, now: Picos, cycle: Picos) -> Picos {
        if !bit(self.control, 0) || self.reload | self.current == 0 {
            self.counted_at = now;
            return NEVER;
        }
        let tick = if bit(self.control, 2) { cycle } else { MICROSECOND };
        let (ticks, period) = (now.saturating_sub(self.counted_at) / tick, u64::from(self.reload) + 1);
        let to_zero = |current: u32| if current == 0 { period } else { current.into() };
        self.counted_at += ticks * tick;
        self.current = match ticks.checked_sub(to_zero(self.current)) {
            Some(beyond) => {
                self.wrapped = true;
                self.interrupt |= bit(self.control, 1);
                (period - beyond % period) % period
            }
            None if ticks == 0 => self.current.into(),
            None => to_zero(self.current) - ticks,
        } as u32;
        self.counted_at + to_zero(self.current) * tick
    }

    pub fn take_interrupt(&mut self) -> bool {
        std::mem::take(&mut self.interrupt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn systick_fires_a_whole_period_after_it_is_enabled_and_every_period_after() {
        let mut systick = SysTick::default();
        systick.write(SysTick::RELOAD, 999);
        systick.write(SysTick::CONTROL, 0b111);
        assert_eq!((systick.catch_up(0, 8), systick.take_interrupt()), (8000, false));
        assert_eq!((systick.count_down(80, 8), systick.read(SysTick::CURRENT)), (8000, 990));
        assert_eq!((systick.catch_up(8008, 8), systick.take_interrupt()), (16000, true));
        assert_eq!(
            [SysTick::CURRENT, SysTick::CONTROL, SysTick::CONTROL].map(|at| systick.read(at)),
            [999, 0x1_0007, 7]
        );
    }

    #[test]
    fn an_alarm_set_in_the_past_waits_for_the_wrap() {
        let mut timer = Timer::new(0);
        timer.write(0x10, Write::at(0, 4), 5 * MICROSECOND);
        assert_eq!(timer.catch_up(5 * MICROSECOND), ((1 << 32) + 4) * MICROSECOND);
        timer.write(0x14, Write::at(0, 9), 5 * MICROSECOND);
        timer.catch_up(9 * MICROSECOND);
        assert_eq!([0x20, 0x34].map(|offset| timer.read(offset, 9 * MICROSECOND)), [0b01, 0b10]);
    }
}
