//! One core's NVIC and system control block. Sets of exceptions are a bit each, by exception number.

use crate::{bit, flags};

const NMI: u32 = 2;
pub const HARD_FAULT: u32 = 3;
pub const SUPERVISOR_CALL: u32 = 11;
const PEND_SV: u32 = 14;
const SYSTICK: u32 = 15;
/// The exception number of interrupt line 0.
const FIRST_LINE: u32 = 16;
/// The priority of thread mode. A lower number is more urgent.
const THREAD: i16 = 256;

const SET_ENABLE: u32 = 0xe000_e100;
const CLEAR_ENABLE: u32 = 0xe000_e180;
const SET_PENDING: u32 = 0xe000_e200;
const CLEAR_PENDING: u32 = 0xe000_e280;
const PRIORITIES: u32 = 0xe000_e400;
const PRIORITIES_END: u32 = 0xe000_e420;
const CPUID: u32 = 0xe000_ed00;
const ICSR: u32 = 0xe000_ed04;
const VTOR: u32 = 0xe000_ed08;
const SCR: u32 = 0xe000_ed10;
const CCR: u32 = 0xe000_ed14;
const SHPR2: u32 = 0xe000_ed1c;
const SHPR3: u32 = 0xe000_ed20;
const MPU_TYPE: u32 = 0xe000_ed90;
const MPU_CTRL: u32 = 0xe000_ed94;
const MPU_END: u32 = 0xe000_eda4;

#[derive(Default)]
pub struct Interrupts {
    lines: u32,
    enabled_lines: u32,
    pending: u64,
    active: u64,
    /// A byte for each exception, as the registers hold them.
    priorities: [u32; 12],
    vector_table: u32,
    system_control: u32,
    /// The protection unit's registers are kept, and protect nothing.
    protection: [u32; 4],
    /// The event register, which ends or forestalls a `WFE`.
    pub event: bool,
}

impl Interrupts {
    pub fn read(&self, address: u32) -> u32 {
        match address {
            SET_ENABLE | CLEAR_ENABLE => self.enabled_lines,
            SET_PENDING | CLEAR_PENDING => (self.pending >> FIRST_LINE) as u32,
            PRIORITIES..PRIORITIES_END | SHPR2 | SHPR3 => self.priorities[priority_word(address)],
            CPUID => 0x410c_c601,
            ICSR => {
                let is_pending = |number: u32| self.pending >> number & 1 == 1;
                let number = |set| self.most_urgent_of(set).map_or(0, |(_, number)| number);
                let any_line = self.pending >> FIRST_LINE != 0;
                flags([(31, is_pending(NMI)), (28, is_pending(PEND_SV)), (26, is_pending(SYSTICK)), (22, any_line)])
                    | number(self.due()) << 12
                    | number(self.active)
            }
            VTOR => self.vector_table,
            SCR => self.system_control,
            CCR => 0x208,
            MPU_TYPE => 8 << 8,
            MPU_CTRL..MPU_END => self.protection[(address - MPU_CTRL) as usize / 4],
            _ => 0,
        }
    }

    pub fn write(&mut self, address: u32, value: u32) {
        match address {
            SET_ENABLE => self.enabled_lines |= value,
            CLEAR_ENABLE => self.enabled_lines &= !value,
            SET_PENDING => self.pend(u64::from(value) << FIRST_LINE),
            CLEAR_PENDING => self.pending &= !(u64::from(value) << FIRST_LINE),
            PRIORITIES..PRIORITIES_END | SHPR2 | SHPR3 => self.priorities[priority_word(address)] = value & 0xc0c0_c0c0,
            ICSR => {
                self.pending &= !u64::from(flags([(PEND_SV, bit(value, 27)), (SYSTICK, bit(value, 25))]));
                self.pend(flags([(NMI, bit(value, 31)), (PEND_SV, bit(value, 28)), (SYSTICK, bit(value, 26))]).into());
            }
            VTOR => self.vector_table = value & !0xff,
            SCR => self.system_control = value & 0x16,
            MPU_CTRL..MPU_END => self.protection[(address - MPU_CTRL) as usize / 4] = value,
            _ => {}
        }
    }

    /// Lines are level-sensitive: one that is still high when its handler returns pends again.
    #[inline]
    pub fn raise(&mut self, lines: u32, systick: bool) {
        self.lines = lines;
        self.pend(u64::from(lines) << FIRST_LINE & !self.active | u64::from(systick) << SYSTICK);
    }

    #[inline]
    fn pend(&mut self, exceptions: u64) {
        self.event |= exceptions & !self.pending != 0 && bit(self.system_control, 4);
        self.pending |= exceptions;
    }

    pub fn is_line_enabled(&self, line: u32) -> bool {
        bit(self.enabled_lines, line)
    }

    pub fn sleeps_on_exit(&self) -> bool {
        bit(self.system_control, 1)
    }

    /// The exceptions that are pending and enabled.
    #[inline(always)]
    fn due(&self) -> u64 {
        self.pending & (u64::from(self.enabled_lines) << FIRST_LINE | 0xffff)
    }

    #[inline(always)]
    pub fn is_any_pending(&self) -> bool {
        self.due() != 0
    }

    /// The pending exception that would be taken now.
    #[inline]
    pub fn most_urgent(&self, is_masked: bool) -> Option<u32> {
        let (_, number) = self.most_urgent_of(self.due())?;
        self.can_preempt(number, is_masked).then_some(number)
    }

    pub fn can_preempt(&self, exception: u32, is_masked: bool) -> bool {
        let running = self.most_urgent_of(self.active).map_or(THREAD, |(priority, _)| priority);
        self.priority(exception) < running.min(if is_masked { 0 } else { THREAD })
    }

    /// Returns the address of the exception's vector.
    pub fn activate(&mut self, exception: u32) -> u32 {
        self.pending &= !(1 << exception);
        self.active |= 1 << exception;
        self.event = true;
        self.vector_table.wrapping_add(4 * exception)
    }

    pub fn deactivate(&mut self, exception: u32) {
        self.active &= !(1 << exception);
        self.event = true;
        self.raise(self.lines, false);
    }

    /// The priority and the number of the most urgent of a set.
    #[inline]
    fn most_urgent_of(&self, exceptions: u64) -> Option<(i16, u32)> {
        let sets = std::iter::successors(Some(exceptions), |set| Some(set & set.wrapping_sub(1)));
        sets.take_while(|&set| set != 0).map(|set| (self.priority(set.trailing_zeros()), set.trailing_zeros())).min()
    }

    fn priority(&self, exception: u32) -> i16 {
        match exception {
            NMI => -2,
            HARD_FAULT => -1,
            _ => self.priorities[exception as usize / 4].to_le_bytes()[exception as usize % 4].into(),
        }
    }
}

fn priority_word(address: u32) -> usize {
    (if address >= SHPR2 { 2 + (address - SHPR2) / 4 } else { (FIRST_LINE + address - PRIORITIES) / 4 }) as usize
}
