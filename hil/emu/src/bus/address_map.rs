//! Which peripheral answers at which address, and which reset line it hangs on.

use super::dma::Dma;
use super::interrupts::Interrupts;
use super::missing::{Missing, Part};
use super::rtc::Rtc;
use super::sio::Sio;
use super::spi::Spi;
use super::ssi::{Change, Ssi};
use super::system::System;
use super::timers::{SysTick, Timer};
use super::uart::Uart;
use super::usb::{self, Usb};
use super::{Bus, Drive, Reset, Source, Width, Write};
use crate::pio::Pio;
use crate::{Picos, Port, SerialByte, bit, duration, field};

/// The bits of an address that choose among a register's atomic aliases.
const ALIAS: u32 = 0x3000;
const FLASH_SELECT_CONTROL: u32 = 0x4001_800c;
const FORCED_LOW: u32 = 2;
const AIRCR: u32 = 0xe000_ed0c;
const SYSTEM_RESET: u32 = 0x05fa_0004;
const CACHE_WORDS: usize = 4096;
const PIOS: [Source; 2] = [Source::Pio0, Source::Pio1];
const SPIS: [Source; 2] = [Source::Spi0, Source::Spi1];

pub struct Peripherals {
    pub system: System,
    pub interrupts: [Interrupts; 2],
    pub systicks: [SysTick; 2],
    pub sio: Sio,
    pub timer: Timer,
    rtc: Rtc,
    pub uarts: [Uart; 2],
    pub spis: [Spi; 2],
    pub pios: [Pio; 2],
    pub dma: Dma,
    pub usb: Usb,
    pub ssi: Ssi,
    /// The flash cache, which firmware may use as RAM.
    cache: Vec<u32>,
    pub missing: Missing,
}

impl Peripherals {
    pub fn new(system: System, now: Picos) -> Self {
        Self {
            system,
            interrupts: Default::default(),
            systicks: Default::default(),
            sio: Sio::default(),
            timer: Timer::new(now),
            rtc: Rtc::default(),
            uarts: [Uart::new(), Uart::new()],
            spis: SPIS.map(Spi::new),
            pios: PIOS.map(Pio::new),
            dma: Dma::default(),
            usb: Usb::new(),
            ssi: Ssi::new(),
            cache: vec![0; CACHE_WORDS],
            missing: Missing::default(),
        }
    }
}

#[derive(Clone, Copy)]
enum Block {
    Sio,
    Processor,
    Pins,
    Pads,
    Timer,
    Rtc,
    Uart(usize),
    Spi(usize),
    Pio(usize),
    Dma,
    Usb,
    UsbRam,
    Ssi,
    Cache,
    System,
    Missing(Part),
    /// The ROM or flash. A write is ignored, and a read that gets here finds flash unmapped.
    ReadOnly,
}

/// The emulated blocks that have a reset line, by its bit in the RESETS register.
const RESET_LINES: [(u32, Block); 12] = [
    (2, Block::Dma),
    (5, Block::Pins),
    (8, Block::Pads),
    (10, Block::Pio(0)),
    (11, Block::Pio(1)),
    (15, Block::Rtc),
    (16, Block::Spi(0)),
    (17, Block::Spi(1)),
    (21, Block::Timer),
    (22, Block::Uart(0)),
    (23, Block::Uart(1)),
    (24, Block::Usb),
];

impl Block {
    #[inline(always)]
    fn at(address: u32) -> Option<Self> {
        Some(match address & !0x3fff {
            0xd000_0000 => Self::Sio,
            0xe000_c000 => Self::Processor,
            0x4001_4000 => Self::Pins,
            0x4001_c000 => Self::Pads,
            0x4005_4000 => Self::Timer,
            0x4003_4000 => Self::Uart(0),
            0x4003_8000 => Self::Uart(1),
            0x4003_c000 => Self::Spi(0),
            0x4004_0000 => Self::Spi(1),
            0x5020_0000 => Self::Pio(0),
            0x5030_0000 => Self::Pio(1),
            0x5000_0000 => Self::Dma,
            0x5010_0000 => Self::UsbRam,
            0x5011_0000 => Self::Usb,
            0x1800_0000 => Self::Ssi,
            0x1500_0000 => Self::Cache,
            0x4004_4000 | 0x4004_8000 => Self::Missing(Part::I2c),
            0x4004_c000 => Self::Missing(Part::Adc),
            0x4005_0000 => Self::Missing(Part::Pwm),
            0x4005_c000 if Rtc::has(address & 0xffc) => Self::Rtc,
            0x4005_c000 => Self::Missing(Part::RtcAlarm),
            0x5040_0000 => Self::Missing(Part::FlashStream),
            0x1400_0000 | 0x4000_0000..0x4007_0000 => Self::System,
            0 | 0x1000_0000..0x1400_0000 => Self::ReadOnly,
            _ => return None,
        })
    }

