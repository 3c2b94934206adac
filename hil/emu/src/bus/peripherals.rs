//! The address map of the peripherals, and the passing of time for them.

use super::interrupts::Interrupts;
use super::polling::ClockPolling;
use super::sio::Sio;
use super::system::System;
use super::timers::{SysTick, Timer};
use super::uart::Uart;
use super::{Bus, Drive, Source, Write};
use crate::pio::Pio;
use crate::{NEVER, Picos, bit};

const SSI_ENABLE: u32 = 0x1800_0008;
const AIRCR: u32 = 0xe000_ed0c;
const SYSTEM_RESET: u32 = 0x05fa_0004;

pub struct Peripherals {
    pub system: System,
    pub interrupts: Interrupts,
    sio: Sio,
    timer: Timer,
    systick: SysTick,
    uarts: [Uart; 2],
    pios: [Pio; 2],
    polling: ClockPolling,
}

impl Peripherals {
    pub fn new(now: Picos) -> Self {
        Self {
            system: System::new(),
            interrupts: Interrupts::default(),
            sio: Sio::default(),
            timer: Timer::new(now),
            systick: SysTick::default(),
            uarts: [Uart::new(), Uart::new()],
            pios: [Pio::new(Source::Pio0), Pio::new(Source::Pio1)],
            polling: ClockPolling::default(),
        }
    }
}

#[derive(Clone, Copy)]
enum Block {
    Sio,
    Processor,
    Pins,
    Timer,
    Uart(usize),
    Pio(usize),
    System,
    Unmodelled(&'static str),
    /// A memory that ignores writes.
    ReadOnly,
}

impl Block {
    fn at(address: u32) -> Option<Self> {
        Some(match address & !0x3fff {
            0xd000_0000 => Self::Sio,
            0xe000_c000 => Self::Processor,
            0x4001_4000 => Self::Pins,
            0x4005_4000 => Self::Timer,
            0x4003_4000 => Self::Uart(0),
            0x4003_8000 => Self::Uart(1),
            0x5020_0000 => Self::Pio(0),
            0x5030_0000 => Self::Pio(1),
            0x4003_c000 | 0x4004_0000 => Self::Unmodelled("SPI"),
            0x4004_4000 | 0x4004_8000 => Self::Unmodelled("I2C"),
            0x4004_c000 => Self::Unmodelled("the ADC"),
            0x4005_0000 => Self::Unmodelled("PWM"),
            0x4005_c000 => Self::Unmodelled("the real-time clock"),
            0x5000_0000 => Self::Unmodelled("DMA"),
            0x5010_0000 | 0x5011_0000 => Self::Unmodelled("USB"),
            0x1400_0000 | 0x1800_0000 | 0x4000_0000..0x4007_0000 => Self::System,
            0 | 0x1000_0000..0x1400_0000 => Self::ReadOnly,
            _ => return None,
        })
    }

    fn is_among(self, reset_bits: u32) -> bool {
        match self {
            Self::Pins => bit(reset_bits, 5),
            Self::Pio(index) => bit(reset_bits, 10 + index as u32),
            Self::Timer => bit(reset_bits, 21),
            Self::Uart(index) => bit(reset_bits, 22 + index as u32),
            _ => false,
        }
    }
}

impl Bus {
    #[inline(never)]
    pub(super) fn read_register(&mut self, address: u32) -> u32 {
        let Some(block) = Block::at(address) else { return self.refuse(address) };
        let offset = address & 0xfff;
        match block {
            _ if block.is_among(self.io.system.held) => 0,
            Block::Sio if offset == Sio::GPIO_IN => {
                self.run_pios();
                self.pins.inputs()
            }
            Block::Sio => self.io.sio.read(offset),
            Block::Processor if (SysTick::CONTROL..=SysTick::CURRENT).contains(&address) => {
                if address == SysTick::CURRENT {
                    self.poll_clock();
                }
                self.io.systick.catch_up(self.now, self.cycle);
                self.io.systick.read(address)
            }
            Block::Processor => self.io.interrupts.read(address),
            Block::Pins => self.pins.read(offset),
            Block::Timer => {
                if Timer::LOW_WORD.contains(&offset) {
                    self.poll_clock();
                }
                self.io.timer.read(offset, self.now)
            }
            Block::Uart(index) => self.io.uarts[index].read(offset),
            Block::Pio(index) => {
                self.run_pios();
                self.stirred |= Pio::RECEIVE_FIFOS.contains(&offset);
                self.io.pios[index].read(offset, self.now)
            }
            Block::System | Block::Unmodelled(_) | Block::ReadOnly => self.io.system.read(address & !0x3000),
        }
    }

