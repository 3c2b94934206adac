//! The parts of the chip that are not emulated. Their registers only keep what is written. Firmware that sets one up
//! and goes on loses nothing, so what matters is whether it waits on one.

use std::collections::{BTreeMap, BTreeSet};

use super::{Bus, Write};
use crate::{MILLISECOND, Picos};

/// So many reads of one register, close together and with no write between, are polling.
const POLLS: u32 = 16;
const LONGEST_POLL: Picos = 15 * MILLISECOND;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    I2c,
    Adc,
    Pwm,
    RtcAlarm,
    FlashStream,
    SpiSlave,
    UsbHost,
    BootLoader,
}

/// For each interrupt line of a missing part: the part, its line, and the register that enables it.
const INTERRUPTS: [(Part, u32, u32); 5] = [
    (Part::Pwm, 4, 0x4005_00a8),
    (Part::Adc, 22, 0x4004_c018),
    (Part::I2c, 23, 0x4004_4030),
    (Part::I2c, 24, 0x4004_8030),
    (Part::RtcAlarm, 25, 0x4005_c024),
];

impl Part {
    fn name(self) -> &'static str {
        match self {
            Self::I2c => "I2C",
            Self::Adc => "the ADC",
            Self::Pwm => "PWM",
            Self::RtcAlarm => "the real-time clock's alarm",
            Self::FlashStream => "streaming from flash",
            Self::SpiSlave => "SPI as a slave",
            Self::UsbHost => "USB as a host",
            Self::BootLoader => "the USB boot loader",
        }
    }

    /// The part behind a DMA request.
    fn requesting(request: u32) -> Option<Self> {
        match request {
            24..32 => Some(Self::Pwm),
            32..36 => Some(Self::I2c),
            36 => Some(Self::Adc),
            37..40 => Some(Self::FlashStream),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Missing {
    registers: BTreeMap<u32, u32>,
    uses: BTreeMap<Part, Use>,
}

#[derive(Default)]
struct Use {
    is_written: bool,
    /// How often each register has been read since the last write, and when.
    reads: BTreeMap<u32, (u32, Picos)>,
    polled_at: Option<Picos>,
}

impl Missing {
    /// Notes that the firmware has started something which would never end here.
    pub fn enter(&mut self, part: Part, now: Picos) {
        let usage = self.uses.entry(part).or_default();
        (usage.is_written, usage.polled_at) = (true, Some(now));
    }

    pub fn write(&mut self, part: Part, address: u32, write: Write) {
        write.apply(self.registers.entry(address).or_default());
        let usage = self.uses.entry(part).or_default();
        usage.is_written = true;
        usage.reads.clear();
    }

    pub fn used(&self) -> Vec<&'static str> {
        self.uses.iter().filter(|(_, usage)| usage.is_written).map(|(part, _)| part.name()).collect()
    }

    pub fn polled_since(&self, time: Picos) -> Vec<&'static str> {
        self.uses.iter().filter(|(_, usage)| usage.polled_at >= Some(time)).map(|(part, _)| part.name()).collect()
    }

    fn stored(&self, address: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(0)
    }
}

impl Bus {
    pub(super) fn read_missing(&mut self, part: Part, address: u32) -> u32 {
        let usage = self.io.missing.uses.entry(part).or_default();
        let (reads, read_at) = usage.reads.entry(address).or_default();
        if *reads >= POLLS {
            usage.polled_at = Some(self.now);
        } else {
            *reads = if self.now > *read_at + LONGEST_POLL { 1 } else { *reads + 1 };
            *read_at = self.now;
            // No lap may be skipped before it is counted.
            self.stir();
        }
        self.io.missing.stored(address)
    }

    pub fn expected(&self) -> Vec<&'static str> {
        let io = &self.io;
        let is_enabled = |&(_, line, enable): &(Part, u32, u32)| {
            io.missing.stored(enable) != 0 && io.interrupts.iter().any(|core| core.is_line_enabled(line))
        };
        let parts: BTreeSet<Part> = (INTERRUPTS.into_iter().filter(is_enabled).map(|(part, ..)| part))
            .chain(io.dma.awaited_requests().filter_map(Part::requesting))
            .chain(io.spis.iter().any(|spi| spi.is_slave()).then_some(Part::SpiSlave))
            .chain(io.usb.is_in_host_mode().then_some(Part::UsbHost))
            .collect();
        parts.into_iter().map(Part::name).collect()
    }
}