    /// The pads are left out: the real ROM lets them out of reset, and some firmware counts on that.
    #[inline(always)]
    fn is_among(self, reset_bits: u32) -> bool {
        match self {
            Self::Dma => bit(reset_bits, 2),
            Self::Pins => bit(reset_bits, 5),
            Self::Pio(index) => bit(reset_bits, 10 + index as u32),
            Self::Spi(index) => bit(reset_bits, 16 + index as u32),
            Self::Timer => bit(reset_bits, 21),
            Self::Uart(index) => bit(reset_bits, 22 + index as u32),
            Self::Usb => bit(reset_bits, 24),
            _ => false,
        }
    }
}

impl Bus {
    /// A value that can change without a write or an event must say so, or loops that poll it would be skipped wrongly.
    #[inline]
    pub(super) fn read_register(&mut self, address: u32) -> Option<u32> {
        let (block, offset, now) = (Block::at(address)?, address & 0xfff, self.now);
        Some(match block {
            _ if block.is_among(self.io.system.held) => 0,
            Block::Sio => self.read_sio(offset),
            Block::Processor if SysTick::REGISTERS.contains(&address) => self.read_systick(address),
            Block::Processor => self.interrupts().read(address),
            Block::Pins => {
                self.watch_pins();
                self.pins.read(offset)
            }
            Block::Pads => self.pins.read_pad(offset),
            Block::Timer => {
                if Timer::is_count(offset) {
                    self.read_holds_until(Timer::next_tick(now));
                }
                self.io.timer.read(offset, now)
            }
            Block::Rtc => {
                self.read_holds_until(Rtc::next_tick(now));
                self.io.rtc.read(offset, now)
            }
            Block::Uart(index) => {
                self.disturb_if(offset == Uart::DATA);
                self.io.uarts[index].read(offset)
            }
            Block::Spi(index) => {
                self.disturb_if(offset == Spi::DATA);
                self.io.spis[index].read(offset)
            }
            Block::Pio(index) => {
                self.run_pios();
                self.disturb_if(Pio::RECEIVE_FIFOS.contains(&offset));
                if Pio::changes_quietly(offset) {
                    self.read_holds_until(self.pios_due_at());
                }
                self.io.pios[index].read(offset, now)
            }
            Block::Dma => self.io.dma.read(offset),
            Block::Usb => {
                let (value, has_changed) = self.io.usb.read(offset, now);
                self.read_holds_until((now / usb::FRAME + 1) * usb::FRAME);
                self.disturb_if(has_changed);
                value
            }
            Block::UsbRam => self.io.usb.read_ram(offset),
            Block::Ssi => {
                let (value, change) = self.io.ssi.read(offset, &self.memory.flash);
                self.apply(change);
                value
            }
            Block::Cache => self.io.cache[address as usize / 4 % CACHE_WORDS],
            Block::System => {
                if System::changes_by_itself(address & !ALIAS) {
                    self.stir();
                }
                self.io.system.read(address & !ALIAS, now)
            }
            Block::Missing(part) => self.read_missing(part, address & !ALIAS),
            Block::ReadOnly => return None,
        })
    }

