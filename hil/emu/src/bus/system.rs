//! Clocks, resets and the watchdog, and plain storage for registers that have no effect here.

use std::collections::BTreeMap;

use super::{Reset, Write};
use crate::{MICROSECOND, NEVER, Picos, bit, field};

const CHIP_ID: u32 = 0x4000_0000;
const PLATFORM: u32 = 0x4000_0004;
const REF_CTRL: u32 = 0x4000_8030;
const REF_DIV: u32 = 0x4000_8034;
const REF_SELECTED: u32 = 0x4000_8038;
const SYS_CTRL: u32 = 0x4000_803c;
const SYS_DIV: u32 = 0x4000_8040;
const SYS_SELECTED: u32 = 0x4000_8044;
const PERI_CTRL: u32 = 0x4000_8048;
const COUNTER_SOURCE: u32 = 0x4000_8094;
const COUNTER_STATUS: u32 = 0x4000_8098;
const COUNTER_RESULT: u32 = 0x4000_809c;
const RESET: u32 = 0x4000_c000;
const RESET_DONE: u32 = 0x4000_c008;
const FORCE_OFF: u32 = 0x4001_0004;
const POWERED_ON: u32 = 0x4001_000c;
const XOSC_CTRL: u32 = 0x4002_4000;
const XOSC_STATUS: u32 = 0x4002_4004;
const PLL_SYS: u32 = 0x4002_8000;
const PLL_USB: u32 = 0x4002_c000;
const WATCHDOG_CTRL: u32 = 0x4005_8000;
const WATCHDOG_LOAD: u32 = 0x4005_8004;
const WATCHDOG_REASON: u32 = 0x4005_8008;
const WATCHDOG_SCRATCH: std::ops::Range<u32> = 0x4005_800c..WATCHDOG_TICK;
const WATCHDOG_TICK: u32 = 0x4005_802c;
const ROSC_STATUS: u32 = 0x4006_0018;
const ROSC_RANDOM_BIT: u32 = 0x4006_001c;
const REGULATOR: u32 = 0x4006_4000;
const TESTBENCH_PLATFORM: u32 = 0x4006_c000;
const XIP_STAT: u32 = 0x1400_0008;

const ALL_BLOCKS: u32 = 0x01ff_ffff;
const SECOND_CORE: u32 = 16;
const RING_HZ: u64 = 6_500_000;
const CRYSTAL_HZ: u64 = 12_000_000;

pub struct System {
    registers: BTreeMap<u32, u32>,
    /// The blocks that are held in reset, a bit each.
    pub held: u32,
    pub holds_second_core: bool,
    pub watchdog_bites_at: Picos,
    /// The length of a processor cycle.
    pub cycle: Picos,
    /// The length of a cycle of the clock of the UARTs and SPIs.
    pub peripheral_cycle: Picos,
}

impl System {
    pub fn new() -> Self {
        let plls = [PLL_SYS, PLL_USB].map(|pll| [(pll, 1), (pll + 4, 0x2d), (pll + 12, 0x7_7000)]);
        let registers = plls.into_iter().flatten().chain([(REF_DIV, 0x100), (SYS_DIV, 0x100)]).collect();
        let (cycle, peripheral_cycle) = (period(RING_HZ), period(RING_HZ));
        Self {
            registers,
            held: ALL_BLOCKS,
            holds_second_core: false,
            watchdog_bites_at: NEVER,
            cycle,
            peripheral_cycle,
        }
    }

    /// What a reset makes of it.
    pub fn after(&self, reset: Reset) -> Self {
        let mut system = Self::new();
        let reason = match reset {
            Reset::Power => return system,
            Reset::Software => 0,
            Reset::WatchdogTimeout => 1,
            Reset::WatchdogForced => 2,
        };
        system.registers.extend(self.registers.range(WATCHDOG_SCRATCH));
        system.registers.insert(WATCHDOG_REASON, reason);
        system
    }

    #[inline]
    pub fn watchdog_reset(&self, now: Picos) -> Option<Reset> {
        let cause = || if bit(self.stored(WATCHDOG_CTRL), 31) { Reset::WatchdogForced } else { Reset::WatchdogTimeout };
        (self.watchdog_bites_at <= now).then(cause)
    }

    pub fn changes_by_itself(address: u32) -> bool {
        address == ROSC_RANDOM_BIT
    }