    #[inline(never)]
    pub(super) fn write_register(&mut self, address: u32, value: u32) {
        let Some(block) = Block::at(address) else {
            self.refuse(address);
            return;
        };
        let (offset, write, now) = (address & 0xfff, Write::at(address, value), self.now);
        self.stirred = true;
        if !matches!(block, Block::Sio) {
            self.run_pios();
            self.io.polling.interrupt();
            self.undisturbed_until = 0;
        }
        match block {
            _ if block.is_among(self.io.system.held) => {}
            Block::Sio => self.write_sio(offset, value),
            Block::Processor if (SysTick::CONTROL..=SysTick::CURRENT).contains(&address) => {
                self.io.systick.catch_up(now, self.cycle);
                self.io.systick.write(address, value);
            }
            Block::Processor if address == AIRCR => self.reset_requested |= value == SYSTEM_RESET,
            Block::Processor => self.io.interrupts.write(address, value),
            Block::Pins => self.pins.write(offset, write, now),
            Block::Timer => self.io.timer.write(offset, write, now),
            Block::Uart(index) => {
                self.serial.extend(self.io.uarts[index].write(offset, write, now, self.io.system.peripheral_cycle()));
            }
            Block::Pio(index) => self.io.pios[index].write(offset, write, now, &mut self.pins),
            Block::System => self.write_system(address & !0x3000, write),
            Block::Unmodelled(name) => {
                self.lacks(name);
                self.io.system.write(address & !0x3000, write, now);
            }
            Block::ReadOnly => {}
        }
    }

    fn write_sio(&mut self, offset: u32, value: u32) {
        self.io.sio.write(offset, value);
        if Sio::OUTPUTS.contains(&offset) {
            self.run_pios();
            self.io.polling.interrupt();
            self.pins.drive(Source::Sio, self.io.sio.drive, self.now);
            self.io.pios.iter_mut().for_each(|pio| pio.retry(self.now));
        } else if offset == Sio::FIFO_WRITE {
            self.lacks("the second core");
        } else if Sio::INTERPOLATORS.contains(&offset) {
            self.lacks("the interpolators");
        }
    }

    fn write_system(&mut self, address: u32, write: Write) {
        let (now, held) = (self.now, self.io.system.held);
        self.io.system.write(address, write, now);
        self.cycle = self.io.system.cycle();
        self.flash_mapped |= address == SSI_ENABLE && write.value == 1;
        let toggled = held ^ self.io.system.held;
        if Block::Pins.is_among(toggled) {
            self.pins.reset(now);
        }
        if Block::Timer.is_among(toggled) {
            self.io.timer = Timer::new(now);
        }
        for (index, source) in [Source::Pio0, Source::Pio1].into_iter().enumerate() {
            if Block::Uart(index).is_among(toggled) {
                self.io.uarts[index] = Uart::new();
            }
            if Block::Pio(index).is_among(toggled) {
                self.io.pios[index] = Pio::new(source);
                self.pins.drive(source, Drive::default(), now);
            }
        }
    }

    fn poll_clock(&mut self) {
        self.now = self.io.polling.read(self.now, self.undisturbed_until);
        self.stirred = true;
    }

    #[inline]
    fn run_pios(&mut self) {
        while self.run_pios_until(self.now).is_some() {}
    }

    /// Runs the state machines up to `limit`, or to the first time that one does something which
    /// the processor could notice, and returns that time.
    #[inline]
    pub fn run_pios_until(&mut self, limit: Picos) -> Option<Picos> {
        loop {
            let [first, second] = &mut self.io.pios;
            let (next, other) = if first.due_at() <= second.due_at() { (first, second) } else { (second, first) };
            if next.due_at() > limit {
                return None;
            }
            if let Some(at) = next.run(limit.min(other.due_at()), self.cycle, &mut self.pins) {
                self.stirred = true;
                return Some(at);
            }
        }
    }

    /// Brings every peripheral up to the present, raises their interrupts, and says when the
    /// processor must next be interrupted to do so again.
    pub fn catch_up(&mut self) -> Picos {
        self.run_pios();
        let (io, now) = (&mut self.io, self.now);
        self.reset_requested |= io.system.watchdog_bites_at <= now;
        self.pins.catch_up(now);
        let mut next =
            io.timer.catch_up(now).min(io.systick.catch_up(now, self.cycle)).min(io.system.watchdog_bites_at);
        let mut lines = io.timer.interrupts();
        for (index, (uart, pio)) in io.uarts.iter_mut().zip(&io.pios).enumerate() {
            next = next.min(uart.catch_up(now)).min(if pio.may_interrupt() { pio.due_at() } else { NEVER });
            lines |= u32::from(uart.interrupts() != 0) << (20 + index) | pio.interrupts() << (7 + 2 * index);
        }
        io.interrupts.raise(lines, io.systick.take_interrupt());
        next
    }
}
