//! The real-time clock, which always counts a second a second. Its alarm is not emulated.

use super::Write;
use crate::{MILLISECOND, Picos, bit, field};

const DIVIDER: u32 = 0x00;
const SETUP_DATE: u32 = 0x04;
const SETUP_TIME: u32 = 0x08;
const CONTROL: u32 = 0x0c;
const DATE: u32 = 0x18;
const TIME: u32 = 0x1c;
const LOAD: u32 = 4;
const SECOND: Picos = 1000 * MILLISECOND;
const DAY: u32 = 24 * 3600;

#[derive(Default)]
pub struct Rtc {
    registers: [u32; 4],
    /// The date and the time as they stood at `counted_at`.
    count: [u32; 2],
    counted_at: Picos,
}

impl Rtc {
    /// Whether a register belongs to the clock, and not to its alarm.
    pub fn has(offset: u32) -> bool {
        matches!(offset, DIVIDER..=CONTROL | DATE | TIME)
    }

    /// When the count may next change.
    pub fn next_tick(now: Picos) -> Picos {
        (now / SECOND + 1) * SECOND
    }

    pub fn read(&self, offset: u32, now: Picos) -> u32 {
        match offset {
            CONTROL => self.registers[3] | u32::from(self.is_running()) << 1,
            DATE | TIME => self.count_at(now)[usize::from(offset == TIME)],
            _ => self.registers[offset as usize / 4 % 4],
        }
    }

    pub fn write(&mut self, offset: u32, write: Write, now: Picos) {
        (self.count, self.counted_at) = (self.count_at(now), now);
        if let Some(register) = self.registers.get_mut(offset as usize / 4) {
            write.apply(register);
        }
        if bit(self.registers[3], LOAD) {
            self.count = [SETUP_DATE, SETUP_TIME].map(|offset| self.registers[offset as usize / 4]);
        }
        self.registers[3] &= 0x101;
    }

    fn is_running(&self) -> bool {
        bit(self.registers[3], 0)
    }

    fn count_at(&self, now: Picos) -> [u32; 2] {
        let [date, time] = self.count;
        let elapsed = if self.is_running() { (now / SECOND).saturating_sub(self.counted_at / SECOND) } else { 0 };
        let seconds = field(time, 16, 5) * 3600 + field(time, 8, 6) * 60 + field(time, 0, 6) + elapsed as u32;
        let (days, seconds) = (seconds / DAY, seconds % DAY);
        let time = [(field(time, 24, 3) + days) % 7, seconds / 3600, seconds / 60 % 60, seconds % 60];
        [(0..days).fold(date, |date, _| day_after(date)), u32::from_be_bytes(time.map(|part| part as u8))]
    }
}

fn day_after(date: u32) -> u32 {
    let (year, month, day) = (field(date, 12, 12), field(date, 8, 4), field(date, 0, 5));
    let length = match month {
        2 => 28 + u32::from(year % 4 == 0),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    match (day < length, month < 12) {
        (true, _) => date + 1,
        (false, true) => year << 12 | (month + 1) << 8 | 1,
        (false, false) => ((year + 1) % 4096) << 12 | 1 << 8 | 1,
    }
}