    pub fn read(&self, address: u32, now: Picos) -> u32 {
        match address {
            CHIP_ID => 0x2000_2927,
            PLATFORM => 2,
            TESTBENCH_PLATFORM => 1,
            REF_SELECTED => 1 << field(self.stored(REF_CTRL), 0, 2),
            SYS_SELECTED => 1 << field(self.stored(SYS_CTRL), 0, 1),
            0x4000_8000..=0x4000_8074 if (address & 0xff) % 12 == 8 => 1,
            COUNTER_STATUS => 0x11,
            COUNTER_RESULT => (self.counted_hz() * 32 / 1000) as u32,
            POWERED_ON => !self.stored(FORCE_OFF) & 0x1_ffff,
            WATCHDOG_TICK => self.stored(address) | field(self.stored(address), 9, 1) << 10,
            REGULATOR => self.stored(address) | 1 << 12,
            // It follows from the time, so that a run repeats exactly.
            ROSC_RANDOM_BIT => ((now ^ now >> 17).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63) as u32,
            RESET => self.held,
            RESET_DONE => !self.held & ALL_BLOCKS,
            XOSC_STATUS if field(self.stored(XOSC_CTRL), 12, 12) != 0xfab => 0,
            XOSC_STATUS | ROSC_STATUS => 0x8000_1000,
            PLL_SYS | PLL_USB => self.stored(address) | u32::from(self.stored(address + 4) & 0x21 == 0) << 31,
            // The flash cache is always idle.
            XIP_STAT => 3,
            _ => self.stored(address),
        }
    }

    pub fn write(&mut self, address: u32, write: Write, now: Picos) {
        if address == RESET {
            return write.apply(&mut self.held);
        }
        write.apply(self.registers.entry(address).or_default());
        self.holds_second_core = bit(self.stored(FORCE_OFF), SECOND_CORE);
        if address < WATCHDOG_CTRL {
            (self.cycle, self.peripheral_cycle) = (period(self.system_hz()), period(self.peripheral_hz()));
        }
        if matches!(address, WATCHDOG_CTRL | WATCHDOG_LOAD) {
            let control = self.stored(WATCHDOG_CTRL);
            // It counts down twice a tick (erratum RP2040-E1).
            let left = Picos::from(field(self.stored(WATCHDOG_LOAD), 0, 24)) * MICROSECOND / 2;
            self.watchdog_bites_at = match (bit(control, 31), bit(control, 30)) {
                (true, _) => now,
                (false, true) => now + left,
                (false, false) => NEVER,
            };
        }
    }

    /// What the frequency counter measures.
    fn counted_hz(&self) -> u64 {
        match self.stored(COUNTER_SOURCE) {
            1 => self.pll_hz(PLL_SYS),
            2 | 11 | 12 => self.pll_hz(PLL_USB),
            3 | 4 => RING_HZ,
            5 => CRYSTAL_HZ,
            8 => self.reference_hz(),
            9 => self.system_hz(),
            10 => self.peripheral_hz(),
            13 => CRYSTAL_HZ / 256,
            _ => 0,
        }
    }

    fn peripheral_hz(&self) -> u64 {
        match field(self.stored(PERI_CTRL), 5, 3) {
            0 => self.system_hz(),
            source => self.auxiliary_hz(source - 1),
        }
    }

    fn system_hz(&self) -> u64 {
        let control = self.stored(SYS_CTRL);
        let source = if bit(control, 0) { self.auxiliary_hz(field(control, 5, 3)) } else { self.reference_hz() };
        source * 256 / u64::from(self.stored(SYS_DIV).max(256))
    }

    fn reference_hz(&self) -> u64 {
        let source = match field(self.stored(REF_CTRL), 0, 2) {
            0 => RING_HZ,
            1 => self.pll_hz(PLL_USB),
            _ => CRYSTAL_HZ,
        };
        source / u64::from(field(self.stored(REF_DIV), 8, 2).max(1))
    }

    fn auxiliary_hz(&self, source: u32) -> u64 {
        match source {
            0 => self.pll_hz(PLL_SYS),
            1 => self.pll_hz(PLL_USB),
            2 => RING_HZ,
            _ => CRYSTAL_HZ,
        }
    }

    fn pll_hz(&self, pll: u32) -> u64 {
        let post = self.stored(pll + 12);
        let divisor = field(self.stored(pll), 0, 6) * field(post, 16, 3) * field(post, 12, 3);
        CRYSTAL_HZ * u64::from(field(self.stored(pll + 8), 0, 12)) / u64::from(divisor.max(1))
    }

    fn stored(&self, address: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(0)
    }
}

/// Kept within bounds, so that a senseless clock tree neither stops time nor makes it crawl.
fn period(hz: u64) -> Picos {
    1_000_000 * MICROSECOND / hz.clamp(1_000_000, 500_000_000)
}