    #[inline]
    pub(super) fn write_register(&mut self, address: u32, width: Width, value: u32) -> Option<()> {
        let (block, offset, now) = (Block::at(address)?, address & 0xffc, self.now);
        let (register, write) = (address & !3, Write::at(address, width.replicate(value)));
        if !matches!(block, Block::Sio) {
            self.run_pios();
            self.disturb();
        }
        match block {
            _ if block.is_among(self.io.system.held) => {}
            Block::Sio => self.write_sio(offset, write.value),
            Block::Processor if SysTick::REGISTERS.contains(&register) => {
                let systick = &mut self.io.systicks[self.core % 2];
                systick.count_down(now, self.cycle);
                systick.write(register, write.value);
            }
            Block::Processor if register == AIRCR && value == SYSTEM_RESET => {
                self.requested_reset = Some(Reset::Software)
            }
            Block::Processor => {
                // Only whole words are documented here, but a byte of a priority register must not spill over.
                let word = width.insert(self.interrupts().read(register), address, value);
                self.interrupts().write(register, word);
            }
            Block::Pins => self.pins.write(offset, write, now),
            Block::Pads => self.pins.write_pad(offset, write, now),
            Block::Timer => self.io.timer.write(offset, write, now),
            Block::Rtc => self.io.rtc.write(offset, write, now),
            Block::Uart(index) => {
                let sent = self.io.uarts[index].write(offset, write, now, self.io.system.peripheral_cycle);
                let port = [Port::Uart0, Port::Uart1][index];
                self.serial.extend(sent.map(|byte| SerialByte { at: duration(now), port, byte }));
            }
            Block::Spi(index) => self.io.spis[index].write(offset, write, now, &mut self.pins),
            Block::Pio(index) => self.io.pios[index].write(offset, write, now, &mut self.pins),
            Block::Dma => self.io.dma.write(offset, write),
            Block::Usb => self.io.usb.write(offset, write, now),
            Block::UsbRam => self.io.usb.write_ram(address & 0xfff, width, value, now),
            Block::Ssi => {
                let change = self.io.ssi.write(offset, write, &self.memory.flash);
                self.apply(change);
            }
            Block::Cache => {
                let word = &mut self.io.cache[address as usize / 4 % CACHE_WORDS];
                *word = width.insert(*word, address, value);
            }
            Block::System => self.write_system(register & !ALIAS, write),
            Block::Missing(part) => self.io.missing.write(part, register & !ALIAS, write),
            Block::ReadOnly => {}
        }
        Some(())
    }

    #[inline(always)]
    fn disturb_if(&mut self, has_changed: bool) {
        if has_changed {
            self.disturb();
        }
    }

    fn read_systick(&mut self, address: u32) -> u32 {
        let systick = &mut self.io.systicks[self.core % 2];
        systick.count_down(self.now, self.cycle);
        let value = systick.read(address);
        // Reading the flag of a wrap clears it.
        if address == SysTick::CURRENT || address == SysTick::CONTROL && bit(value, 16) {
            self.stir();
        }
        value
    }

    fn apply(&mut self, change: Option<Change>) {
        match change {
            Some(Change::Map) => self.map_flash(true),
            Some(Change::Erase { offset, count }) => self.change_flash(|flash| flash.erase(offset, count)),
            Some(Change::Program { offset, page }) => self.change_flash(|flash| flash.program(offset, &*page)),
            None => self.stir(),
        }
    }

    fn write_system(&mut self, address: u32, write: Write) {
        let (now, held) = (self.now, self.io.system.held);
        self.io.systicks.iter_mut().for_each(|systick| _ = systick.count_down(now, self.cycle));
        self.io.system.write(address, write, now);
        self.cycle = self.io.system.cycle;
        if address == FLASH_SELECT_CONTROL {
            let change = self.io.ssi.force_select(field(self.io.system.read(address, now), 8, 2) == FORCED_LOW);
            self.apply(change);
        }
        let toggled = held ^ self.io.system.held;
        RESET_LINES.into_iter().filter(|&(line, _)| bit(toggled, line)).for_each(|(_, block)| self.reset_block(block));
    }

    fn reset_block(&mut self, block: Block) {
        let (io, now) = (&mut self.io, self.now);
        match block {
            Block::Dma => io.dma = Dma::default(),
            Block::Pins => self.pins.reset_bank(now),
            Block::Pads => self.pins.reset_pads(now),
            Block::Pio(index) => {
                io.pios[index] = Pio::new(PIOS[index]);
                self.pins.drive(PIOS[index], Drive::default(), now);
            }
            Block::Spi(index) => {
                io.spis[index] = Spi::new(SPIS[index]);
                self.pins.drive(SPIS[index], Drive::default(), now);
            }
            Block::Timer => io.timer = Timer::new(now),
            Block::Rtc => io.rtc = Rtc::default(),
            Block::Uart(index) => io.uarts[index].reset(),
            Block::Usb => io.usb.reset(),
            _ => {}
        }
    }
}
