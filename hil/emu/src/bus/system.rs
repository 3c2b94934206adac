//! Clocks, resets and the watchdog, and plain storage for registers that have no effect here.

use std::collections::BTreeMap;

use super::Write;
use crate::{MICROSECOND, NEVER, Picos, bit, field};

const CHIP_ID: u32 = 0x4000_0000;
const REF_CTRL: u32 = 0x4000_8030;
const REF_DIV: u32 = 0x4000_8034;
const REF_SELECTED: u32 = 0x4000_8038;
const SYS_CTRL: u32 = 0x4000_803c;
const SYS_DIV: u32 = 0x4000_8040;
const SYS_SELECTED: u32 = 0x4000_8044;
const PERI_CTRL: u32 = 0x4000_8048;
const COUNTER_STATUS: u32 = 0x4000_8098;
const RESET: u32 = 0x4000_c000;
const RESET_DONE: u32 = 0x4000_c008;
const XOSC_CTRL: u32 = 0x4002_4000;
const XOSC_STATUS: u32 = 0x4002_4004;
const PLL_SYS: u32 = 0x4002_8000;
const PLL_USB: u32 = 0x4002_c000;
const WATCHDOG_CTRL: u32 = 0x4005_8000;
const WATCHDOG_LOAD: u32 = 0x4005_8004;
const ROSC_STATUS: u32 = 0x4006_0018;
const XIP_STAT: u32 = 0x1400_0008;
const SSI_STATUS: u32 = 0x1800_0028;
const SSI_DATA: u32 = 0x1800_0060;

const ALL_BLOCKS: u32 = 0x01ff_ffff;
const RING_HZ: u64 = 6_500_000;
const CRYSTAL_HZ: u64 = 12_000_000;

pub struct System {
    registers: BTreeMap<u32, u32>,
    /// The blocks that are held in reset, a bit each.
    pub held: u32,
    pub watchdog_bites_at: Picos,
}

impl System {
    pub fn new() -> Self {
        let plls = [PLL_SYS, PLL_USB].map(|pll| [(pll, 1), (pll + 4, 0x2d), (pll + 12, 0x7_7000)]);
        let registers = plls.into_iter().flatten().chain([(REF_DIV, 0x100), (SYS_DIV, 0x100)]).collect();
        Self { registers, held: ALL_BLOCKS, watchdog_bites_at: NEVER }
    }

    pub fn read(&self, address: u32) -> u32 {
        match address {
            CHIP_ID => 0x2000_2927,
            REF_SELECTED => 1 << field(self.stored(REF_CTRL), 0, 2),
            SYS_SELECTED => 1 << field(self.stored(SYS_CTRL), 0, 1),
            0x4000_8000..=0x4000_8074 if (address & 0xff) % 12 == 8 => 1,
            COUNTER_STATUS => 0x11,
            RESET => self.held,
            RESET_DONE => !self.held & ALL_BLOCKS,
            XOSC_STATUS if field(self.stored(XOSC_CTRL), 12, 12) != 0xfab => 0,
            XOSC_STATUS | ROSC_STATUS => 0x8000_1000,
            PLL_SYS | PLL_USB => self.stored(address) | u32::from(self.stored(address + 4) & 0x21 == 0) << 31,
            // The flash interface is always idle, and the flash chip always in quad mode.
            XIP_STAT => 3,
            SSI_STATUS => 6,
            SSI_DATA => 2,
            _ => self.stored(address),
        }
    }

    pub fn write(&mut self, address: u32, write: Write, now: Picos) {
        if address == RESET {
            return write.apply(&mut self.held);
        }
        write.apply(self.registers.entry(address).or_default());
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

    /// The length of a processor cycle.
    pub fn cycle(&self) -> Picos {
        period(self.system_hz())
    }

    /// The length of a cycle of the UARTs' clock.
    pub fn peripheral_cycle(&self) -> Picos {
        period(match field(self.stored(PERI_CTRL), 5, 3) {
            0 => self.system_hz(),
            source => self.auxiliary_hz(source - 1),
        })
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
